// Fifty clients on ten plans, on loopback. See docs/server.md.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { seeded } from '../support/binary.mjs';
import { floor } from '../support/floor.mjs';
import { change, startServer } from '../support/server.mjs';
import { start } from '../support/studio.mjs';

const [PLANS, CLIENTS, PAUSE_MS, ROUND_MS] = [10, 5, 1000, 20_000];
const [server, random, times] = [await startServer(), seeded(50), { socket: [], page: [] }];
const now = () => performance.timeOrigin + performance.now();
let isOver = false;

/** Moves its own piece about once a second, and names it after the time. */
async function client(plan, secret, position) {
  const socket = await server.socket(secret, plan);
  let [id, slot] = Object.entries(socket.plan.entities).filter(([, { item }]) => item)[position];
  socket.heard = null;
  socket.on('message', (text) => {
    const message = JSON.parse(text);
    if (message.settled?.refusal) throw new Error(message.settled.refusal);
    for (const { origin } of message.news?.log ?? []) times.socket.push(now() - Number(origin.split(' ')[1]));
  });
  while ((await sleep(2 * PAUSE_MS * random()), !isOver)) {
    const sent = now().toFixed(1);
    const moved = { item: { ...slot.item, name: `Sent ${sent}`, at: slot.item.at.map((at) => at + Math.round(random() * 10 - 5)) } };
    socket.send(change(`${id} ${sent}`, id, slot, moved));
    slot = moved;
  }
  socket.close();
}

/** A log grows until it has 10,000 changes, so memory can be flat only from then on. That is also its slowest. */
async function fillLog(plan) {
  const socket = await server.socket(server.owner, plan);
  let [id, slot] = Object.entries(socket.plan.entities).findLast(([, { item }]) => item);
  socket.heard = null;
  for (let made = 0; made < 10_000; ) {
    const moved = { item: { ...slot.item, name: `Piece ${++made}` } };
    socket.send(change(`${id} ${made}`, id, slot, moved));
    slot = moved;
    await new Promise((resolve) => socket.on('message', function settled(text) {
      if (JSON.parse(text).settled) resolve(socket.off('message', settled));
    }));
  }
  socket.close();
  return plan;
}

const [clients, links] = [[], []];
const plans = await Promise.all(Array.from({ length: PLANS }, async (_, number) => fillLog(await server.addPlan(`Plan ${number}`))));
for (const [number, plan] of plans.entries()) {
  links.push((await server.issue({ role: 'link', grant: 'edit', plans: [plan] })).secret);
  clients.push(...Array.from({ length: CLIENTS }, (_, position) => client(plan, links[number], position)));
}

// A real page on one plan notes when each edit is in its outline.
const app = await start({ server });
const { page } = await app.open(null, { address: `${server.studio}/#join=${links[0]}` });
await page.evaluate(() => {
  const outline = document.getElementById('outline');
  const all = () => [...outline.textContent.matchAll(/Sent (\d+\.\d)/g)].map(([, time]) => time);
  const seen = new Set(all());
  window.delays = [];
  new MutationObserver(() => all().filter((time) => !seen.has(time) && seen.add(time)).forEach((time) => window.delays.push(performance.timeOrigin + performance.now() - time)))
    .observe(outline, { subtree: true, childList: true, characterData: true });
});

const rows = {};
async function round(name) {
  await sleep(ROUND_MS);
  times.page = await page.evaluate(() => window.delays.splice(0));
  rows[name] = { 'server MB': Math.round(readFileSync(`/proc/${server.pid}/status`, 'utf8').match(/VmRSS:\s+(\d+)/)[1] / 1000) };
  for (const [end, all] of Object.entries(times)) {
    const sorted = all.splice(0).sort((a, b) => a - b);
    Object.assign(rows[name], { [`${end}: edits`]: sorted.length, [`${end}: median`]: Math.round(sorted[sorted.length >> 1]), [`${end}: p99`]: Math.round(sorted[Math.floor(0.99 * sorted.length)]) });
  }
}
await round('While all connect');
for (const number of [1, 2, 3, 4, 5]) await round(`Round ${number}`);
const [large, { secret }] = [await server.addPlan('Large', [{ tool: 'apply_batch', args: { calls: floor(12) } }]), await server.issue({})];
const searches = (async () => {
  while (!isOver) await server.call(secret, 'compare_standards', { plan: large });
})();
await round('While another plan is searched');
isOver = true;
await Promise.all([...clients, searches]);
await app.close();
console.log('Milliseconds from sending an edit to its arrival at each client, and to its showing in a page');
console.table(rows);
