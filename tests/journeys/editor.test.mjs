// The 2D editor, by mouse and keys.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start, until } from '../support/studio.mjs';

const app = await start({ graphics: true });
after(app.close);

const named = (list, wanted) => list.find(({ name }) => name === wanted);

test('select, drag, rotate, delete and undo, each as one step', async (t) => {
  const studio = await app.open(t);
  await studio.click([5600, 6500]);
  await until(() => studio.lists('extend_selected_wall'), 'the wall is selected');
  await studio.drag([5600, 6900], [6100, 6950]);
  let plan = await studio.planWhere((plan) => plan.rev === 1, 'the wall has moved');
  assert.deepEqual([named(plan.walls, 'Bedroom wall').from, named(plan.walls, 'Living room wall').to], [[6100, 2900], [6100, 2900]]);
  await studio.press('Control+z');
  await studio.planWhere((plan) => named(plan.walls, 'Bedroom wall').from[0] === 5600, 'it is undone');

  await studio.drag([1900, 3500], [7300, 6780]);
  plan = await studio.planWhere((plan) => plan.rev === 3, 'the chair has moved');
  assert.equal(named(plan.items, 'Armchair').at[1], 7250 - 410, 'flush with the wall');
  await studio.press('r');
  await studio.planWhere((plan) => named(plan.items, 'Armchair').rotation === 270, 'it has turned');
  await studio.press('Delete');
  await studio.planWhere((plan) => !named(plan.items, 'Armchair'), 'it is deleted');
});

test('pan and zoom move the view and not the plan, and an idle page draws nothing', async (t) => {
  const studio = await app.open(t, { deviceScaleFactor: 1.5 });
  const [[x, y], { screen }] = [await studio.pixel([5450, 1500]), await studio.ok('get_view')];
  await studio.press('h');
  await studio.drag([5450, 1500], [6450, 1500]);
  assert.ok(Math.abs((await studio.pixel([5450, 1500]))[0] - (x + 1000 * screen.scale)) < 1.5);
  const under = await studio.pixel([4450, 1500]);
  await studio.page.mouse.move(x, y);
  await studio.idle();
  await studio.page.mouse.wheel(0, -300);
  await until(async () => (await studio.ok('get_view')).screen.scale > screen.scale * 1.2, 'it has zoomed');
  assert.ok(Math.hypot(...(await studio.pixel([4450, 1500])).map((value, axis) => value - under[axis])) < 3);
  assert.equal((await studio.ok('get_plan')).rev, 0);
});

test('the panels change a size and add furniture', async (t) => {
  const studio = await app.open(t);
  await studio.select('Sofa');
  await studio.clickPanel('Width of the selection');
  await studio.page.keyboard.type('99');
  await studio.page.keyboard.press('Control+a');
  await studio.page.keyboard.type('1.8 m');
  await studio.press('Tab');
  await studio.planWhere((plan) => named(plan.items, 'Sofa').width === 1800, 'the sofa is shorter');
  await studio.idle();
  await studio.page.keyboard.type('85cm\n');
  await studio.planWhere((plan) => named(plan.items, 'Sofa').depth === 850, 'and shallower');

  await studio.press('f');
  await studio.clickPanel('second piece of furniture');
  await studio.click([7400, 6900]);
  const { items } = await studio.planWhere((plan) => named(plan.items, 'Two-seat sofa'), 'the sofa is placed');
  assert.deepEqual([items.at(-1).at[1], items.at(-1).rotation], [7250 - 440, 0]);
});

test('a person with no WebMCP draws two rooms and a door', async (t) => {
  const plain = await start({ runtime: 'none', graphics: true });
  const studio = await plain.open(t);
  t.after(plain.close);
  const { page } = studio;
  await page.getByRole('button', { name: 'New' }).click();
  await page.getByRole('button', { name: 'Blank plan' }).click();
  await page.getByRole('treeitem').first().waitFor({ state: 'detached' });
  const box = await studio.canvas.boundingBox();
  const click = async (x, y) => (await studio.idle(), page.mouse.click(box.x + x, box.y + y));
  await studio.press('b');
  for (const corner of [[200, 250], [400, 450], [400, 250], [600, 450]]) await click(...corner);
  await studio.press('d');
  await click(400, 350);
  await page.getByRole('treeitem', { name: 'Door 1' }).waitFor();
  const count = (group) => page.getByRole('group', { name: group }).getByRole('treeitem').count();
  assert.deepEqual([await count('Rooms'), await count('Walls')], [2, 7]);
});
