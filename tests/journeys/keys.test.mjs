// Every tool and route of a server, against every sort of credential.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { root, run } from '../support/binary.mjs';
import { change, startServer } from '../support/server.mjs';
import { until } from '../support/studio.mjs';

const server = await startServer();
after(server.close);
const [plan, other] = [await server.addPlan('Secret home'), await server.addPlan('Other')];
const issued = {
  read: await server.issue({}),
  edit: await server.issue({ grant: 'edit' }),
  full: await server.issue({ grant: 'full' }),
  elsewhere: await server.issue({ grant: 'full', plans: [other] }),
  expired: await server.issue({ grant: 'full' }),
  revoked: await server.issue({ grant: 'full' }),
  viewer: await server.issue({ role: 'link', plans: [plan] }),
  editor: await server.issue({ role: 'link', grant: 'edit', plans: [plan] }),
  stranger: await server.issue({ role: 'link', grant: 'edit', plans: [other] }),
};
server.sql(`UPDATE credentials SET expires = ${Date.now() - 1} WHERE id = '${issued.expired.id}'`);
await server.api('DELETE', `credentials/${issued.revoked.id}`);
const secrets = { none: '', wrong: 'leeway_00', owner: server.owner, ...Object.fromEntries(Object.entries(issued).map(([who, { secret }]) => [who, secret])) };
const SHUT_OUT = ['none', 'wrong', 'expired', 'revoked'];
const KEYS = ['read', 'edit', 'full', 'elsewhere'];

test('every tool, against every credential', async () => {
  const documented = [...readFileSync(join(root, 'docs/tools.md'), 'utf8').matchAll(/^#+ `?([a-z_]+)`?$/gm)].map(([, name]) => name);
  const { tools } = await (await server.agent(secrets.full)).listTools();
  const listed = Object.fromEntries(await Promise.all(KEYS.map(async (who) => [who, await (await server.agent(secrets[who])).names()])));
  assert.ok(documented.length > 50 && listed.read.includes('check_plan') && !listed.read.includes('add_wall') && !listed.edit.includes('clear_design'));
  const before = await server.call(secrets.read, 'get_plan', { plan });
  for (const name of new Set([...documented, ...listed.full, 'set_lock', 'open_plan', 'add_rule', 'set_client'])) {
    const hints = tools.find((tool) => tool.name === name)?.annotations;
    const allowed = { read: hints?.readOnlyHint, edit: hints && !hints.destructiveHint, full: hints, elsewhere: hints && name !== 'create_plan' };
    for (const [who, secret] of Object.entries(secrets)) {
      // An unknown argument gets past the guards, and no further.
      const answer = await server.call(secret, name, { plan, dry_run: true, unknown: 1 });
      let expected = allowed[who] ? 'INVALID_ARGUMENT' : 'FORBIDDEN';
      if (allowed[who] && (who === 'elsewhere' || name === 'check_proposal')) expected = 'NOT_FOUND';
      if (name === 'list_plans') expected = undefined;
      if (!KEYS.includes(who)) expected = SHUT_OUT.includes(who) ? 401 : 403;
      else assert.equal(listed[who].includes(name), !!allowed[who], `${name} is listed for ${who}`);
      assert.equal(typeof answer === 'number' ? answer : answer.code, expected, `${name} for ${who}: ${answer.message}`);
      if (!['read', 'edit', 'full'].includes(who)) assert.doesNotMatch(JSON.stringify(answer), /Secret home/);
    }
  }
  assert.deepEqual(await server.call(secrets.read, 'get_plan', { plan }), before);
});

test('every route, against every credential', async () => {
  const [spare, key] = [await server.addPlan('Spare'), await server.issue({})];
  const text = readFileSync(join(root, 'tests/samples/format-1.json'), 'utf8');
  const routes = [
    ['GET', 'overview'],
    ['POST', 'plans', { name: 'New', text }],
    ['DELETE', `plans/${spare}`],
    ['POST', `plans/${spare}/restore`],
    ['POST', 'credentials', { role: 'key', name: 'New', days: 90 }],
    ['DELETE', `credentials/${key.id}`],
  ];
  for (const [who, secret] of Object.entries(secrets)) {
    const refusal = SHUT_OUT.includes(who) ? 401 : 403;
    for (const [method, path, body] of routes) {
      assert.equal((await server.request(method, `/api/${path}`, secret, body)).status, who === 'owner' ? 200 : refusal, `${method} ${path} for ${who}`);
    }
    const [socket, expected] = [await server.socket(secret, plan), { owner: 200, viewer: 200, editor: 200, stranger: 404 }[who] ?? refusal];
    assert.deepEqual([(await server.request('GET', `/api/session?plan=${plan}`, secret)).status, socket.plan ? 200 : socket], [expected, expected], who);
    socket.close?.();
    await socket.closed;
  }
});

test('a batch gets no further than its key, and a token or a retry is good only for the key that it was made for', async () => {
  const own = await server.addPlan('Own');
  assert.equal((await server.call(secrets.edit, 'apply_batch', { plan: own, calls: [{ tool: 'clear_design' }] })).code, 'FORBIDDEN');
  const [{ confirm }, second] = [await server.call(secrets.full, 'clear_design', { plan: own }), await server.issue({ grant: 'full', name: 'Second' })];
  assert.equal((await server.call(second.secret, 'clear_design', { plan: own, confirm })).code, 'CONFIRMATION_REQUIRED');
  for (const secret of [secrets.full, second.secret, second.secret]) await server.call(secret, 'add_item', { plan: own, kind: 'box', at: [0, 0], idempotency_key: 'a' });
  assert.deepEqual((await server.call(secrets.read, 'get_history', { plan: own })).changes.map(({ name }) => name), ['Second', 'Key 5']);
  assert.match((await server.call(secrets.read, 'get_plan')).next_step, /Secret home/);
});

test('a viewer cannot edit, and a change that is malformed or out of date is turned down', async () => {
  const [viewer, editor] = [await server.socket(secrets.viewer, plan), await server.socket(secrets.editor, plan)];
  const [id, sofa] = Object.entries(editor.plan.entities).find(([, { item }]) => item?.name === 'Sofa');
  const settled = (socket, origin, ...diff) => (socket.send(change(origin, ...diff)), until(() => socket.heard.findLast((message) => message.settled?.origin === origin)?.settled, 'it is settled'));
  const resized = (width) => ({ item: { ...sofa.item, width } });
  assert.match((await settled(viewer, 'a', id, sofa, resized(1000))).refusal, /to view/);
  assert.match((await settled(editor, 'b', id, sofa, resized(-5))).refusal, /width/i);
  assert.match((await settled(editor, 'c', 'w9000', null, sofa)).refusal, /not the id of/);
  assert.equal((await settled(editor, 'd', id, sofa, resized(1000))).refusal, null);
  assert.match((await settled(editor, 'e', id, sofa, resized(1100))).refusal, /changed Sofa meanwhile/);
  assert.equal(run(['key', 'revoke', issued.viewer.id, '--data', server.data]).status, 0);
  await settled(editor, 'f', id, resized(1000), resized(1234));
  await viewer.closed;
  assert.doesNotMatch(JSON.stringify(viewer.heard.slice(1)), /"width":1234/);
  await server.api('DELETE', `credentials/${issued.editor.id}`);
  await editor.closed;
});

test('another Host or Origin is refused, whatever its key', async () => {
  const status = (path, headers) => new Promise((resolve) => get(server.studio + path, { headers: { authorization: `Bearer ${server.owner}`, ...headers } }, (response) => resolve(response.resume().statusCode)));
  for (const headers of [{ host: 'plans.invalid' }, { origin: 'http://plans.invalid' }, { origin: server.shop }, { origin: 'null' }]) {
    assert.deepEqual([await status('/api/overview', headers), await status('/mcp', { ...headers, authorization: `Bearer ${secrets.read}` })], [403, 403]);
  }
  assert.equal(await status('/api/overview', { origin: server.studio }), 200);
});

test('a key is read only by default, stored hashed, listed with its last use, paced alone, and revoked at once', async () => {
  const key = (...args) => run(['key', ...args, '--data', server.data]);
  const secret = key('create', 'Helper', '--plan', 'secret home').stdout.trim();
  assert.match(key('list').stdout, new RegExp(`read +${plan} .*last used never +Helper`));
  assert.match(key('create', 'helper').stderr, /name is taken/);
  assert.match(key('create', 'Long', '--days', '1000').stderr, /30, 90 or 365/);
  const agent = await server.agent(secret);
  const answers = await Promise.all(Array.from({ length: 301 }, () => agent.call('get_rulebook')));
  assert.deepEqual(answers.filter(({ ok }) => !ok).map(({ code }) => code), ['RATE_LIMITED']);
  assert.equal((await server.call(secrets.read, 'get_rulebook', { plan })).ok, true);
  assert.match(key('list').stdout, /last used 2\S+ +Helper/);
  for (const file of readdirSync(server.data)) assert.ok(![secret, server.owner].some((text) => readFileSync(join(server.data, file)).includes(text)), file);
  key('revoke', 'Helper');
  await assert.rejects(agent.call('get_plan'), { code: 401 });
  const owner = key('owner').stdout.trim().split('=')[1];
  assert.deepEqual([(await server.request('GET', '/api/overview', server.owner)).status, (await server.request('GET', '/api/overview', owner)).status], [401, 200]);
});
