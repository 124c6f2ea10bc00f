// The verdict on the page: the search behind it, the aid that it is for, and what shows why.
import assert from 'node:assert/strict';
import { after, describe, test } from 'node:test';
import { obstacles, replay } from '../support/replay.mjs';
import { start, until } from '../support/studio.mjs';

describe('with an agent', async () => {
  const app = await start();
  after(() => app.close());

  test('the page leads with the verdict, which follows each fix', async (t) => {
    const studio = await app.open(t, { access: 'Trust' });
    assert.equal(await studio.verdict(), 'It fails: 2 problems');
    await studio.ok('fix_violation', { rule: 'door_clear_width' });
    assert.equal(await studio.verdict(), 'It fails: 1 problem');
    await studio.ok('fix_violation');
    assert.equal(await studio.verdict(), 'It works');
    await studio.ok('edit_opening', { opening: 'Bathroom door', clear_width: 830 });
    assert.equal(await studio.verdict(), 'Tight: try it on site');
  });

  test('while a search is held up the page still edits, and does not say that the plan works', async (t) => {
    const { promise: held, resolve: release } = Promise.withResolvers();
    const before = (context) => context.route('**/worker-*.js', async (route) => held.then(() => route.continue()).catch(() => {}));
    const studio = await app.open(t, { access: 'Trust', before });
    await studio.answered('Approve', 'apply_template', { name: 'bungalow' });
    const checking = studio.call('check_plan');
    assert.equal((await studio.ok('edit_item', { item: 'Plant', at: [5100, 9100] })).score, 100);
    assert.equal(await studio.page.locator('#verdict').getAttribute('data-verdict'), 'incomplete');
    release();
    const { verdict, rev } = await checking;
    assert.deepEqual([verdict, rev, await studio.verdict()], ['works', 2, 'It works']);
  });

  test('a search that cannot run is an error, never a verdict', async (t) => {
    const studio = await app.open(t, { before: (context) => context.route('**/leeway_worker_bg-*.wasm', (route) => route.abort()) });
    assert.equal((await studio.call('check_plan')).code, 'SEARCH_FAILED');
    assert.equal(await studio.page.locator('#verdict').getAttribute('aria-busy'), 'true');
  });

  test('changing the aid asks even a trusted agent, and the aid is still there after a reload', async (t) => {
    const studio = await app.open(t, { access: 'Trust' });
    assert.equal((await studio.answered('Reject', 'set_aid', { width: 500 })).code, 'DECLINED');
    await studio.answered('Approve', 'set_aid', { preset: 'scooter', width: 710, length: 1390 });
    await studio.load();
    const { name, width, measured } = (await studio.ok('check_plan')).aid;
    assert.deepEqual([name, width, measured], ['Scooter', 710, true]);
  });

  test('each trip that passes keeps its margin all the way, by an independent replay', async (t) => {
    const studio = await app.open(t);
    await studio.answered('Approve', 'apply_template', { name: 'bungalow' });
    const [things, { tasks }, { aids }] = [obstacles(await studio.ok('get_plan')), await studio.ok('check_plan'), await studio.ok('get_standards')];
    assert.equal(tasks.length, 17);
    for (const aid of aids.filter(({ preset }) => ['manual', 'scooter'].includes(preset))) {
      for (const { target, task } of tasks) {
        const { path, status, reversals } = await studio.ok('show_route', { to: target, task, aid: aid.preset });
        assert.equal(replay(path, aid, things, status === 'passes' ? 50 : 0), reversals);
        assert.ok(path.length > 10 && Math.min(path[0][1], path.at(-1)[1]) < -150, 'it starts or ends outside');
      }
    }
  });
});

describe('with no agent', async () => {
  const app = await start({ runtime: 'native', graphics: true });
  after(() => app.close());

  test('a person frames a finding, watches the chair stop and turn red, fixes both faults and enters a wider chair', async (t) => {
    const studio = await app.open(t, { reducedMotion: 'reduce' });
    const scale = async () => (await studio.idle(), (await studio.ok('get_view')).screen.scale);
    const [inHall, whole] = [[6600, 1700], (await studio.verdict(), await scale())];
    await studio.clickPanel('first card');
    assert.ok((await scale()) > 1.5 * whole);
    await studio.clickPanel('first card');

    assert.equal(await studio.isRed(inHall), false);
    await studio.clickPanel('Trips');
    await studio.clickPanel('first card');
    await until(() => studio.isRed(inHall), 'the chair has stopped at the door');

    await studio.clickPanel('Findings');
    await studio.clickPanel('Fix it');
    await until(async () => (await studio.verdict()) === 'It fails: 1 problem', 'the door is widened');
    await studio.clickPanel('Fix it, under three lines');
    await until(async () => (await studio.verdict()) === 'It works', 'the table is moved');

    await studio.clickPanel('Person');
    await studio.clickPanel('Width');
    await studio.page.keyboard.type('95 cm\n');
    await until(async () => (await studio.verdict()) === 'It fails for this aid', 'the wider chair is tried');
  });
});
