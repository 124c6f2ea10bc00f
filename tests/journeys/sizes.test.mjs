// What each part costs to download, with Brotli. docs/speed.md has the figures and the targets.
import assert from 'node:assert/strict';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { sites } from '../support/binary.mjs';
import { start } from '../support/studio.mjs';

const isPacked = readdirSync(join(sites, 'shop')).some((name) => name.endsWith('.br'));
const needsRelease = { skip: !isPacked && 'these sites are not the release build, which only the whole of ./dev test makes' };

function kilobytes(site, isWanted) {
  const names = readdirSync(join(sites, site));
  const sent = names.filter((name) => isWanted(name) && !names.includes(`${name}.br`));
  assert.ok(sent.length > 1);
  return sent.reduce((sum, name) => sum + statSync(join(sites, site, name)).size, 0) / 1000;
}

test('the renderer is at most 5 MB, and the shop at most 150 kB', needsRelease, () => {
  const [renderer, shop] = [kilobytes('studio', (name) => name.startsWith('leeway_view')), kilobytes('shop', () => true)];
  assert.ok(renderer <= 5000, `the renderer has ${renderer} kB`);
  assert.ok(shop <= 150, `the shop has ${shop} kB`);
});

test('the tools are live after at most 700 kB', needsRelease, async (t) => {
  const app = await start();
  t.after(app.close);
  const { page } = await app.open(null);
  const bytes = await page.evaluate(() => {
    const [{ startTime }] = performance.getEntriesByName('tools-ready');
    const loaded = performance.getEntries().filter(({ responseEnd }) => responseEnd <= startTime);
    return loaded.reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0);
  });
  assert.ok(bytes > 100_000 && bytes <= 700_000, `${bytes} bytes`);
});
