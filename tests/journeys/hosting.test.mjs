// The built sites on a plain static host: in sub-folders, under a strict policy, offline, and across an update.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, extname, join } from 'node:path';
import { test } from 'node:test';
import { leeway, root, scratchFolder, serve, sites } from '../support/binary.mjs';
import { start, until } from '../support/studio.mjs';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml', '.wasm': 'application/wasm', '.json': 'application/json' };
const POLICY = readFileSync(join(root, 'docs/files.md'), 'utf8').match(/^Content-Security-Policy: (.*)/m)[1];
const pack = (...args) => execFileSync(join(dirname(leeway), 'leeway-packer'), args);

/** Copies of both sites, each served from its own origin as `/some/folder/`. */
async function hosted(t, options) {
  const [folder, addresses, hosts] = [scratchFolder(t), {}, []];
  for (const [site, name] of [['studio', 'localhost'], ['shop', '127.0.0.1']]) {
    cpSync(join(sites, site), join(folder, site), { recursive: true });
    const host = createServer((request, response) => {
      const path = join(folder, site, request.url.replace(/^\/some\/folder\//, '') || 'index.html');
      if (!request.url.startsWith('/some/folder/') || !existsSync(path)) return response.writeHead(404).end();
      const policy = POLICY.replace('https://shop.example.org', new URL(addresses.shop).origin);
      response.writeHead(200, { 'content-type': TYPES[extname(path)], 'content-security-policy': policy }).end(readFileSync(path));
    }).listen(0, '127.0.0.1');
    await once(host, 'listening');
    addresses[site] = `http://${name}:${host.address().port}/some/folder/`;
    hosts.push(host);
  }
  for (const [site, partner] of [['studio', 'shop'], ['shop', 'studio']]) writeFileSync(join(folder, site, 'partner.json'), JSON.stringify({ url: addresses[partner] }));
  const unplug = () => hosts.forEach((host) => host.close().closeAllConnections());
  const app = await start({ ...options, server: { ...addresses, close: unplug } });
  t.after(app.close);
  return { app, folder, unplug };
}

const exported = async (studio) => {
  await studio.button('Export');
  const [file] = await Promise.all([studio.page.waitForEvent('download'), studio.button('PNG')]);
  return readFileSync(await file.path());
};

test('both sites work in a sub-folder under a strict policy, and the plan shows before the renderer has come', async (t) => {
  const [{ app }, complaints] = [await hosted(t, { graphics: true }), []];
  const before = async (context) => {
    context.on('console', (message) => /Content Security Policy/.test(message.text()) && complaints.push(message.text()));
    await context.route('**/leeway_view_bg-*.wasm', async (route) => {
      const page = route.request().frame().page();
      await Promise.all([page.locator('#drawing').getByText('Living room').waitFor(), page.getByRole('progressbar', { name: 'Loading the editor' }).waitFor()]);
      await route.continue();
    });
  };
  const studio = await app.open(null, { access: 'Trust', before });
  assert.equal(await studio.page.locator('#loading-bar').evaluate((bar) => bar.position), 1);
  assert.equal(await studio.page.locator('#drawing').isVisible(), false);
  const { products } = await studio.ok('get_supplier_catalog');
  await studio.ok('place_supplier_product', { sku: products[0].sku, at: [-3000, 0] });
  await studio.drop('plan.png', 'image/png', await exported(studio));
  await studio.planWhere((plan) => plan.pictures.length, 'the picture is there');
  await studio.idle();
  assert.deepEqual([complaints, studio.errors, await studio.page.locator('#notice').textContent()], [[], [], '']);
});

test('after one visit it works offline, and an update loses no work and breaks no open tab', async (t) => {
  const { app, folder, unplug } = await hosted(t);
  const old = await app.open(null, { access: 'Trust', serviceWorkers: 'allow' });
  await old.ok('add_item', { kind: 'box', at: [-2000, 0], name: 'Crate' });
  await until(() => old.page.evaluate(() => !!navigator.serviceWorker.controller), 'it is kept for offline');

  const [source, site] = [join(folder, 'source'), join(folder, 'studio')];
  cpSync(join(root, 'studio/page/site'), source, { recursive: true });
  appendFileSync(join(source, 'converter.js'), '// Changed.\n');
  appendFileSync(join(source, 'start.js'), 'window.isUpdated = true;\n');
  rmSync(site, { recursive: true });
  pack(site, source, join(process.env.LEEWAY_MODULES, 'studio'));
  const updated = await old.secondTab();
  await updated.page.waitForFunction(() => window.isUpdated);
  assert.equal((await updated.ok('get_plan')).items.at(-1).name, 'Crate');
  assert.ok((await exported(old)).length > 10_000, 'the old tab still has its own converter');

  unplug();
  await updated.load();
  assert.equal((await updated.ok('check_plan')).verdict, 'fails');
  assert.equal((await updated.ok('get_plan')).items.at(-1).name, 'Crate');
  assert.ok((await exported(updated)).length > 10_000);
});

test('the binary serves a packed file compressed to those who ask', async (t) => {
  const [folder, script] = [scratchFolder(t), 'console.log(1);\n'.repeat(500)];
  mkdirSync(join(folder, 'source'));
  Object.entries({ 'index.html': '<script src="a.js"></script>', 'a.js': script }).forEach(([name, text]) => writeFileSync(join(folder, 'source', name), text));
  pack('--compress', join(folder, 'studio'), join(folder, 'source'));
  const [{ studio, close }, [name]] = [await serve('--sites', folder), readdirSync(join(folder, 'studio'))];
  t.after(() => close());
  assert.equal(await (await fetch(studio)).text(), `<script src="${name}"></script>`);
  for (const [asked, given] of [['gzip, br', 'br'], ['identity', null]]) {
    const response = await fetch(`${studio}/${name}`, { headers: { 'accept-encoding': asked } });
    assert.deepEqual([response.headers.get('content-encoding'), await response.text()], [given, script]);
  }
});
