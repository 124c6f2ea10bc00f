// Each limit in the docs: what is just within it works, and what is past it is refused by name.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import WebSocket from 'ws';
import { callAll, scratchFolder } from '../support/binary.mjs';
import { answers, LIMITS, many, planOf, withPicture } from '../support/limits.mjs';
import { startServer } from '../support/server.mjs';

for (const { name, within, past, refusal, attempt, slow } of LIMITS) {
  test(`the limit on ${name}`, () => {
    if (within && !slow) assert.equal(attempt(within), undefined);
    assert.match(attempt(past) ?? 'It was taken.', refusal);
  });
}

const box = { tool: 'add_item', args: { kind: 'box', at: [0, 0] } };
const history = { tool: 'get_history', args: { limit: 10_000 } };

test('the log keeps its last 10,000 changes, and no checkpoint from before them', () => {
  const turns = (count) => many(count, (index) => ({ tool: 'edit_item', args: { item: 'Box', rotation: 1 + (index % 2) } }));
  const results = answers([box, { tool: 'create_checkpoint', args: { name: 'Early' } }, ...turns(10_000), history, ...turns(1), history]);
  const kept = ({ changes, checkpoints }) => [changes.length, changes.at(-1).rev, checkpoints.length];
  assert.deepEqual([kept(results.at(-3)), kept(results.at(-1))], [[10_000, 2, 1], [10_000, 3, 0]]);
});

test('the log keeps about 100 MB', () => {
  // Each of these holds the picture's 8 MB of text twice.
  const scalings = many(9, (index) => ({ tool: 'calibrate_underlay', args: { from: [0, 0], to: [1, 0], length: 5000 + index } }));
  assert.deepEqual(answers([...scalings, history], { 'plan.json': withPicture(6e6) }).at(-1).changes.map(({ rev }) => rev), [9, 8, 7, 6, 5, 4]);
});

test('the 21st checkpoint takes the place of the first', () => {
  const results = answers(many(21, (index) => [{ tool: 'create_checkpoint', args: { name: `Number ${index + 1}` } }, history]).flat());
  const kept = ({ checkpoints }) => [checkpoints.length, checkpoints.some(({ name }) => name === 'Number 1')];
  assert.deepEqual([kept(results.at(-3)), kept(results.at(-1))], [[20, true], [20, false]]);
});

test('a checkpoint lasts 30 days, and a change 90', (t) => {
  const path = join(scratchFolder(t), 'plan.json');
  callAll([box, { tool: 'create_checkpoint', args: { name: 'Early' } }], path);
  const after = (days) => {
    const aged = readFileSync(`${path}.history`, 'utf8').replaceAll(/"at":\d{13}/g, `"at":${Date.now() - days * 86_400_000}`);
    const [{ changes, checkpoints }] = answers([history], { 'plan.json': readFileSync(path), 'plan.json.history': aged });
    return [changes.length, checkpoints.length];
  };
  assert.deepEqual([29.5, 30.5, 89.5, 90.5].map(after), [[1, 1], [1, 0], [1, 0], [0, 0]]);
});

test('a server takes 100 pages on a plan, an MCP request of 16 MB, and 1,000 plans with the deleted ones', { timeout: 120_000 }, async (t) => {
  const server = await startServer();
  t.after(server.close);
  const add = () => server.request('POST', '/api/plans', server.owner, { name: 'Plan', text: planOf('i', []) });
  const { id } = (await add()).body;

  const sockets = [];
  t.after(() => sockets.forEach((socket) => socket.terminate?.()));
  while (sockets.length < 100) sockets.push(await server.socket(server.owner, id));
  assert.ok(sockets.every(({ plan }) => plan));
  const [extra, heard] = [new WebSocket(sockets[0].url, ['leeway', server.owner]), []];
  await once(extra.on('message', (text) => heard.push(text)), 'close');
  assert.deepEqual(heard.map((text) => JSON.parse(text)), [{ refused: 'The plan is open in 100 pages, which is the limit. Close some.' }]);

  const { secret } = await server.issue({ access: 'read', plans: [id] });
  const padded = (bytes) => server.call(secret, 'measure_room', { room: 'Den'.padEnd(bytes) });
  assert.deepEqual([(await padded(16e6)).code, await padded(2 ** 24)], ['NOT_FOUND', 413]);

  for (let count = 2; count < 1000; count++) assert.equal((await add()).status, 200);
  await server.api('DELETE', `plans/${id}`);
  assert.match((await add()).body.message, /at most 1000 plans/);
});
