// Two people and an agent on one plan.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { seeded } from '../support/binary.mjs';
import { startServer } from '../support/server.mjs';
import { start, until, violations } from '../support/studio.mjs';

const server = await startServer();
const app = await start({ server });
after(app.close);

const box = (name, x) => ({ kind: 'box', name, at: [x, -3000] });
const has = (studio, name) => studio.planWhere(({ items }) => items.some((item) => item.name === name), `${name} is there`);
const says = ({ page }, words) => page.getByText(words).first().waitFor();

/** Lets a test cut a page's line, and keep it cut. */
const before = (context) => context.addInitScript(() => {
  window.WebSocket = class extends WebSocket {
    constructor(...args) {
      super(...args);
      window.line = this;
    }
  };
});

async function cut({ page }) {
  await page.route('**/api/session*', (route) => route.abort());
  await page.evaluate(() => window.line.close());
  await page.getByText('Not connected').waitFor();
  return () => page.unrouteAll();
}

/** A new plan, with its owner, a guest who may edit, and an agent. */
async function session(t, name) {
  const plan = await server.addPlan(name);
  const [link, key] = [await server.issue({ role: 'link', name: `Guest of ${name}`, grant: 'edit', plans: [plan] }), await server.issue({ name: `Agent of ${name}`, grant: 'full', plans: [plan] })];
  const owner = await app.open(t, { address: server.signIn });
  await owner.button(`Open ${name}`);
  await owner.isOpen(name);
  await owner.page.keyboard.press('Escape');
  await owner.setAccess('Trust');
  const guest = await app.open(t, { address: `${server.studio}/#join=${link.secret}`, access: 'Trust', before });
  return { owner, guest, agent: await server.agent(key.secret), link, key };
}

async function agree(...parties) {
  return until(async () => {
    const plans = await Promise.all(parties.map((party) => party.ok('get_plan', { limit: 1000 })));
    await new Promise((resolve) => setTimeout(resolve, 150));
    return plans.every((plan) => isDeepStrictEqual(plan, plans[0])) && plans[0];
  }, 'all have the same plan');
}

test('the owner shares a plan and makes a key, and a viewer sees edits but makes none', async (t) => {
  const owner = await app.open(t, { address: server.signIn });
  assert.doesNotMatch(owner.page.url(), /signin/);
  await owner.page.getByLabel('Its name there').fill('Flat <b>7</b>');
  await owner.button('Put a copy on the server');
  await owner.page.getByLabel('Who it is for').fill('Client');
  await owner.button('Make a link');
  const address = await until(() => owner.page.getByLabel('Copy the link now').inputValue(), 'there is a link');
  assert.deepEqual(await violations(owner.page), []);
  await owner.page.keyboard.press('Escape');
  await owner.button('Agents…');
  await owner.page.getByLabel('Key’s name').fill('Reader');
  await owner.page.getByRole('checkbox', { name: 'Flat <b>7</b>' }).check();
  await owner.button('Make a key');
  const agent = await server.agent(await until(() => owner.page.getByLabel('Copy the key now').inputValue(), 'there is a key'));
  assert.deepEqual(await violations(owner.page), []);
  await owner.page.keyboard.press('Escape');

  const viewer = await app.open(t, { address, access: 'Trust' });
  await viewer.isOpen('Flat <b>7</b>');
  await owner.answered('Approve', 'add_item', box('Crate', 0));
  await has(viewer, 'Crate');
  await agree(owner, viewer, agent);
  assert.deepEqual([await viewer.lists('add_item'), (await agent.call('add_item', box('No', 0))).code], [false, 'FORBIDDEN']);
  await viewer.page.locator('body').press('Control+z');
  await says(viewer, 'to view, not to edit');
  await owner.button('Share…');
  await owner.button('Revoke Client');
  await says(viewer, 'expired or revoked');
  await viewer.isOpen('First plan');
});

test('two browsers and an agent edit at once, and end up with the same plan', async (t) => {
  const [{ owner, guest, agent }, made] = [await session(t, 'Busy'), []];
  await Promise.all([owner, guest, agent].map(async (party, who) => {
    const random = seeded(who + 1);
    for (let step = 0; step < 15; step++) {
      const added = await party.ok('add_item', box(`Box ${who} ${step}`, 1000 * (3 * step + who)));
      made.push([added.item.id, added.item.name, added.tx]);
      const moved = await party.call('edit_item', { item: 'Sofa', rotation: Math.round(random() * 359) });
      assert.ok(moved.ok || moved.code === 'CONFLICT', moved.message);
    }
  }));
  const [{ items }, { changes }] = [await agree(owner, guest, agent), await agent.ok('get_history', { limit: 1000 })];
  for (const [id, name, tx] of made) {
    assert.equal(items.find((item) => item.id === id).name, name);
    assert.equal(changes.find((change) => change.tx === tx).name, ['Owner', 'Guest of Busy', 'Agent of Busy'][name.split(' ')[1]]);
  }
  await guest.ok('add_item', box('Mine', -2000));
  const { tx } = await owner.ok('add_item', box('Theirs', -4000));
  await has(guest, 'Theirs');
  assert.match((await guest.ok('undo')).summary, /Mine/);
  await guest.ok('undo', { tx });
  await guest.ok('create_checkpoint', { name: 'Agreed' });
  assert.equal((await agree(owner, guest, agent)).items.length, items.length);
  assert.equal((await agent.ok('get_history')).checkpoints.at(0).name, 'Agreed');
});

test('the owner’s switch and request bar govern a key while the plan is open, and only then', async (t) => {
  const { owner, guest, agent, key } = await session(t, 'Governed');
  await owner.setAccess('Review');
  assert.equal((await agent.call('add_item', box('No', 0))).code, 'FORBIDDEN');
  await owner.setAccess('Ask');
  for (const [button, code] of [['Reject', 'DECLINED'], ['Approve', undefined]]) {
    const result = agent.call('add_item', box(button, 0));
    await says(owner, 'The agent Agent of Governed asks');
    await owner.button(button);
    assert.equal((await result).code, code);
  }
  assert.equal((await has(guest, 'Approve')).items.some(({ name }) => name === 'Reject'), false);
  await owner.page.goto('about:blank');
  await until(async () => !(await guest.page.getByRole('button', { name: 'Follow Owner' }).count()), 'the owner has gone');
  await agent.ok('add_item', box('Unwatched', 2000));
  await owner.load();
  await has(owner, 'Unwatched');
  const late = agent.call('add_item', box('Late', 4000));
  await owner.bar.waitFor();
  await server.api('DELETE', `credentials/${key.id}`);
  await owner.button('Approve');
  assert.match((await late).message, /revoked/);
  assert.equal((await agree(owner, guest)).items.some(({ name }) => name === 'Late'), false);
});

test('edits made while the line is down are applied, or shown as a conflict and kept', async (t) => {
  const { owner, guest, agent } = await session(t, 'Patchy');
  const mend = await cut(guest);
  assert.equal((await guest.ok('add_item', box('Offline', 0))).saved, false);
  await guest.ok('edit_item', { item: 'Offline', width: 777 });
  await guest.ok('edit_item', { item: 'Sofa', name: 'Settee' });
  await owner.ok('edit_item', { item: 'Sofa', name: 'Couch' });
  await owner.ok('add_item', box('Online', 2000));
  await says(guest, '3 edits to send');
  await mend();
  guest.page.on('dialog', (dialog) => dialog.accept());
  await guest.load();
  await guest.setAccess('Trust');
  await says(guest, /Not applied.*Owner changed Sofa meanwhile/);
  const { items } = await agree(owner, guest, agent);
  assert.deepEqual(['Offline', 'Online', 'Couch', 'Settee'].map((name) => items.some((item) => item.name === name)), [true, true, true, false]);
  assert.equal(items.find(({ name }) => name === 'Offline').width, 777);

  await server.kill();
  await says(guest, 'Not connected');
  await guest.ok('add_item', box('During the outage', 4000));
  await server.restart();
  await has(owner, 'During the outage');
  await guest.button('Plans');
  await guest.button('Open Patchy, my version');
  await has(guest, 'Settee');
});

for (const isAway of [false, true]) {
  test(`edits that can no longer be sent become a plan of the guest’s own${isAway ? ', on their return' : ''}`, async (t) => {
    const { guest, link } = await session(t, `Ended ${isAway}`);
    const mend = await cut(guest);
    await guest.ok('add_item', box('Unsent', 0));
    guest.page.on('dialog', (dialog) => dialog.accept());
    if (isAway) await guest.page.goto('about:blank');
    await server.api('DELETE', `credentials/${link.id}`);
    await mend();
    if (isAway) await guest.load(`${server.studio}/#join=${link.secret}`);
    await says(guest, 'kept under Plans');
    await guest.button('Plans');
    await guest.button(`Open Ended ${isAway}, my version`);
    await has(guest, 'Unsent');
  });
}

test('a key reaches neither the owner’s own plan nor others’ proposals, and signing out holds for every tab', async (t) => {
  const { owner, agent } = await session(t, 'Private');
  await owner.answered('Approve', 'set_aid', { name: 'Own chair' });
  assert.deepEqual([(await owner.ok('check_proposal', { proposal: 'q1' })).status, (await agent.call('check_proposal', { proposal: 'q1' })).code], ['applied', 'NOT_FOUND']);
  await owner.button('Plans');
  const calls = Array.from({ length: 40 }, (_, index) => agent.call('add_item', box(`Stray ${index}`, 1000 * index)));
  await Promise.all([...calls, calls[0].then(() => owner.button('Open First plan'))]);
  await owner.isOpen('First plan');
  assert.equal((await owner.ok('get_plan')).rev, 0);
  const other = await owner.secondTab();
  await other.button('Share…');
  await other.button('Open Private');
  await other.isOpen('Private');
  await owner.button('Share…');
  await owner.button('Sign out');
  await until(() => other.page.title().then((title) => title.startsWith('First plan'), () => false), 'the other tab is signed out');
});

test('one person follows another through the home', async (t) => {
  const { owner, guest } = await session(t, 'Toured');
  await guest.button('Follow Owner');
  for (const [at, heading] of [[[7000, 5400], 0], [[3000, 4200], 90]]) {
    const { walker } = await owner.ok('set_view', { mode: 'walk', at, heading });
    await until(async () => isDeepStrictEqual((await guest.ok('get_view')).walker, walker), 'the guest has come along');
  }
  await guest.button('Stop following Owner');
  await owner.ok('set_view', { mode: 'plan' });
  await owner.ok('add_item', box('Marker', 0));
  await has(guest, 'Marker');
  assert.equal((await guest.ok('get_view')).mode, 'walk');
});

test('a guest sees the owner’s pointer and selection on the plan', async (t) => {
  const [plan, drawn] = [await server.addPlan('Pointed'), await start({ server: { ...server, close() {} }, graphics: true })];
  const [guest, owner] = [await drawn.open(t, { address: `${server.studio}/#join=${(await server.issue({ role: 'link', plans: [plan] })).secret}` }), await server.socket(server.owner, plan)];
  t.after(drawn.close);
  const [x, y] = await guest.pixel([3500, 4300]);
  const looks = async () => (await guest.idle(), guest.page.screenshot({ clip: { x: x - 300, y: y - 200, width: 500, height: 400 } }));
  const sofa = Object.entries(owner.plan.entities).find(([, { item }]) => item?.name === 'Sofa')[0];
  await guest.verdict();
  const alone = await looks();
  for (const seen of [{ pointer: [3500, 4300] }, { selection: [sofa] }, { mode: 'walk', walker: { at: [3500, 4300], heading: 0 } }]) {
    for (const [presence, isPlain] of [[seen, false], [{}, true]]) {
      owner.send(JSON.stringify({ here: { level: 'l0', mode: 'plan', selection: [], access: 'Ask', ...presence } }));
      await until(async () => alone.equals(await looks()) === isPlain, `${JSON.stringify(presence)} is drawn`);
    }
  }
  owner.close();
});
