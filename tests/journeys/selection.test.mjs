// The tool set follows the selection, within what each runtime allows.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start, until } from '../support/studio.mjs';

const [native, bare] = [await start(), await start({ runtime: 'bare' })];
after(() => Promise.all([native.close(), bare.close()]));

const EXTEND = 'extend_selected_wall';

for (const [runtime, app] of Object.entries({ native, bare })) {
  test(`selecting a wall offers ${EXTEND}, and deselecting withdraws it (${runtime})`, async (t) => {
    const studio = await app.open(t, { access: 'Trust' });
    assert.equal(await studio.lists(EXTEND), false);
    await studio.select('South wall');
    await until(() => studio.lists(EXTEND), 'it appears');
    assert.match(await studio.page.getByRole('status').textContent(), /Selected South wall/);

    const { wall } = await studio.ok(EXTEND, { by: 500, end: 'from' });
    assert.deepEqual([wall.from, wall.to, wall.length], [[-500, 0], [10200, 0], 10700]);
    assert.deepEqual((await studio.ok('get_plan')).openings.find(({ name }) => name === 'Front door').at, [4900, 0]);

    await studio.page.keyboard.press('Escape');
    await until(async () => !(await studio.lists(EXTEND)), 'it is withdrawn');
    await studio.select('Sofa');
    assert.equal(await studio.lists(EXTEND), false);
  });
}

test('an approved extension goes to the wall that was selected when it was asked for', async (t) => {
  const studio = await native.open(t);
  await studio.select('South wall');
  await until(() => studio.lists(EXTEND), 'it appears');
  const extending = studio.call(EXTEND, { by: 300 });
  await studio.bar.waitFor();
  await studio.select('North wall');
  await studio.bar.getByRole('button', { name: 'Approve' }).click();
  assert.equal((await extending).wall.name, 'South wall');
});

test('a runtime with no events sees fewer than ten changes, and the gate refuses by state', async (t) => {
  const studio = await bare.open(t);
  const changes = () => studio.page.evaluate(() => window.bareRuntime.changes);
  const atFirst = await changes();
  for (let round = 0; round < 8; round++) {
    await studio.select('South wall');
    await studio.select('Sofa');
  }
  assert.equal((await studio.call(EXTEND, { by: 100 })).code, 'NOT_FOUND');
  await studio.setAccess('Review');
  assert.equal((await studio.call('soft_delete', { entities: ['Sofa'] })).code, 'FORBIDDEN');
  assert.equal((await changes()) - atFirst, 9);
});

test('the outline has one row for each entity, and the arrow keys walk it', async (t) => {
  const studio = await native.open(t);
  const { rooms, walls, openings, items } = await studio.ok('get_plan');
  const rows = studio.page.getByRole('tree').getByRole('treeitem');
  assert.deepEqual(await rows.allTextContents(), [...rooms, ...walls, ...openings, ...items].map(({ name }) => name));
  await rows.first().press('ArrowDown');
  await studio.page.keyboard.press('Enter');
  await until(async () => (await studio.ok('get_selection')).selection[0]?.name === rooms[1].name, 'the second row is selected');
});
