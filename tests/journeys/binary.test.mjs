// `leeway call`, `leeway check` and `leeway serve`.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { callAll, run, scratchFolder, serve, session } from '../support/binary.mjs';

const flat = { tool: 'apply_template', args: { name: 'flat' } };

test('a destructive call needs its token, which works once and for that call alone', async (t) => {
  const { call, close } = session();
  t.after(close);
  assert.equal((await call(flat.tool, flat.args)).ok, true);
  const { code, confirm, impact } = await call('clear_design');
  assert.equal(code, 'CONFIRMATION_REQUIRED');
  assert.match(impact, /9 walls, 4 doors/);
  assert.equal((await call('apply_template', { name: 'shell', confirm })).code, 'CONFIRMATION_REQUIRED');
  assert.equal((await call('clear_design', { confirm })).ok, true);
  await call('undo');
  assert.equal((await call('clear_design', { confirm })).code, 'CONFIRMATION_REQUIRED');
  assert.equal(callAll([flat, { tool: 'clear_design' }], '--yes')[1].ok, true);
});

test('each bad line gets its own refusal, and lines as Windows saves them are read', () => {
  const lines = ['\ufeff{"tool": "get_plan"}', '', 'not json', '[]', '{"tool": "get_plann"}', `${'['.repeat(5000)}`, '{"tool": "checkout"}'];
  const { stdout, status } = run(['call'], lines.join('\r\n'));
  const codes = stdout.trim().split('\n').map((line) => JSON.parse(line).code);
  assert.deepEqual(codes, [undefined, 'INVALID_ARGUMENT', 'INVALID_ARGUMENT', 'NOT_FOUND', 'INVALID_ARGUMENT', 'FORBIDDEN']);
  assert.equal(status, 0);
});

test('call saves each edit to its plan, and keeps what someone else saved there', async (t) => {
  const path = join(scratchFolder(t), 'plan.json');
  const { call, close } = session(path);
  t.after(close);
  await call('add_item', { kind: 'box', at: [0, 0], name: 'Ours' });
  callAll([{ tool: 'add_item', args: { kind: 'box', at: [900, 0], name: 'Theirs' } }], path);
  await call('add_item', { kind: 'box', at: [1800, 0], name: 'Ours too' });
  assert.deepEqual(callAll([{ tool: 'get_plan' }], path)[0].items.map(({ name }) => name), ['Ours', 'Theirs', 'Ours too']);
});

test('two programs that edit one file at once lose nothing', async (t) => {
  const path = join(scratchFolder(t), 'plan.json');
  const work = async ({ call, close }) => {
    for (let step = 0; step < 40; step++) assert.equal((await call('add_item', { kind: 'rug', at: [0, 0] })).ok, true);
    close();
  };
  await Promise.all([session(path), session(path)].map(work));
  assert.equal(callAll([{ tool: 'get_plan' }], path)[0].items.length, 80);
});

test('check exits with 1 on errors, 0 without, and 2 on a file that it cannot read', (t) => {
  const path = join(scratchFolder(t), 'plan.json');
  callAll([flat], path);
  const failing = run(['check', path]);
  assert.equal(failing.status, 1);
  assert.match(failing.stdout, /749 mm clear, and needs 813 mm/);
  callAll(JSON.parse(run(['check', '--json', path]).stdout).findings.map(({ fix }) => fix), path);
  const passing = run(['check', '--json', path]);
  assert.deepEqual([passing.status, JSON.parse(passing.stdout).verdict], [0, 'works']);

  const cut = readFileSync(path, 'utf8').slice(0, 900);
  writeFileSync(path, cut);
  for (const { status, stderr } of [run(['check', path]), run(['call', path], JSON.stringify(flat))]) {
    assert.equal(status, 2);
    assert.match(stderr, /plan\.json: This is not a readable Leeway plan/);
  }
  assert.equal(readFileSync(path, 'utf8'), cut);
});

test('serve tells each site the address of the other, and serves nothing else', async (t) => {
  const { studio, shop, close } = await serve();
  t.after(close);
  assert.deepEqual(await (await fetch(`${studio}/partner.json`)).json(), { url: `${shop}/` });
  assert.deepEqual(await (await fetch(`${shop}/partner.json`)).json(), { url: `${studio}/` });
  const { headers } = await fetch(`${studio}/${(await (await fetch(studio)).text()).match(/leeway_page_bg-\w+\.wasm/)}`, { method: 'HEAD' });
  assert.deepEqual([headers.get('content-type'), headers.get('cache-control')], ['application/wasm', 'max-age=31536000, immutable']);
  assert.equal((await fetch(`${studio}/..%2Fshop%2Findex.html`)).status, 404);
  const byNumber = await fetch(studio.replace('localhost', '127.0.0.1'), { redirect: 'manual' });
  assert.equal(byNumber.headers.get('location'), `${studio}/`);
  assert.match(run(['serve', '--port', new URL(studio).port, '--sites', process.env.LEEWAY_SITES]).stderr, /choose another with --port/);
});
