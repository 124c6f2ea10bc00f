// Shops that are not Birchline: one written from the docs, and ones that are down, slow or wrong.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { after, test } from 'node:test';
import { root } from '../support/binary.mjs';
import { start, until } from '../support/studio.mjs';

const [native, bare] = [await start(), await start({ runtime: 'bare' })];
after(() => Promise.all([native.close(), bare.close()]));

const example = readFileSync(`${root}/docs/shop-protocol.md`, 'utf8').match(/```html\n(.*?)```/s)[1];

/** Serves `html` from a new origin, with the studio's address beside it. */
async function site(t, app, html) {
  const server = createServer((request, response) => {
    const isPartner = request.url === '/partner.json';
    response.setHeader('content-type', isPartner ? 'application/json' : 'text/html; charset=utf-8');
    response.end(isPartner ? JSON.stringify({ url: app.studio }) : html());
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

function studioWith(t, app, url) {
  const before = (context) => context.route(`${app.studio}/partner.json`, (route) => route.fulfill({ json: { url } }));
  return app.open(t, { access: 'Trust', before });
}

/** The example shop, answering searches with `reply`. */
const answering = (reply) => () => example.replace('shop_search: ', `shop_search: () => (window.asked = true, ${reply}), unused: `);

/** Asks for the catalogue, which must fail within 5 s and leave the studio working. */
async function failure(studio, meanwhile = () => {}) {
  const asking = Promise.race([studio.call('get_supplier_catalog'), studio.timer(5000)]);
  await meanwhile();
  const result = await asking;
  assert.equal(result.code, 'SHOP_UNAVAILABLE');
  await studio.ok('add_wall', { from: [0, -1000], to: [1000, -1000] });
  return result.message;
}

const inShop = (studio, read) => studio.page.frameLocator('iframe').locator('html').evaluate(read);

for (const [via, app] of Object.entries({ webmcp: native, postmessage: bare })) {
  test(`the shop in the docs stands in for Birchline (${via})`, async (t) => {
    const studio = await studioWith(t, app, await site(t, app, () => example));
    const catalogue = await studio.ok('get_supplier_catalog');
    assert.equal(catalogue.via, via);
    const { item } = await studio.ok('place_supplier_product', { sku: catalogue.products[0].sku, room: 'Bedroom' });
    assert.equal(item.width, catalogue.products[0].width);
    assert.equal((await studio.answered('Approve', 'checkout')).order.sample, true);
  });

  test(`a slow shop gives an error within 5 s (${via})`, async (t) => {
    const studio = await studioWith(t, app, await site(t, app, answering('new Promise(() => {})')));
    assert.match(await failure(studio), /too long/);
  });

  test(`a shop that sends nonsense is told apart, and none of it is used (${via})`, async (t) => {
    const replies = [
      ['"hello"', /made no sense/],
      ['{ ok: true, products: [{ ...products[0], width: -1 }] }', /width must be/],
      ['{ ok: true, products: [{ sku: "x" }] }', /missing field/],
      ['{ ok: false, message: "Closed." }', /refused, saying: "Closed."/],
    ];
    for (const [reply, expected] of replies) {
      const studio = await studioWith(t, app, await site(t, app, answering(reply)));
      const { code, message } = await studio.call('get_supplier_catalog');
      assert.equal(code, 'SHOP_UNAVAILABLE');
      assert.match(message, expected);
    }
  });
}

test('a shop that is down gives an error within 5 s, and is used once it is back', async (t) => {
  let html = 'Down for repairs';
  const studio = await studioWith(t, native, await site(t, native, () => html));
  await until(() => inShop(studio, () => document.body.textContent === 'Down for repairs'), 'the frame has loaded');
  assert.match(await failure(studio), /could not be reached/);
  html = example;
  await studio.ok('get_supplier_catalog');
});

test('the shop is named only by the file beside the studio', async (t) => {
  const studio = await studioWith(t, native, 'javascript:alert(1)');
  assert.match((await studio.call('get_supplier_catalog')).message, /not an http or https address/);
  await studio.page.goto(`${native.studio}/?shop=${native.shop}#shop=${native.shop}`);
  await studio.page.getByText('No shop is set up').waitFor({ state: 'attached' });
  assert.equal(await studio.page.locator('iframe').getAttribute('src'), null);
});

test('the studio ignores replies from another origin, and from another window of the shop', async (t) => {
  const forge = `<script>for (let id = 0; id < 9; id++)
    top.postMessage({ protocol: 'leeway-shop/1', message: { reply: { id, result: { ok: true, products: [] } } } }, '*');</script>`;
  const silent = answering('new Promise(() => {})');
  let html = silent;
  const shop = await site(t, bare, () => html());
  const studio = await studioWith(t, bare, shop);
  const forgeries = async () => {
    await until(() => inShop(studio, () => window.asked), 'the shop is asked');
    html = () => forge;
    const stranger = await site(t, bare, html);
    await studio.page.evaluate(async ([shop, stranger]) => {
      const load = (frame, src) => new Promise((onload) => Object.assign(frame, { src, onload }));
      await load(document.body.appendChild(document.createElement('iframe')), shop);
      await load(document.getElementById('shop-frame'), stranger);
    }, [shop, stranger]);
  };
  assert.match(await failure(studio, forgeries), /too long/);
});

test('Birchline ignores a stranger that frames it, and other windows of the studio', async (t) => {
  const order = { tool: 'shop_set_basket', args: { lines: [{ sku: 'BL-101', quantity: 7 }] } };
  const request = { protocol: 'leeway-shop/1', message: { request: { id: 1, call: order } } };
  const pieces = (page) => page.frameLocator('iframe').first().locator('#pieces').textContent();
  const page = await (await native.newContext()).newPage();
  await page.goto(await site(t, native, () => `<iframe allow="tools" src="${native.shop}"></iframe>`));
  await until(() => page.frames()[1].evaluate(async () => (await document.modelContext.getTools()).length === 4), 'the shop is open');
  assert.deepEqual(await page.evaluate((shop) => document.modelContext.getTools({ fromOrigins: [shop] }), native.shop), []);
  await page.evaluate((request) => frames[0].postMessage(request, '*'), request);
  assert.equal(await pieces(page), '0');

  const studio = await bare.open(t);
  await studio.ok('get_supplier_catalog');
  await studio.page.evaluate((request) => {
    const sibling = document.body.appendChild(document.createElement('iframe'));
    sibling.contentWindow.eval(`parent.frames[0].postMessage(${JSON.stringify(request)}, '*')`);
  }, request);
  await studio.ok('get_supplier_catalog');
  assert.equal(await pieces(studio.page), '0');
});
