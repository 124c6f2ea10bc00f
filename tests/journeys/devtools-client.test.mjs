// chrome-devtools-mcp, a client that is not ours, drives the page.
// It is held at 1.13: 1.17 tells tools apart by an id that Chromium 156 does not send, and so lists only one.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { root, serve } from '../support/binary.mjs';
import { until } from '../support/studio.mjs';

const CHROME_ARGS = [
  '--enable-features=WebMCP',
  '--no-sandbox',
  '--disable-3d-apis',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
];

/** Starts the client's MCP server, and gives a function that calls one of its tools for the text. */
async function connect(t) {
  const options = ['--categoryExperimentalWebmcp', '--no-usage-statistics', '--no-performance-crux', '--headless', '--isolated'];
  const child = spawn(
    `${root}/tests/node_modules/.bin/chrome-devtools-mcp`,
    [...options, '--executablePath', process.env.CHROMIUM, ...CHROME_ARGS.map((arg) => `--chromeArg=${arg}`)],
    { stdio: ['pipe', 'pipe', 'ignore'], env: { ...process.env, CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS: '1', CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1' } },
  );
  t.after(() => child.kill() && once(child, 'exit'));
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  let id = 0;
  const request = async (method, params) => {
    send({ id: ++id, method, params });
    for (;;) {
      const message = JSON.parse((await lines.next()).value);
      if (message.id === id) return message.result ?? assert.fail(message.error.message);
    }
  };
  await request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'leeway-tests', version: '1' } });
  send({ method: 'notifications/initialized' });
  return async (name, args) => (await request('tools/call', { name, arguments: args })).content.map(({ text }) => text).join('\n');
}

test('it lists the tools and fixes the sample flat', async (t) => {
  const server = await serve();
  t.after(server.close);
  const use = await connect(t);
  const pageId = Number((await use('new_page', { url: server.studio })).match(/(\d+):.*\[selected]/)[1]);
  await until(async () => (await use('list_webmcp_tools', { pageId })).includes('name="fix_violation"'), 'the tools are listed');
  // It runs one call at a time, so nobody could press Approve through it while a call waits.
  const access = (await use('take_snapshot', { pageId })).match(/uid=(\S+) combobox "Agent access"/)[1];
  await use('fill', { pageId, uid: access, value: 'Trust' });

  const call = async (toolName, args = {}) => {
    const text = await use('execute_webmcp_tool', { pageId, toolName, input: JSON.stringify(args) });
    const { output } = JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));
    // It hands some results on as their JSON text.
    return typeof output === 'string' ? JSON.parse(output) : output;
  };
  const { verdict, findings } = await call('check_plan');
  assert.deepEqual([verdict, findings.length], ['fails', 2]);
  for (const { rule } of findings) assert.equal((await call('fix_violation', { rule })).ok, true);
  const after = await call('check_plan');
  assert.deepEqual([after.verdict, after.score], ['works', 100]);
});
