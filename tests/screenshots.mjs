// Makes the pictures in docs/ from the real page.
import { root } from './support/binary.mjs';
import { start } from './support/studio.mjs';

const app = await start({ graphics: true });
// What a graphics chip shows, however slowly it is drawn here.
const before = (context) => context.addInitScript(() => Object.assign(localStorage, { 'leeway-graphics': 'high', 'leeway-welcomed': 'yes' }));
const studio = await app.open(null, { viewport: { width: 1440, height: 860 }, deviceScaleFactor: 1.25, before });
const { page } = studio;

async function shoot(name) {
  await studio.idle();
  await page.screenshot({ path: `${root}/docs/images/${name}.png`, scale: 'device' });
}

await studio.verdict();
await studio.ok('show_route', { to: 'Bathroom' });
await shoot('plan');

await studio.press('Escape');
const calls = [
  { tool: 'edit_opening', args: { opening: 'Bathroom door', clear_width: 914 } },
  { tool: 'edit_item', args: { item: 'Kitchen table', at: [3700, 4700] } },
  { tool: 'soft_delete', args: { entities: ['Stool'] } },
];
const proposing = studio.call('apply_batch', { calls });
await studio.bar.waitFor();
await shoot('proposal');
await studio.bar.getByRole('button', { name: 'Reject' }).click();
await proposing;
await page.getByRole('button', { name: 'Not now' }).click();

await studio.ok('set_view', { mode: 'orbit' });
await shoot('orbit');
await studio.ok('set_view', { mode: 'walk', at: [4350, 3900], heading: 142 });
await shoot('walk');

await studio.ok('set_view', { mode: 'ride', at: [6100, 1760], heading: 8 });
await studio.idle();
await studio.canvas.focus();
await page.keyboard.down('w');
await page.getByRole('status').getByText('Scraping').waitFor();
await page.keyboard.up('w');
await shoot('ride');

await page.emulateMedia({ colorScheme: 'dark' });
await studio.ok('set_view', { mode: 'split' });
await studio.select('Double bed');
await studio.press('f');
await shoot('both');
await app.close();
