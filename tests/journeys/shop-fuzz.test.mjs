// Damaged messages between the studio and a shop, by postMessage, in both directions. SEED gives other damage.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { callAll, scratchFolder, seeded } from '../support/binary.mjs';
import { start, until } from '../support/studio.mjs';

const app = await start({ runtime: 'bare' });
after(app.close);

/** Runs in each frame. `damaged` gives a copy with one part wrong, by the next of the `numbers`. */
function vandal(numbers) {
  let used = 0;
  const one = (all) => all[Math.floor(numbers[used++ % numbers.length] * all.length)];
  const circle = {};
  circle.self = circle;
  const odd = [
    ...[null, undefined, true, 0, -1, 0.5, 9, 10, 20_000, 20_001, 2 ** 31, 2 ** 32, 2 ** 53, 1e9, 1e308, -1e308, NaN, Infinity, 7n],
    ...['', ' ', '7', '\0', 'two\nlines', '\ud800', '#ééé', '#+12345', 'ÉUR', 'USD', 'stairs', 'lift', '<img src=x onerror=throw(1)>', '🦽'.repeat(100), 'x'.repeat(101), 'x'.repeat(2_000_001)],
    ...[[], [[]], [null], {}, { ok: true }, circle, new Date(0), new Map(), new Uint8Array(3), JSON.parse('['.repeat(200) + ']'.repeat(200))],
  ];
  const places = (value, depth = 8) => (depth && value && typeof value === 'object' ? Object.keys(value).flatMap((key) => [[value, key], ...places(value[key], depth - 1)]) : []);
  function damaged(sound) {
    const copy = { whole: structuredClone(sound) };
    const [parent, key] = one(places(copy));
    one([() => delete parent[key], () => (parent[key] = [parent[key], parent[key]]), () => (parent[`${key}s`] = one(odd)), ...Array(5).fill(() => (parent[key] = one(odd)))])();
    return copy.whole;
  }
  Object.assign(window, { one, damaged, sealed: (message) => ({ protocol: 'leeway-shop/1', message }) });
}

/** A shop that answers with damage until it `isSober`. A sound answer follows each, so that no call waits for its deadline. */
function drunkShop() {
  const { one, damaged, sealed } = window;
  const post = (envelope) => parent.postMessage(envelope, '*');
  const products = ['S1', 'S2'].map((sku) => ({ sku, name: 'Stool', kind: 'stool', width: 350, depth: 350, height: 450, price: 40, currency: 'EUR', colour: '#aa8855' }));
  addEventListener('message', ({ data }) => {
    const { id, call: { tool, args } } = data.message.request;
    const result = tool === 'shop_place_order' ? { ok: true, order: { reference: 'A1', total: args.total, currency: args.currency, sample: true } } : { ok: true, products };
    const reply = (result) => sealed({ reply: { id, result } });
    if (!window.isSober) {
      if (tool !== 'shop_lookup') post(damaged(sealed(one([{ pick: { sku: 'S1' } }, { request: { id, call: { tool, args } } }, { ready: { webmcp: false } }]))));
      post(one([() => damaged(reply(result)), () => reply(damaged(result)), () => reply(damaged(damaged(result)))])());
    }
    post(reply(result));
  });
  post(sealed({ ready: { webmcp: false } }));
}

function opened(t, shop) {
  const numbers = Array.from({ length: 50_000 }, seeded(Number(process.env.SEED ?? 2027)));
  const before = async (context) => {
    await context.addInitScript(vandal, numbers);
    if (shop) await context.route(`${app.shop}/`, (route) => route.fulfill({ contentType: 'text/html', body: `<script>(${shop})()</script>` }));
  };
  return app.open(t, { access: 'Trust', before });
}

test('whatever a shop sends, each call answers, a refused one changes nothing, and the plan stays valid', { timeout: 300_000 }, async (t) => {
  const [studio, seen] = [await opened(t, drunkShop), new Set()];
  await studio.button('Shop');
  for (let round = 0; round < 150; round++) {
    const calls = [['get_supplier_catalog', {}], ['place_supplier_product', { sku: 'S1', at: [12_000 + (round % 10) * 500, Math.floor(round / 10) * 500] }]];
    if (round % 5 === 4) calls.push(['checkout', {}]);
    for (const [tool, args] of calls) {
      const { rev } = await studio.ok('get_basket');
      const calling = studio.call(tool, args);
      let result;
      calling.then((answer) => (result = answer));
      if (tool === 'checkout' && (await until(async () => result ?? studio.bar.isVisible(), 'it asks or answers')) === true) await studio.button('Approve');
      const { ok, code, message } = await calling;
      seen.add(`${tool} ${code ?? 'ok'}`);
      if (ok) continue;
      assert.ok(code !== 'PENDING' && message.length < 1000, `${tool}: ${code} ${message}`);
      assert.equal((await studio.ok('get_basket')).rev, rev);
    }
  }
  const wanted = ['get_supplier_catalog', 'place_supplier_product', 'checkout'].flatMap((tool) => [`${tool} ok`, `${tool} SHOP_UNAVAILABLE`]);
  assert.deepEqual(wanted.filter((outcome) => !seen.has(outcome)), []);

  await studio.page.frames()[1].evaluate(() => (window.isSober = true));
  assert.equal((await studio.ok('get_supplier_catalog')).products.length, 2);
  const [[download], path] = [await Promise.all([studio.page.waitForEvent('download'), studio.button('Save')]), join(scratchFolder(t), 'plan.json')];
  await download.saveAs(path);
  assert.deepEqual(callAll([{ tool: 'get_plan' }], path)[0].items, (await studio.ok('get_plan')).items);
});

test('whatever Birchline is sent, it answers each request that has an id, and goes on selling', { timeout: 300_000 }, async (t) => {
  const studio = await opened(t);
  const { products } = await studio.ok('get_supplier_catalog');
  const results = await studio.page.evaluate(async ([shop, { sku, price, currency }]) => {
    const { one, damaged, sealed } = window;
    const [lines, results] = [[{ sku, quantity: 2 }], []];
    const calls = Object.entries({ shop_search: { query: 'bed' }, shop_lookup: { skus: [sku] }, shop_set_basket: { lines }, shop_place_order: { lines, total: 2 * price, currency } }).map(([tool, args]) => ({ tool, args }));
    const post = (envelope) => frames[0].postMessage(envelope, shop);
    const answerTo = (id, call) => new Promise((resolve) => {
      window.onmessage = ({ data }) => data.message.reply?.id === id && resolve(data.message.reply.result);
      post(sealed({ request: { id, call } }));
    });
    // What is not JSON, is too large or is nested too deep is no message, and has no answer.
    const isMessage = (call) => {
      try {
        const text = JSON.stringify(call);
        return text.length < 2e6 && !/\[{100}|\\ud800/.test(text);
      } catch {
        return false;
      }
    };
    for (let id = 1e6; id < 1e6 + 1500; id++) {
      const call = damaged(one(calls));
      post(damaged(sealed({ request: { id: id + 1e6, call } })));
      if (isMessage(call)) results.push(await answerTo(id, call));
    }
    return results.map(({ ok, message }) => (ok === true ? 'ok' : ok === false && message ? 'refused' : 'neither'));
  }, [app.shop, products[0]]);
  assert.deepEqual([...new Set(results)].sort(), ['ok', 'refused']);
  assert.deepEqual((await studio.ok('get_supplier_catalog')).products, products);
  await studio.ok('place_supplier_product', { sku: products[0].sku, at: [12_000, 0] });
  assert.equal((await studio.answered('Approve', 'checkout')).order.total, products[0].price);
});
