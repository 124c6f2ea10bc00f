// What an agent finds on the page.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start, until } from '../support/studio.mjs';

const app = await start();
after(app.close);

async function everyTool(t) {
  const studio = await app.open(t, { access: 'Trust' });
  await studio.select('South wall');
  await until(() => studio.lists('extend_selected_wall'), 'all tools are listed');
  return [studio, await studio.tools()];
}

test('the tools stay within the budget that runtimes allow', async (t) => {
  const [, tools] = await everyTool(t);
  const bytes = Buffer.byteLength(JSON.stringify(tools));
  t.diagnostic(`${tools.length} tools, ${bytes} bytes`);
  assert.ok(tools.length <= 80);
  assert.ok(bytes <= 60 * 1024);
  for (const { name, description, inputSchema } of tools) {
    assert.ok(name.length <= 30 && description.length <= 500, name);
    assert.doesNotMatch(JSON.stringify(inputSchema), /"\$ref"|"format"/, name);
    for (const [argument, schema] of Object.entries(inputSchema.properties)) {
      assert.ok((schema.description ?? '').length <= 150, `${name}.${argument}`);
    }
  }
});

test('the hints say which tools read, which have consequences, and which carry the words of a shop', async (t) => {
  const [, tools] = await everyTool(t);
  const hinted = (hint) => tools.filter((tool) => tool.annotations[hint]).map((tool) => tool.name);
  assert.deepEqual(hinted('consequentialHint'), ['apply_template', 'checkout', 'clear_design', 'empty_trash', 'generate_layout', 'restore_checkpoint']);
  for (const name of ['get_supplier_catalog', 'place_supplier_product', 'checkout']) {
    assert.ok(hinted('untrustedContentHint').includes(name), name);
  }
  assert.ok(hinted('readOnlyHint').includes('get_plan') && !hinted('readOnlyHint').includes('add_wall'));
});

test('every tool refuses an unknown argument as a result, through a client that is not ours', async (t) => {
  const [studio, tools] = await everyTool(t);
  for (const { name } of tools) {
    const result = await studio.page.webmcp.callTool(name, { nonsense: 1 });
    assert.deepEqual([result.ok, result.code], [false, 'INVALID_ARGUMENT'], name);
    assert.match(result.message, /nonsense/, name);
  }
  assert.equal((await studio.ok('get_plan')).rev, 0);
});

test('a name stays text in the outline, the request bar and the live region', async (t) => {
  const studio = await app.open(t);
  const name = '<img src=x onerror="window.hacked=1">';
  const adding = studio.call('add_item', { kind: 'box', at: [0, 3000], name });
  await studio.bar.getByRole('heading', { name }).waitFor();
  await studio.bar.getByRole('button', { name: 'Approve' }).click();
  await adding;
  await studio.page.getByRole('status').getByText(name).waitFor();
  await studio.select(name);
  assert.equal(await studio.page.locator('img[src=x]').count(), 0);
});

test('without WebGL the page says so', async (t) => {
  const studio = await app.open(t);
  assert.match(await studio.page.locator('#loading.failed').textContent(), /no WebGL/);
  await studio.page.locator('#drawing svg').getByText('Living room').waitFor();
});
