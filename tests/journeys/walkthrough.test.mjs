// 3D beside the plan, walking between storeys, and riding.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start, until } from '../support/studio.mjs';

const app = await start({ graphics: true });
after(app.close);

const SMALL = { access: 'Trust', viewport: { width: 900, height: 620 } };

async function holdUntil(studio, key, wanted, what) {
  await studio.idle();
  await studio.canvas.focus();
  await studio.page.keyboard.down(key);
  await until(wanted, what);
  await studio.page.keyboard.up(key);
}

test('furniture is picked and moved in 3D, as one step, and slow graphics get the low tier', async (t) => {
  const studio = await app.open(t, SMALL);
  await studio.ok('set_view', { mode: 'split', at: [9000, 5400] });
  await studio.idle();
  const [{ mouse }, box] = [studio.page, await studio.canvas.boundingBox()];
  const [x, y] = [box.x + box.width * 0.75, box.y + box.height / 2];
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x - 30, y, { steps: 3 });
  await mouse.up();
  const { items } = await studio.planWhere(({ rev }) => rev === 1, 'the bed has moved');
  assert.ok(items.find(({ name }) => name === 'Double bed').at[0] < 8600);
  assert.equal(await studio.canvas.getAttribute('data-quality'), 'low');
  await studio.idle();
});

test('a walker goes where they click, and up the stairs', async (t) => {
  const studio = await app.open(t, SMALL);
  await studio.ok('set_view', { mode: 'walk', at: [7000, 3900], heading: 90 });
  await studio.idle();
  const box = await studio.canvas.boundingBox();
  await studio.page.mouse.click(box.x + box.width / 2, box.y + box.height * 0.85);
  await until(async () => (await studio.ok('get_view')).walker.at[1] > 5400, 'they have walked there');

  const { level } = await studio.ok('add_level', { outer_walls: true });
  await studio.ok('add_item', { kind: 'stairs', at: [7350, 5350], depth: 2400 });
  await studio.ok('set_view', { mode: 'walk', at: [7350, 3900], heading: 90 });
  await holdUntil(studio, 'w', async () => (await studio.ok('get_view')).level === level.id, 'they are upstairs');
});

test('the rider is stopped by the door that the verdict fails, and is told where it scrapes', async (t) => {
  const studio = await app.open(t, SMALL);
  const door = (await studio.ok('get_plan')).openings.find(({ name }) => name === 'Bathroom door');
  const ride = { mode: 'ride', at: [5200, door.at[1] - 25], heading: 0 };
  await studio.ok('set_view', ride);
  await holdUntil(studio, 'w', () => studio.page.getByRole('status').getByText(/Scraping Bathroom (door|wall), at the front/).isVisible(), 'it scrapes');
  await studio.ok('edit_opening', { opening: door.id, clear_width: 900 });
  await studio.ok('set_view', ride);
  await holdUntil(studio, 'w', async () => (await studio.ok('get_view')).walker.room === 'Bathroom', 'it is through');
});

test('after a lost context the page says so, draws SVG, and keeps its tools, findings and saving', async (t) => {
  const studio = await app.open(t, SMALL);
  await studio.idle();
  await studio.canvas.evaluate((canvas) => canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext());
  await studio.page.getByText('lost its WebGL context').waitFor();
  await studio.page.getByRole('button', { name: 'Widen Bathroom door' }).click();
  await studio.ok('edit_room', { room: 'Hall', name: '<玄関>' });
  await studio.page.getByRole('img', { name: 'The plan' }).getByText('<玄関>').waitFor();
  await studio.load();
  assert.equal((await studio.ok('get_plan')).rev, 2);
});
