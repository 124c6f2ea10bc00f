// A carer with a tape and no agent gets a flat in: by mouse and keys, by the keys alone, and by touch.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start, until } from '../support/studio.mjs';

const app = await start({ graphics: true });
after(app.close);

const named = (list, wanted) => list.find(({ name }) => name === wanted);
const areas = ({ rooms }) => rooms.map(({ area_m2 }) => area_m2).sort((a, b) => a - b);

test('three rooms and their doors by typed inside sizes, with mouse and keys', async (t) => {
  const studio = await app.open(t);
  const { keyboard, mouse } = studio.page;
  await studio.page.getByRole('button', { name: 'Draw mine' }).click();
  await studio.planWhere(({ walls }) => walls.length === 0, 'the plan is blank');
  await studio.press('b');
  for (const [index, [corner, size]] of [[[1000, 1000], '4.2m x 3600'], [[5230, 980], '2,5 m x 10\' 6"'], [[980, 4650], '320cm\n1850']].entries()) {
    await mouse.move(...(await studio.pixel(corner)));
    await keyboard.type(`${size}\n`);
    await studio.planWhere(({ rooms }) => rooms.length === index + 1, `room ${index + 1} is drawn`);
  }
  await studio.press('d');
  await keyboard.type('32"');
  await studio.click([5250, 2500]);
  const plan = await studio.planWhere(({ openings }) => openings.length === 1, 'the door is cut');
  assert.deepEqual([areas(plan), plan.walls.length, plan.openings[0].clear_width, plan.rev], [[5.92, 8, 15.12], 10, 813, 4]);

  await studio.press('b');
  await keyboard.type('3.2 x 4\n');
  await studio.page.getByRole('status').getByText('more than one way').waitFor();
  assert.equal((await studio.ok('get_plan')).rev, 4);
});

test('the same by the keyboard alone, up to a verdict', async (t) => {
  const studio = await app.open(t);
  const { page } = studio;
  const tabTo = async (locator) => {
    for (let presses = 0; !(await locator.evaluate((element) => element === document.activeElement)); presses++) {
      assert.ok(presses < 60, 'Tab gets there');
      await page.keyboard.press('Tab');
    }
  };
  const fill = async (what, fields) => {
    const { rev } = await studio.ok('get_plan');
    await page.keyboard.press('e');
    await page.getByLabel('What to do').and(page.locator(':focus')).waitFor();
    await page.keyboard.type(what);
    for (const [label, text] of Object.entries(fields)) {
      await tabTo(page.getByRole('dialog').getByLabel(label, { exact: true }));
      await page.keyboard.type(text);
    }
    await tabTo(page.getByRole('button', { name: 'Apply' }));
    await page.keyboard.press('Enter');
    await until(async () => (await studio.ok('get_plan')).rev > rev && page.locator('#edit-result').textContent(), `${what} is done`);
    await page.keyboard.press('Escape');
  };
  await tabTo(page.getByRole('button', { name: 'Draw mine' }));
  await page.keyboard.press('Enter');
  await studio.planWhere(({ walls }) => walls.length === 0, 'the plan is blank');

  // An L-shaped hall on the canvas, side by side, and the rest by the form.
  await studio.idle();
  await page.keyboard.press('p');
  for (const [length, arrow] of [['5m', 'Right'], ['3m', 'Up'], ['3m', 'Left'], ['1.5m', 'Up'], ['2m', 'Left']]) {
    await page.keyboard.type(length);
    await page.keyboard.press(`Arrow${arrow}`);
  }
  await page.keyboard.press('Enter');
  await page.getByRole('status').getByText('Selected New room').waitFor();
  await fill('Change New', { Kind: 'Hall' });
  const size = (width, depth) => ({ 'Inside width, west to east': width, 'Inside depth, south to north': depth });
  await fill('Add room', { Kind: 'Bedroom', ...size('3.9m', '360 cm'), Beside: 'Hall', 'On its': 'East' });
  await fill('Add room', { Kind: 'Bathroom', ...size('2400', '8\''), Beside: 'Hall', 'On its': 'West' });
  await fill('Add door', { In: 'Hall', 'Or in its wall to the': 'South', 'Clear width': '900', Entrance: ' ', Step: '0' });
  await fill('Add door', { In: 'Hall', 'Leading to': 'Bedroom', 'Clear width': '850', Style: 'Pocket' });
  await fill('Add door', { In: 'Hall', 'Leading to': 'Bathroom', 'Clear width': '700' });
  await page.getByRole('status').getByText(/Selected Door 3.*700 mm clear, and needs 813 mm/).waitFor();
  assert.deepEqual(areas(await studio.ok('get_plan')), [5.851, 14.04, 18]);
  assert.match(await studio.verdict(), /It fails/);
});

test('a box selects several, which copy, paste and undo as one, and a dimension can be retyped', async (t) => {
  const studio = await app.open(t, { permissions: ['clipboard-read', 'clipboard-write'] });
  await studio.drag([7600, 3950], [10_120, 7100]);
  await until(async () => (await studio.ok('get_selection')).selection.length === 3, 'the bed and its tables are selected');
  const before = (await studio.ok('get_plan')).items.length;
  await studio.press('Control+c');
  await studio.page.mouse.move(...(await studio.pixel([7000, 5600])));
  await studio.press('Control+v');
  const { items } = await studio.planWhere(({ items }) => items.length === before + 3, 'they are pasted');
  assert.ok(Math.abs(named(items, 'Double bed 2').at[0] - 7000) < 40);
  await studio.press('Control+z');
  await studio.planWhere(({ items }) => items.length === before, 'the paste is undone');

  await studio.select('Bedroom');
  const [x, y] = await studio.pixel([7850, 7250]);
  await studio.page.mouse.click(x, y + 20);
  await studio.page.keyboard.type('4.5m\n');
  await studio.planWhere(({ rooms }) => named(rooms, 'Bedroom').area_m2 === 19.35, 'the bedroom is wider');
});

test('a drag that is released outside the window ends there', async (t) => {
  const studio = await app.open(t);
  const [{ mouse }, from] = [studio.page, await studio.pixel([1750, 4900])];
  await mouse.move(...from);
  await mouse.down();
  await mouse.move(from[0], -40, { steps: 3 });
  await mouse.up();
  const dropped = await studio.planWhere(({ rev }) => rev === 1, 'it is dropped');
  await mouse.move(...from, { steps: 3 });
  await studio.click([5950, 1500]);
  await until(async () => (await studio.ok('get_selection')).selection[0]?.name === 'Hall', 'the next click is a click');
  assert.deepEqual((await studio.ok('get_plan')).items, dropped.items);
});

test('fingers drag, pan, pinch and walk on a tablet, and never scroll the page', async (t) => {
  const studio = await app.open(t, { hasTouch: true, isMobile: true, viewport: { width: 768, height: 1024 }, deviceScaleFactor: 1 });
  const session = await studio.page.context().newCDPSession(studio.page);
  const touch = (type, points = []) => session.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  const swipe = async (from, to) => {
    const move = (share) => touch('touchMove', from.map(([x, y], finger) => [x + (to[finger][0] - x) * share, y + (to[finger][1] - y) * share]));
    // Waiting for a slow frame before the first move would make it a hold, which opens the menu.
    await Promise.all([touch('touchStart', from), move(0.3)]);
    for (const share of [0.6, 1]) await move(share);
    await touch('touchEnd');
    await studio.idle();
    return (await studio.ok('get_view')).screen;
  };
  const still = await swipe([await studio.pixel([1750, 4900])], [await studio.pixel([3200, 4900])]);
  await studio.planWhere(({ items }) => Math.abs(named(items, 'Coffee table').at[0] - 3200) < 60, 'the table has moved');
  const [x, y] = await studio.pixel([5450, 1500]);
  assert.equal(Math.round((await swipe([[x, y]], [[x, y - 150]])).origin[1] - still.origin[1]), -150);
  assert.ok(Math.abs((await swipe([[x - 40, y], [x + 40, y]], [[x - 80, y], [x + 80, y]])).scale / still.scale - 2) < 0.05);
  assert.deepEqual(await studio.page.evaluate(() => [scrollX, scrollY, visualViewport.scale, document.documentElement.scrollWidth]), [0, 0, 1, 768]);
  assert.equal((await studio.ok('get_plan')).rev, 1);

  await studio.ok('set_view', { mode: 'walk', at: [6800, 4500], heading: 90 });
  await studio.idle();
  const box = await studio.canvas.boundingBox();
  await touch('touchStart', [[box.x + 72, box.y + box.height - 110]]);
  await until(async () => (await studio.ok('get_view')).walker.at[1] > 5500, 'the stick has walked north');
  await touch('touchEnd');
});
