// The Assistant, against a scripted server that speaks the chat-completions protocol.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { start, until, violations } from '../support/studio.mjs';

const app = await start();
after(app.close);

const KEY = 'sk-test-0123456789';
const turn = (message) => ({ body: { object: 'chat.completion', choices: [{ index: 0, message: { role: 'assistant', content: null, ...message } }] } });
const calls = (...all) => turn({ tool_calls: all.map(([name, args], index) => ({ id: `call_${index}`, type: 'function', function: { name, arguments: args } })) });
const error = (status, message, headers) => ({ status, headers, body: { error: { message, type: 'error', code: null } } });
const says = ({ page }, words) => page.getByRole('log').getByText(words).first().waitFor();
const crate = JSON.stringify({ kind: 'box', name: 'Crate', at: [-2000, 0] });

/** As providers do, it refuses a history in which a call is not answered at once. With no reply left, it hangs. */
async function scripted(t, replies, { agrees = true, ...options } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const cors = { 'access-control-allow-origin': '*', 'access-control-allow-headers': 'authorization, content-type', 'access-control-expose-headers': 'retry-after' };
    if (request.method === 'OPTIONS') return response.writeHead(204, cors).end();
    const body = await json(request);
    requests.push({ ...body, url: request.url, authorization: request.headers.authorization });
    const isAnswered = body.messages.every(({ tool_calls = [] }, at) => tool_calls.every(({ id }, index) => body.messages[at + 1 + index]?.tool_call_id === id));
    const reply = isAnswered ? replies.shift() : error(400, 'A tool call has no answer.');
    if (reply) response.writeHead(reply.status ?? 200, { ...cors, ...reply.headers }).end(JSON.stringify(reply.body));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.after(() => server.close().closeAllConnections());
  const [studio, origin] = [await app.open(t, options), `http://127.0.0.1:${server.address().port}`];
  await studio.button('Assistant…');
  for (const [label, value] of [['Endpoint', `${origin}/v1/`], ['Model', 'small'], ['API key', KEY]]) await studio.page.getByLabel(label, { exact: true }).fill(value);
  await studio.page.getByLabel('I agree').setChecked(agrees);
  const send = async (text) => (await studio.page.getByLabel('Message').fill(text), studio.button('Send'));
  return { studio, requests, send, origin };
}

test('it sends nothing before a yes, edits through the request bar, and hands each turn back unchanged', async (t) => {
  const signed = calls(['add_item', crate]);
  const { message } = signed.body.choices[0];
  Object.assign(message, { reasoning_details: [{ signature: 'abc==' }] }).tool_calls[0].extra_content = { google: { thought_signature: 'xyz' } };
  const { studio, requests, send, origin } = await scripted(t, [signed, turn({ content: 'Done <b>now</b>.' })], { agrees: false });
  await studio.page.getByText(`from this browser to ${origin}`).waitFor();
  await send('Add a crate');
  await says(studio, 'tick that you agree');
  assert.deepEqual([requests, await violations(studio.page)], [[], []]);
  await studio.page.getByLabel('I agree').check();
  await send('Add a crate');
  await studio.button('Approve');
  await says(studio, 'Done <b>now</b>.');
  assert.deepEqual([requests[0].url, requests[0].authorization, requests[0].model], ['/v1/chat/completions', `Bearer ${KEY}`, 'small']);
  assert.deepEqual([requests[1].messages[2], JSON.parse(requests[1].messages[3].content).item.name], [message, 'Crate']);
  const stored = await studio.page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));
  assert.doesNotMatch(JSON.stringify([stored, await studio.ok('get_history'), await studio.ok('get_plan'), requests.map(({ messages }) => messages)]), new RegExp(KEY));
  await studio.page.getByText('Your model').click();
  await studio.page.getByLabel('Endpoint').fill('https://models.invalid');
  assert.deepEqual([await studio.page.getByLabel('I agree').isChecked(), await studio.page.getByLabel('API key').inputValue()], [false, '']);
});

test('malformed and forbidden calls are answered, a 429 is waited out, and an error is shown without the key', async (t) => {
  const bad = calls(['add_item', '{"kind": '], ['no_such_tool', '{}'], ['add_item', crate], ['set_lock', '{}'], ['get_plan', '']);
  const replies = [bad, error(429, 'Slow down', { 'retry-after': '1' }), error(401, `Incorrect API key: ${KEY}`), { body: 'A web page' }, ...Array(4).fill(error(503, 'Overloaded', { 'retry-after': '0' }))];
  const { studio, requests, send } = await scripted(t, replies, { access: 'Review' });
  await send('Go');
  await says(studio, 'answered 401. Incorrect API key: [your key]');
  assert.ok(!requests[0].tools.some((tool) => tool.function.name === 'add_item'));
  assert.deepEqual(requests[2].messages.slice(3).map(({ content }) => JSON.parse(content).code), ['INVALID_ARGUMENT', 'NOT_FOUND', 'FORBIDDEN', 'FORBIDDEN', undefined]);
  await send('Again');
  await says(studio, 'not a chat completion');
  await send('Again');
  await says(studio, 'answered 503. Overloaded');
});

test('Stop withdraws a request or hangs up, and a loop ends after 30 steps', async (t) => {
  const replies = [calls(['add_item', crate], ['get_plan', '{}'])];
  const { studio, requests, send } = await scripted(t, replies);
  await send('Add a crate');
  await studio.bar.waitFor();
  await studio.button('Stop');
  await studio.bar.waitFor({ state: 'hidden' });
  await send('Think for ever');
  await until(() => requests.length === 2, 'the endpoint has been asked');
  await studio.button('Stop');
  replies.push(...Array(40).fill(calls(['get_view', '{}'])));
  await send('Loop');
  await says(studio, 'Stopped after 30 steps');
  assert.deepEqual([requests.length, (await studio.ok('get_plan')).rev], [32, 0]);
});

test('it is shown the tracing picture only if that is ticked', async (t) => {
  const round = [calls(['get_tracing_image', '{}']), turn({ content: 'Seen.' })];
  const { studio, requests, send } = await scripted(t, [...round, ...round]);
  await studio.drop('plan.png', 'image/png', await studio.page.screenshot());
  await studio.planWhere((plan) => plan.pictures.length, 'the picture is there');
  await send('Trace it');
  await says(studio, 'Seen.');
  assert.doesNotMatch(JSON.stringify(requests), /iVBOR/);
  await studio.page.getByText('Your model').click();
  await studio.page.getByLabel('It may also see').check();
  await send('Trace it');
  await until(() => requests.length === 4, 'it has asked again');
  assert.match(requests[3].messages.at(-1).content[1].image_url.url, /^data:image\/png;base64,iVBOR/);
});
