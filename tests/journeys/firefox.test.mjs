// The studio in Firefox, which has no WebMCP. It has WebGL only with a display, such as xvfb-run's.
// SCREENSHOT names a file for a picture of it.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import puppeteer from 'puppeteer-core';
import { serve } from '../support/binary.mjs';
import { askStore, PATIENCE, registerToolOnly, Studio, until } from '../support/studio.mjs';

const executablePath = process.env.FIREFOX ?? process.env.PATH.split(delimiter).flatMap((folder) => ['firefox', 'firefox-esr'].map((name) => join(folder, name))).find(existsSync);

test('in Firefox the person edits, the edit outlives a reload, and the shop answers by postMessage', { timeout: 4 * PATIENCE }, async (t) => {
  assert.ok(executablePath, 'Install Firefox, or set FIREFOX to its path.');
  const server = await serve();
  t.after(server.close);
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath, headless: !process.env.DISPLAY, defaultViewport: { width: 1280, height: 760 }, extraPrefsFirefox: { 'webgl.force-enabled': true } });
  t.after(() => browser.close());
  const [page, errors] = [await browser.newPage(), []];
  page.setDefaultTimeout(PATIENCE);
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => /panicked|%cERROR/.test(message.text()) && errors.push(message.text()));
  const texts = (selector) => page.$$eval(selector, (all) => all.map(({ textContent }) => textContent).join('\n'));
  const shows = (selector, wanted) => until(async () => wanted.test(await texts(selector)), `${selector} shows ${wanted}`);
  const hasGraphics = () => page.evaluate(() => Boolean(document.createElement('canvas').getContext('webgl2')));
  const load = async () => {
    await page.goto(server.studio);
    await page.waitForFunction((mark) => performance.getEntriesByName(mark).length, { polling: 50 }, (await hasGraphics()) ? 'first-frame' : 'page-ready');
    await shows('#verdict[aria-busy=false]', /./);
  };

  await load();
  await shows('#outline-items', /Sofa/);
  await page.$$eval('#outline-items [role=treeitem]', (rows) => rows.find(({ textContent }) => textContent.startsWith('Sofa')).focus());
  await page.keyboard.press('Enter');
  await shows('#outline [aria-selected=true]', /Sofa/);
  await page.keyboard.press('Delete');
  await shows('#outline-items', /^(?!.*Sofa).*Armchair/s);
  await until(async () => (await askStore(page, 'get', 'current'))?.includes('trashed_with'), 'the edit is stored');

  await page.evaluateOnNewDocument(registerToolOnly);
  await load();
  await shows('#outline-items', /Armchair/);
  assert.doesNotMatch(await texts('#outline-items'), /Sofa/);
  const call = (name, args) => page.evaluate((name, args) => window.bareRuntime.tools.get(name).execute(args), name, args);
  const { via, products } = await call('get_supplier_catalog', {});
  assert.deepEqual([via, products.length >= 40], ['postmessage', true]);
  if (await hasGraphics()) {
    assert.equal((await call('set_view', { mode: 'split' })).ok, true);
    await Studio.prototype.idle.call({ page });
  }
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
  assert.deepEqual(errors, []);
});
