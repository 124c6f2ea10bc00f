// No work is lost: in the browser's storage, between tabs, and in files.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { callAll } from '../support/binary.mjs';
import { soak } from '../support/soak.mjs';
import { start } from '../support/studio.mjs';

const app = await start();
after(app.close);

const box = (name) => ({ kind: 'box', at: [-2000, 0], name });
const hasItem = (name) => (plan) => plan.items.some((item) => item.name === name);

/** Reads the stored plan, after replacing it if `text` is given. */
function stored(studio, text) {
  return studio.page.evaluate(async (text) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const store = (await done(indexedDB.open('leeway'))).transaction('plans', 'readwrite').objectStore('plans');
    if (text) await done(store.put(text, 'current'));
    return done(store.get('current'));
  }, text);
}

test('an edit is stored before it is acknowledged, and the page reopens on it', async (t) => {
  const studio = await app.open(t, { access: 'Trust' });
  const { rev, created } = await studio.ok('add_item', box('Crate'));
  const { format, version, entities } = JSON.parse(await stored(studio));
  assert.deepEqual([format, version, entities[created[0]].item.name], ['leeway-plan', 1, 'Crate']);
  const before = await studio.ok('get_plan');
  await studio.load();
  assert.deepEqual(await studio.ok('get_plan'), before);
  assert.equal(before.rev, rev);
});

test('two tabs never overwrite each other', async (t) => {
  const first = await app.open(t, { access: 'Trust' });
  const second = await first.secondTab();
  await second.setAccess('Trust');
  const calls = Array.from({ length: 20 }, (_, index) => [first, second][index % 2].call('add_item', box(`Crate ${index}`)));
  const results = await Promise.all(calls);
  assert.ok(results.every((result) => result.ok || result.code === 'CONFLICT'));
  const acknowledged = results.filter((result) => result.ok).map((result) => result.item.name);
  for (const tab of [first, second]) {
    const plan = await tab.planWhere((plan) => plan.rev === acknowledged.length, 'the tab has caught up');
    assert.deepEqual(plan.items.map(({ name }) => name).filter((name) => name.startsWith('Crate')).sort(), acknowledged.sort());
    assert.deepEqual((await tab.page.getByRole('treeitem', { name: 'Crate' }).allTextContents()).sort(), acknowledged);
  }
});

test('a stored plan from a newer version is named and left untouched', async (t) => {
  const studio = await app.open(t, { access: 'Trust' });
  await studio.ok('add_item', box('Crate'));
  const newer = await stored(studio, JSON.stringify({ format: 'leeway-plan', version: 99 }));
  await studio.load();
  await studio.page.getByText('format version 99').waitFor();
  await studio.setAccess('Trust');
  assert.equal((await studio.ok('add_item', box('Other'))).saved, false);
  assert.equal(await stored(studio), newer);
});

test('a saved file opens in another browser and in the binary', async (t) => {
  const studio = await app.open(t, { access: 'Trust' });
  await studio.ok('add_item', box('Käst 棚'));
  const [download] = await Promise.all([studio.page.waitForEvent('download'), studio.page.getByRole('button', { name: 'Save' }).click()]);
  const [path, { items, rooms }] = [await download.path(), await studio.ok('get_plan')];

  const other = await app.open(t);
  const [chooser] = await Promise.all([other.page.waitForEvent('filechooser'), other.page.getByRole('button', { name: 'Open' }).click()]);
  await chooser.setFiles({ name: 'plan.json', mimeType: 'application/json', buffer: readFileSync(path) });
  for (const opened of [await other.planWhere(hasItem('Käst 棚'), 'it has opened'), ...callAll([{ tool: 'get_plan' }], path)]) {
    assert.deepEqual([opened.items, opened.rooms], [items, rooms]);
  }
});

test('opening a file over work asks first, and one that cannot be read changes nothing', async (t) => {
  const studio = await app.open(t, { access: 'Trust' });
  await studio.ok('add_item', box('Crate'));
  const text = await stored(studio);
  await studio.ok('add_item', box('Later'));
  await studio.drop('cut.json', 'application/json', text.slice(0, 500));
  await studio.page.getByText('cut.json was not opened').waitFor();
  await studio.drop('broken.png', 'image/png', 'not a picture');
  await studio.page.getByText(/broken.png was not opened.*PNG, JPEG and WebP/).waitFor();
  await studio.drop('old.json', 'application/json', text);
  await studio.bar.getByText('You would lose 1 item').waitFor();
  assert.ok(hasItem('Later')(await studio.ok('get_plan')));
});

test('a stored sample of the browser’s records, and one of a link, open whole', async (t) => {
  const sample = (name) => readFileSync(new URL(`../samples/${name}`, import.meta.url), 'utf8');
  const { at, records } = JSON.parse(sample('browser-1.json'));
  const studio = await app.open(t, { before: (context) => context.addInitScript((at) => (Date.now = () => at), at) });
  await studio.page.evaluate(async (records) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const store = (await done(indexedDB.open('leeway'))).transaction('plans', 'readwrite').objectStore('plans');
    await Promise.all(Object.entries(records).map(([key, value]) => done(store.put(value, key))));
  }, records);
  await studio.load();
  const [{ area_m2, items }, { changes, checkpoints }] = [await studio.ok('get_plan'), await studio.ok('get_history')];
  assert.deepEqual([area_m2, items[0].name, changes.length, checkpoints[0].name], [12, 'Box', 2, 'Empty']);
  await studio.page.goto(`${app.studio}/#${sample('link-1.url').split('#')[1]}`);
  await studio.isOpen('Shared plan');
  assert.deepEqual((await studio.ok('get_plan')).items, items);
});

test('after random calls, undos and reloads, the stored plan is the live one', async (t) => {
  assert.equal((await soak(await app.open(t), { calls: 300, between: 100, seed: 9 })).length, 3);
});
