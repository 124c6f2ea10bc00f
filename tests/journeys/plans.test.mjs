// Several named plans in one browser.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start } from '../support/studio.mjs';

const app = await start();
after(app.close);

const crate = { kind: 'box', at: [-2000, 0], name: 'Crate' };

test('a new plan leaves the old one whole, and a deleted one can be restored with its undo', async (t) => {
  const studio = await app.open(t, { access: 'Trust' });
  await studio.ok('add_item', crate);
  const first = await studio.ok('get_plan');
  await studio.button('New');
  await studio.button('Blank plan');
  await studio.isOpen('My home');
  await studio.ok('add_room', { at: [0, 0], width: 3000, depth: 2000 });
  await studio.button('Plans');
  await studio.page.getByLabel('Name of My home').fill('Mamá’s 家');
  await studio.page.keyboard.press('Tab');
  await studio.isOpen('Mamá’s 家');
  await studio.button('Duplicate Mamá’s 家');
  await studio.button('Delete First plan');
  await studio.button('Open Mamá’s 家 copy');
  await studio.isOpen('Mamá’s 家 copy');
  await studio.load();
  await studio.isOpen('Mamá’s 家 copy');
  assert.equal((await studio.ok('get_plan')).area_m2, 6);
  await studio.button('Plans');
  await studio.button('Restore First plan');
  await studio.button('Open First plan');
  await studio.isOpen('First plan');
  assert.deepEqual(await studio.ok('get_plan'), first);
  assert.equal((await studio.answered('Approve', 'undo')).deleted.length, 1);
});

test('a name that is being typed, and a click that has begun, outlast an update of the list', async (t) => {
  const studio = await app.open(t);
  const { page } = studio;
  await studio.button('New');
  await studio.button('Blank plan');
  await page.getByLabel('Name of My home').waitFor({ state: 'attached' });
  // A write that does not end holds up every reading of the list.
  const holdStore = () => page.evaluate(async () => {
    const database = await new Promise((resolve) => (indexedDB.open('leeway').onsuccess = ({ target }) => resolve(target.result)));
    const store = database.transaction('plans', 'readwrite').objectStore('plans');
    window.isHeld = true;
    (function hold() { if (window.isHeld) store.count().onsuccess = hold; })();
  });
  const letGo = () => page.evaluate(() => (window.isHeld = false));

  await holdStore();
  await studio.button('Plans');
  await studio.button('Duplicate My home');
  await page.getByLabel('Name of My home').fill('Mamá');
  await letGo();
  await page.getByLabel('Name of My home copy').waitFor();
  await page.keyboard.type('’s 家');
  await page.keyboard.press('Tab');
  await studio.isOpen('Mamá’s 家');

  await holdStore();
  await studio.button('Delete My home copy');
  await page.getByRole('button', { name: 'Duplicate Mamá’s 家' }).focus();
  await page.keyboard.down('Space');
  await letGo();
  await page.getByRole('button', { name: 'Restore My home copy' }).waitFor();
  await page.keyboard.up('Space');
  await page.getByLabel('Name of Mamá’s 家 copy').fill(' ');
  await page.keyboard.press('Tab');
  await page.locator('#plans-result:not(:empty)').waitFor();
  assert.equal(await page.getByLabel('Name of Mamá’s 家 copy').inputValue(), 'Mamá’s 家 copy');
});

test('tabs keep to their own plans, and a request does not follow the person to another', async (t) => {
  const one = await app.open(t);
  const other = await one.secondTab();
  await other.setAccess('Trust');
  const waiting = one.call('add_item', crate);
  await one.bar.waitFor();
  await one.button('New');
  await one.button('Outer walls only');
  assert.equal((await waiting).code, 'CONFLICT');
  await other.ok('add_item', crate);
  await Promise.all([one.load(), other.load()]);
  assert.deepEqual([(await one.ok('get_plan')).items, (await other.ok('get_plan')).items.at(-1).name], [[], 'Crate']);
});

test('a full storage is announced at once, with a download, and the unstored plan is not left', async (t) => {
  const studio = await app.open(t, { access: 'Trust' });
  await studio.page.evaluate(() => (IDBObjectStore.prototype.put = () => { throw new DOMException('The disk is full', 'QuotaExceededError'); }));
  assert.equal((await studio.ok('add_item', crate)).saved, false);
  await Promise.all([studio.page.waitForEvent('download'), studio.button('Download the plan')]);
  await studio.button('Plans');
  await studio.button('Open First plan');
  await studio.page.getByRole('dialog').getByText('could not be stored').waitFor();
  assert.equal((await studio.ok('get_plan')).items.at(-1).name, 'Crate');
});
