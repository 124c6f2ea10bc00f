// The HTML parts for every reader: axe-core in both themes and at both ends of the range of sizes, and units.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import axe from 'axe-core';
import { start } from '../support/studio.mjs';

const app = await start();
after(app.close);

async function violations(frame) {
  await frame.evaluate(axe.source);
  const found = await frame.evaluate(() => window.axe.run({ iframes: false }));
  return found.violations.flatMap(({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`));
}

for (const [colorScheme, width, height] of [['light', 768, 1024], ['dark', 3840, 2160]]) {
  test(`axe finds nothing in the ${colorScheme} theme, ${width} pixels wide`, async (t) => {
    const studio = await app.open(t, { colorScheme, viewport: { width, height } });
    const { page } = studio;
    const press = (name) => page.getByRole('button', { name, exact: true }).click();
    await studio.verdict();
    await studio.select('Bathroom door');
    const asking = studio.call('soft_delete', { entities: ['Sofa'] });
    await studio.bar.waitFor();
    assert.deepEqual(await violations(page), []);
    await press('Reject');
    await asking;
    for (const button of ['Add or change…', 'Plans', 'Help', 'Settings', 'New']) {
      await press(button);
      assert.deepEqual(await violations(page), [], button);
      await page.keyboard.press('Escape');
    }
    const outside = (buttons) => buttons.filter((button) => button.getBoundingClientRect().right > innerWidth).length;
    assert.equal(await page.locator('header > *').evaluateAll(outside), 0);
    await press('Shop');
    const shop = page.frames()[1];
    await shop.getByRole('button', { name: 'Place in plan' }).first().waitFor();
    assert.deepEqual([...(await violations(page)), ...(await violations(shop))], []);
  });
}

test('feet and inches hold throughout and across a reload, and tools still speak millimetres', async (t) => {
  const studio = await app.open(t);
  const { page } = studio;
  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByLabel('Units').selectOption('Feet and inches');
  await studio.load();
  await page.getByRole('listitem').getByText('29 1/2" clear, and needs 32"').waitFor();
  await page.getByRole('img', { name: 'The plan' }).getByText('250 ft²').waitFor();
  await studio.select('Bathroom door');
  await page.keyboard.press('e');
  const field = page.getByLabel('Clear width');
  await field.fill('34');
  await field.press('Enter');
  await page.getByText('34\' or 34"').waitFor();
  await field.fill('2\' 10 1/2"');
  await field.press('Enter');
  await studio.planWhere(({ openings }) => openings.some(({ clear_width }) => clear_width === 876), 'the door is wider');
  await page.locator('input[value=\'34 1/2"\']').waitFor();
});
