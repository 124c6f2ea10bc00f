// Times the renderer's own work in each frame: all that it does but draw.
import { floor } from './floor.mjs';
import { start } from './studio.mjs';

export async function frameTimes() {
  const [app, rows] = [await start({ graphics: true }), {}];
  const studio = await app.open(null);
  studio.address += '/?timing';
  await studio.load();
  await studio.answered('Approve', 'apply_batch', { calls: [{ tool: 'clear_design' }, ...floor(7)] });
  await studio.verdict();
  const { page } = studio;
  const frame = () => page.evaluate(() => new Promise(requestAnimationFrame));
  // The first half warms the browser's compiler, and is not counted.
  const time = async (name, step) => {
    for (let count = 0; count < 160; count++) {
      if (count === 80) await page.evaluate(() => performance.clearMeasures());
      await step(count);
      await frame();
    }
    const times = (await page.evaluate(() => performance.getEntriesByName('frame').map(({ duration }) => duration))).sort((a, b) => a - b);
    const at = (share) => Number(times[Math.floor(times.length * share)].toFixed(1));
    rows[name] = { median: at(0.5), '9 in 10': at(0.9), frames: times.length };
  };
  for (const [name, point] of [['Dragging a desk', [15_900, 19_600]], ['Dragging a wall', [16_000, 25_000]]]) {
    const [x, y] = await studio.pixel(point);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await time(name, (count) => page.mouse.move(x + (count % 2) * 5, y + 12 + (count % 5) * 3));
    await page.keyboard.press('Escape');
    await page.mouse.up();
  }
  for (const [name, mode] of [['Walking', 'walk'], ['Riding', 'ride']]) {
    await studio.ok('set_view', { mode, at: [17_500, 17_500], heading: 20 });
    await studio.idle();
    await page.keyboard.down('w');
    await page.keyboard.down('ArrowLeft');
    await time(name, () => {});
    await page.keyboard.up('w');
    await page.keyboard.up('ArrowLeft');
  }
  await app.close();
  return rows;
}
