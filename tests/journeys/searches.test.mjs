// Each search by its button and by its tool, on the page and on inputs drawn by lot.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { session } from '../support/binary.mjs';
import { briefs, furnishFlat, homeFaults, repairFlat, seatHall } from '../support/searches.mjs';
import { start, until } from '../support/studio.mjs';
import { flatsFile, needsFlats, readLines } from '../support/surveyed.mjs';

const app = await start();
after(app.close);

async function search({ page }, what, fields = {}) {
  await page.getByRole('button', { name: 'Find a solution' }).click();
  await page.getByLabel('What to do').selectOption(what);
  for (const [label, text] of Object.entries(fields)) await page.getByRole('dialog').getByLabel(label).fill(text);
  await page.locator('#edit-apply').click();
}
const answer = (studio, name) => studio.bar.getByRole('button', { name }).click();
const chairs = async (studio) => (await studio.ok('get_plan', { limit: 1000 })).items.filter(({ kind }) => kind === 'chair').length;

test('the person prices the work, sees a repair before it is made, and undoes it in one step', async (t) => {
  const studio = await app.open(t);
  await search(studio, 'Enter a price', { 'Price each time': '450', Currency: 'GBP' });
  await studio.page.getByText('Your prices so far: widen door 450').waitFor();
  await search(studio, 'Repair this home');
  await studio.page.getByRole('button', { name: 'Show option 1' }).click();
  await studio.bar.getByText('A builder must check').waitFor();
  assert.equal((await studio.ok('check_plan')).errors, 2);
  await answer(studio, 'Approve');
  await until(async () => (await studio.ok('check_plan')).errors === 0, 'it is repaired');
  await studio.page.getByRole('button', { name: 'Find a solution' }).press('Control+z');
  await until(async () => (await studio.ok('check_plan')).errors === 2, 'it is undone');
});

test('the person generates a home, and an agent furnishes a room of it from the shop', async (t) => {
  const studio = await app.open(t, { access: 'Trust' });
  await search(studio, 'Generate a home', { Bedrooms: '1', 'Outer width': '11 m' });
  await answer(studio, 'Approve');
  const { items, rooms } = await studio.planWhere(({ rooms }) => rooms.some(({ name }) => name === 'Main bedroom'), 'it is there');
  const [low, high] = rooms.find(({ name }) => name === 'Main bedroom').bounds;
  await studio.ok('soft_delete', { entities: items.filter(({ at }) => at.every((value, axis) => value > low[axis] && value < high[axis])).map(({ id }) => id) });
  await studio.ok('furnish_room', { room: 'Main bedroom', budget: 1500 });
  const { lines, totals } = await studio.ok('get_basket');
  assert.ok(lines.length >= 2 && Object.values(totals)[0] <= 1500, JSON.stringify(totals));
  assert.equal((await studio.ok('check_plan')).errors, 0);
});

test('a long search shows its progress and can be cancelled, and a rejection binds the next proposal', async (t) => {
  const studio = await app.open(t);
  await studio.answered('Approve', 'apply_template', { name: 'hall' });
  const endless = studio.call('optimise_layout', { seats: 2000, style: 'theatre' });
  await studio.page.getByRole('progressbar', { name: 'Searching' }).waitFor();
  await studio.page.getByRole('button', { name: 'Cancel' }).click();
  assert.match((await endless).message, /cancelled/);

  assert.equal((await studio.answered('Reject', 'optimise_layout', { seats: 40 })).code, 'DECLINED');
  await studio.page.getByRole('button', { name: 'Keep the rule' }).click();
  await until(async () => (await studio.ok('get_rulebook')).rules.length === 7, 'the rule is kept');
  await studio.answered('Approve', 'optimise_layout', { seats: 40 });
  assert.deepEqual([await chairs(studio), (await studio.ok('check_plan')).findings], [136, []]);
});

test('briefs drawn by lot give homes with no error, at the size that was asked for', async () => {
  for (const brief of briefs(12, Number(process.env.SEED ?? 77))) {
    const binary = session('--yes');
    const { ok, message } = await binary.call('generate_layout', brief);
    const faults = ok ? await homeFaults(binary.call, brief) : [message];
    binary.close();
    assert.deepEqual(faults, [], JSON.stringify(brief));
  }
});

test('an irregular hall is seated with no finding', async () => {
  const { seats, findings } = await seatHall(901, 'banquet');
  assert.deepEqual([seats > 100, findings], [true, []]);
});

test('surveyed flats are furnished, and repaired with no new error', needsFlats, async () => {
  for (const flat of readLines(flatsFile).filter(({ name }) => ['flat-332-3', 'flat-3489-7'].includes(name))) {
    const { before, leastWork, introduced } = await repairFlat(flat);
    assert.deepEqual([leastWork < before, introduced], [true, 0], flat.name);
    assert.deepEqual((await furnishFlat(flat)).filter(({ isFurnished }) => !isFurnished), []);
  }
});
