// What a server has acknowledged stays.
import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { root, run, seeded } from '../support/binary.mjs';
import { startServer } from '../support/server.mjs';

async function started(t) {
  const server = await startServer();
  t.after(server.close);
  const { secret } = await server.issue({ grant: 'full' });
  return [server, (tool, args) => server.call(secret, tool, args)];
}

test('killed 100 times amid edits, it loses none that it acknowledged', async (t) => {
  const [[server, call], random, acknowledged] = [await started(t), seeded(8), []];
  for (let round = 0, number = 0; round < 100; round++) {
    const { promise: hasBegun, resolve: begun } = Promise.withResolvers();
    const edit = async () => {
      for (;;) {
        const name = `Box ${++number}`;
        if ((await call('add_item', { kind: 'box', name, at: [(number % 100) * 1000, Math.floor(number / 100) * 1000] })).ok) begun(acknowledged.push(name));
      }
    };
    const editors = Promise.allSettled([edit(), edit(), edit()]);
    await hasBegun.then(() => sleep(random() * 25));
    await Promise.all([server.kill(), editors]);
    await server.restart();
    const { items, rev } = await call('get_plan', { limit: 10_000 });
    const names = new Set(items.map(({ name }) => name));
    assert.deepEqual([acknowledged.filter((name) => !names.has(name)), rev], [[], items.length], `round ${round}`);
  }
  assert.equal((await call('undo')).deleted.length, 1, 'the log is whole too');
});

test('a save that another program has overtaken is refused, and not made', async (t) => {
  const [server, call] = await started(t);
  await call('add_item', { kind: 'box', name: 'First', at: [0, 0] });
  server.sql(`UPDATE contents SET version = version + 1, text = replace(text, 'First', 'Theirs')`);
  assert.equal((await call('add_item', { kind: 'box', name: 'Second', at: [900, 0] })).code, 'NOT_SAVED');
  assert.deepEqual((await call('get_plan')).items.map(({ name }) => name), ['Theirs']);
});

test('a deleted plan can be restored, with its checkpoints, for 30 days', async (t) => {
  const [server, call] = await started(t);
  const { id } = (await call('create_plan', { name: 'Annexe' })).plan;
  await call('create_checkpoint', { plan: id, name: 'Start' });
  for (const [days, status] of [[29, 200], [31, 404]]) {
    await server.api('DELETE', `plans/${id}`);
    assert.equal((await call('get_plan', { plan: id })).code, 'NOT_FOUND');
    server.sql(`UPDATE plans SET deleted = deleted - ${days * 86_400_000}`);
    assert.equal((await server.request('POST', `/api/plans/${id}/restore`, server.owner)).status, status);
    assert.equal((await call('get_history', { plan: id })).checkpoints?.[0].name, status === 200 ? 'Start' : undefined);
  }
});

test('a stored sample opens, and a newer store is refused by name and left as it is', async (t) => {
  const [server] = await started(t);
  await server.kill();
  ['', '-wal', '-shm'].forEach((suffix) => rmSync(join(server.data, `leeway.sqlite${suffix}`), { force: true }));
  server.sql(readFileSync(join(root, 'tests/samples/store-1.sql'), 'utf8'));
  // Or its log would be too old to be kept.
  server.sql(`UPDATE changes SET line = json_set(line, '$.change.at', ${Date.now()})`);
  await server.restart();
  assert.equal((await server.call('sample', 'get_plan')).area_m2, 12);
  assert.equal((await server.call('sample', 'undo')).summary.startsWith('Undid'), true);
  await server.kill();
  server.sql('PRAGMA user_version = 2');
  const before = readFileSync(join(server.data, 'leeway.sqlite'));
  assert.match(run(['key', 'list', '--data', server.data]).stderr, /has version 2/);
  assert.deepEqual(readFileSync(join(server.data, 'leeway.sqlite')), before);
});
