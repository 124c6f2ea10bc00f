// The official SDK's client, over both transports.
import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { callAll, leeway, root, run, scratchFolder } from '../support/binary.mjs';
import { connect, startServer } from '../support/server.mjs';

async function overStdio(t, ...args) {
  const agent = await connect(new StdioClientTransport({ command: leeway, args: ['mcp', ...args] }));
  t.after(() => agent.close());
  return agent;
}

async function overHttp(t) {
  const server = await startServer();
  t.after(server.close);
  return server.agent(run(['key', 'create', 'Builder', '--access', 'full', '--data', server.data]).stdout.trim());
}

const isPng = ({ content }) => content.some(({ type, mimeType, data }) => type === 'image' && mimeType === 'image/png' && data.startsWith('iVBOR'));

for (const open of [overStdio, overHttp]) {
  test(`an agent builds and checks a plan ${open.name}`, async (t) => {
    const agent = await open(t);
    const tools = Object.fromEntries((await agent.listTools()).tools.map((tool) => [tool.name, tool]));
    assert.deepEqual([tools.get_plan.annotations.readOnlyHint, tools.add_wall.annotations.destructiveHint, tools.clear_design.annotations.destructiveHint], [true, false, true]);
    assert.deepEqual(['set_view', 'checkout', 'set_lock'].filter((name) => name in tools), []);
    await agent.ok('add_room', { name: 'Den', at: [0, 0], width: 4000, depth: 3000 });
    await agent.ok('add_opening', { kind: 'door', room: 'Den', side: 'south', clear_width: 700, entrance: true });
    const { verdict, findings } = await agent.ok('check_plan');
    assert.deepEqual([verdict, findings.find(({ rule }) => rule === 'door_clear_width').measured], ['fails', 700]);
    assert.ok(isPng(await agent.callTool({ name: 'get_plan_image' })));
    const wrong = await agent.callTool({ name: 'add_wall', arguments: { form: [0, 0] } });
    assert.deepEqual([wrong.isError, wrong.structuredContent.code, JSON.parse(wrong.content[0].text).code], [true, 'INVALID_ARGUMENT', 'INVALID_ARGUMENT']);
    const { code, confirm } = await agent.call('clear_design');
    assert.deepEqual([code, (await agent.ok('get_plan')).area_m2], ['CONFIRMATION_REQUIRED', 12]);
    await agent.ok('clear_design', { confirm });
    assert.deepEqual((await agent.ok('get_plan')).walls, []);
  });
}

test('over stdio each edit is saved, and a change to the file by someone else is kept', async (t) => {
  const file = join(scratchFolder(t), 'plan.json');
  const agent = await overStdio(t, file);
  await agent.ok('add_item', { kind: 'box', at: [0, 0], name: 'First' });
  callAll([{ tool: 'add_item', args: { kind: 'box', at: [2000, 0], name: 'Second' } }], file);
  const byHand = readFileSync(file, 'utf8').replace('First', 'Renamed');
  writeFileSync(file, byHand.slice(0, 80));
  assert.equal((await agent.call('add_item', { kind: 'box', at: [4000, 0], name: 'Refused' })).code, 'NOT_SAVED');
  assert.equal(readFileSync(file, 'utf8'), byHand.slice(0, 80));
  writeFileSync(file, byHand);
  await agent.ok('add_item', { kind: 'box', at: [4000, 0], name: 'Third' });
  assert.deepEqual(callAll([{ tool: 'get_plan' }], file)[0].items.map(({ name }) => name), ['Renamed', 'Second', 'Third']);
});

test('the tracing picture comes as an image, and not as text', async (t) => {
  const [flat, picture, file] = ['flat.json', 'flat.png', 'traced.json'].map(((folder) => (name) => join(folder, name))(scratchFolder(t)));
  copyFileSync(join(root, 'tests/samples/format-1.json'), flat);
  [[flat, picture], [picture, file]].forEach((files) => run(['export', ...files]));
  const answer = await (await overStdio(t, file)).callTool({ name: 'get_tracing_image' });
  assert.ok(isPng(answer) && JSON.stringify([answer.structuredContent, answer.content[0]]).length < 5000);
});
