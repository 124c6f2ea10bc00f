// The page comes in two downloads. What works after the first, and what becomes of calls that need the second.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start, until } from '../support/studio.mjs';

const app = await start();
after(app.close);

const REST = /split_leeway_page/;
const crate = { kind: 'box', at: [-2000, 0], name: 'Crate' };

/** A studio whose second download waits until it is let through. */
async function held(t, options) {
  const { promise: isLet, resolve: letThrough } = Promise.withResolvers();
  const before = (context) => context.route(REST, (route) => isLet.then(() => route.continue()));
  return { studio: await app.open(t, { before, mark: 'tools-ready', ...options }), letThrough };
}

test('with the first download alone every tool is listed, and a plan is drawn, checked, approved, undone and stored', async (t) => {
  const [{ studio }, whole] = [await held(t), await app.open(t)];
  assert.deepEqual(await studio.tools(), await whole.tools());
  await studio.answered('Approve', 'apply_template', { name: 'blank' });
  await studio.setAccess('Trust');
  const { issues } = await studio.ok('apply_batch', {
    calls: [
      { tool: 'add_room', args: { at: [0, 0], width: 3000, depth: 2000, name: 'Study' } },
      { tool: 'add_item', args: { kind: 'box', at: [0, 0], name: 'One' } },
      { tool: 'add_item', args: { kind: 'box', at: [100, 0], name: 'Two' } },
    ],
  });
  assert.ok(issues.introduced.some(({ message }) => /One.*Two|Two.*One/.test(message)));
  await studio.ok('soft_delete', { entities: ['Two'] });
  await studio.ok('undo');
  await studio.load();
  assert.equal((await studio.ok('measure_room', { room: 'Study' })).area_m2, 6);
  await studio.select('Two');
  await Promise.all([studio.page.waitForEvent('download'), studio.button('Save')]);
  assert.equal(await studio.page.getByRole('button', { name: 'Plans', exact: true }).isDisabled(), true);
});

test('a call that needs the second download waits for it, and is not overtaken', async (t) => {
  const { studio, letThrough } = await held(t, { access: 'Trust' });
  await studio.page.evaluate(async (crate) => {
    const tools = await document.modelContext.getTools();
    const call = (name, args) => document.modelContext.executeTool(tools.find((tool) => tool.name === name), args);
    const calls = [{ tool: 'add_item', args: crate }, { tool: 'add_level', args: { name: 'Loft' } }];
    window.results = Promise.all([call('apply_batch', { calls }), call('edit_item', { item: 'Crate', name: 'Chest' })]);
  }, crate);
  assert.equal(await Promise.race([studio.page.evaluate(() => window.results), studio.timer(300)]), 'time is up');
  letThrough();
  const results = (await studio.page.evaluate(() => window.results)).map((text) => JSON.parse(text));
  assert.deepEqual(results.map(({ rev }) => rev), [1, 2]);
  assert.equal((await studio.ok('get_plan')).items.at(-1).name, 'Chest');
});

test('a file that is dropped before the second download is opened after it', async (t) => {
  const { studio, letThrough } = await held(t);
  await studio.drop('torn.json', 'application/json', '{');
  letThrough();
  await studio.page.getByText('torn.json was not opened').waitFor();
});

test('a second download that fails is named, changes nothing, and is tried again', async (t) => {
  const studio = await app.open(t, { access: 'Trust', mark: 'tools-ready', before: (context) => context.route(REST, (route) => route.abort()) });
  await studio.page.getByText('Part of Leeway could not be loaded').waitFor();
  const refused = await studio.call('add_level', { name: 'Loft' });
  assert.deepEqual([refused.code, refused.message], ['NOT_LOADED', 'The page could not load the code for add_level.']);
  assert.equal((await studio.ok('add_item', crate)).rev, 1);
  await studio.page.context().unroute(REST);
  await until(() => studio.page.getByRole('button', { name: 'Plans', exact: true }).isEnabled(), 'the rest is there');
  await studio.ok('add_level', { name: 'Loft' });
});
