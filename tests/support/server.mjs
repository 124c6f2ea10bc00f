// A server with a store, and the clients that talk to it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import WebSocket from 'ws';
import { callAll, serve, temporaryFolder } from './binary.mjs';

/** The official SDK's client. `call` gives a tool's result object. */
export async function connect(transport) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport);
  const call = async (name, args = {}) => (await client.callTool({ name, arguments: args })).structuredContent;
  const ok = async (name, args) => {
    const result = await call(name, args);
    assert.equal(result.ok, true, `${name}: ${result.message}`);
    return result;
  };
  return Object.assign(client, { call, ok, names: async () => (await client.listTools()).tools.map(({ name }) => name) });
}

export async function startServer() {
  const { path: data, remove } = temporaryFolder();
  let running = await serve('--data', data);
  const [{ studio }, owner] = [running, running.signIn.split('=')[1]];
  const request = async (method, path, secret, body) => {
    const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream', ...(secret && { authorization: `Bearer ${secret}` }) };
    const response = await fetch(studio + path, { method, headers, body: body && JSON.stringify(body) });
    return { status: response.status, body: await response.json().catch(() => null) };
  };
  const api = async (method, path, body) => {
    const answer = await request(method, `/api/${path}`, owner, body);
    assert.equal(answer.status, 200, answer.body?.message);
    return answer.body;
  };
  let made = 0;
  return {
    ...running,
    data,
    owner,
    request,
    api,
    /** A key, or with `role` a link. */
    issue: (terms) => api('POST', 'credentials', { role: 'key', name: `Key ${++made}`, days: 30, ...terms }),
    /** Gives the id of a new plan that `calls` have drawn. */
    async addPlan(name, calls = [{ tool: 'apply_template', args: { name: 'flat' } }]) {
      const file = join(data, `${++made}.json`);
      callAll(calls, file);
      return (await api('POST', 'plans', { name, text: readFileSync(file, 'utf8') })).id;
    },
    agent: (secret) => connect(new StreamableHTTPClientTransport(new URL(`${studio}/mcp`), { requestInit: { headers: { authorization: `Bearer ${secret}` } } })),
    /** One call with no handshake: its result object, or the HTTP status. */
    async call(secret, name, args = {}) {
      const { status, body } = await request('POST', '/mcp', secret, { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args } });
      return body?.result?.structuredContent ?? status;
    },
    /** A page's socket, with the plan as it first came and all that it has `heard`. Or the HTTP status. */
    async socket(secret, plan) {
      const socket = new WebSocket(`${studio.replace('http', 'ws')}/api/live?plan=${plan}`, ['leeway', secret || 'none']);
      return new Promise((resolve) => {
        Object.assign(socket, { heard: [], closed: once(socket, 'close').catch(() => {}) });
        socket.on('unexpected-response', (_, { statusCode }) => (socket.terminate(), resolve(statusCode)));
        socket.on('message', (text) => {
          const message = JSON.parse(text);
          socket.heard?.push(message);
          if (message.news?.whole) resolve(Object.assign(socket, { plan: JSON.parse(message.news.whole) }));
        });
      });
    },
    /** Changes the store behind the server's back, as time or another program would. */
    sql: (statement) => execFileSync(process.env.PYTHON, ['-c', 'import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])', join(data, 'leeway.sqlite'), statement]),
    kill: () => running.kill(),
    async restart() {
      running = await serve('--data', data, '--port', new URL(studio).port);
      assert.deepEqual([running.studio, running.signIn], [studio, undefined]);
    },
    close: async () => (await running.close(), remove()),
  };
}

/** The message in which a page sends an edit of one stored entity. */
export function change(origin, id, before, after) {
  const flags = { destroys: false, wants_checkpoint: false, wants_ids: false };
  return JSON.stringify({ change: { origin, base: 0, by: 'person', summary: 'Changed it.', tool: 'edit_item', diff: { [id]: { before, after } }, step: 'edit', ...flags } });
}
