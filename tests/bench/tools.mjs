// Times the release build through the binary and through WebMCP. See docs/speed.md.
import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { root, session } from '../support/binary.mjs';
import { floor } from '../support/floor.mjs';
import { frameTimes } from '../support/frames.mjs';
import { start, Studio, until } from '../support/studio.mjs';
import { median, timed, timedInPage, warmed } from '../support/timing.mjs';

const QUESTIONS = {
  'Move an item and check again': ['edit_item', { item: 'Desk', at: [950, 4600], dry_run: true }],
  'Add a wall and check again': ['add_wall', { from: [4000, 0], to: [4000, 900], dry_run: true }],
  'Measure a route': ['measure_route', { from: 'Room 0', to: 'Room 3' }],
  'Explain a bad spot': ['explain_placement', { kind: 'box', at: [900, 4600] }],
  'Diff the whole batch': ['diff', {}],
};

/** The yardstick: SciPy's distance transform alone, on that floor's walls at 50 mm. */
function scipy(columns, rows) {
  const script = `
import timeit, numpy, scipy.ndimage
free = numpy.ones((${rows}, ${columns}), bool)
for line in (0, 1): free[line::100] = free[:, line::100] = False
print(1000 * sorted(timeit.repeat(lambda: scipy.ndimage.distance_transform_edt(free), number=1, repeat=11))[5])`;
  return Number(execFileSync(process.env.PYTHON, ['-c', script], { encoding: 'utf8' }));
}

const [app, rows] = [await start(), {}];
const note = (row, column, milliseconds) => ((rows[row] ??= {})[column] = Number(milliseconds.toPrecision(2)));
const firstVisit = async () => {
  const context = await app.newContext();
  const studio = new Studio(await context.newPage(), app.studio, { runtime: 'native', mark: 'tools-ready' });
  // A new tab's process takes a moment to start, which is not the page's doing.
  await sleep(1000);
  await studio.load();
  return studio.page.evaluate(() => performance.getEntriesByName('tools-ready')[0].startTime).finally(() => context.close());
};
note('Until the tools are live, on a first visit', 'The flat', await median(firstVisit));
for (const side of [2, 6, 20]) {
  const [binary, studio, area] = [session(), await app.open(null, { access: 'Trust' }), `${side * side * 25} m²`];
  await studio.answered('Approve', 'clear_design');
  const ways = { binary: (tool, args) => timed(binary.call, tool, args), WebMCP: (tool, args) => timedInPage(studio.page, tool, args) };
  for (const [way, time] of Object.entries(ways)) {
    note(`Build it in one batch (${way})`, area, await time('apply_batch', { calls: floor(side) }));
    note(`check_plan, with the chair search (${way})`, area, await time('check_plan', {}));
    await studio.verdict();
    note(`Move an item: the first 11 calls (${way})`, area, await median(() => time(...QUESTIONS['Move an item and check again'])));
    for (const [name, call] of Object.entries(QUESTIONS)) note(`${name} (${way})`, area, await warmed(() => time(...call)));
  }
  for (const rule of [{ type: 'keep_apart', kinds: ['desk'], from_kinds: ['plant'], distance: 5000 }, { type: 'enforce', rule: 'route_width' }]) {
    await studio.ok('propose_rule', { name: rule.type, ...rule });
    await studio.page.getByRole('button', { name: 'Keep the rule' }).click();
    await until(async () => (await studio.ok('get_rulebook')).rules.every(({ adopted }) => adopted), 'the rule is adopted');
  }
  await studio.verdict();
  note('Move an item under two rules (WebMCP)', area, await warmed(() => ways.WebMCP('edit_item', { item: 'Armchair', at: [4200, 4150], dry_run: true })));
  binary.close();
  await studio.page.context().close();
  note('SciPy', area, scipy(side * 100 + 2, side * 100 + 2));
  note('Moving an item by WebMCP ÷ SciPy', area, rows['Move an item and check again (WebMCP)'][area] / rows.SciPy[area]);
}

// A real flat is more crowded than those squares, and has faults to find fixes for.
const [binary, studio] = [session('--yes'), await app.open(null, { access: 'Trust' })];
await binary.call('apply_template', { name: 'flat' });
await studio.verdict();
const trip = { from: 'Living room', to: 'Bedroom', body: { width: 760, length: 1220, pivot: 305 } };
for (const [way, time] of Object.entries({ binary: (tool, args) => timed(binary.call, tool, args), WebMCP: (tool, args) => timedInPage(studio.page, tool, args) })) {
  let x = 610;
  const afresh = async (tool) => (await time('edit_item', { item: 'Sofa', at: [++x, 4900] }), time(tool, {}));
  const move = () => time('edit_item', { item: 'Sofa', at: [700, 4900], dry_run: true });
  note(`Move an item: the first 11 calls (${way})`, 'The flat', await median(move));
  note(`Move an item and check again (${way})`, 'The flat', await warmed(move));
  note(`check_plan, with the chair search (${way})`, 'The flat', await median(() => afresh('check_plan')));
  note(`Measure a route with a body (${way})`, 'The flat', await median(() => time('measure_route', trip)));
  note(`compare_standards (${way})`, 'The flat', await median(() => time('compare_standards', {})));
}
binary.close();
note('SciPy', 'The flat', scipy(210, 154));
note('Moving an item by WebMCP ÷ SciPy', 'The flat', rows['Move an item and check again (WebMCP)']['The flat'] / rows.SciPy['The flat']);
await app.close();

console.log(`Milliseconds, on ${cpus().length} × ${cpus()[0].model}`);
console.table(rows);
console.log('A frame\'s own work, on a furnished floor of 1,225 m²');
console.table(await frameTimes());
for (const file of readdirSync(`${root}/dist`, { recursive: true }).filter((name) => name.endsWith('.wasm.br'))) {
  console.log(`${file}: ${Math.round(statSync(`${root}/dist/${file}`).size / 1000)} kB`);
}
