// Times every tool that agents are offered, by each way in, on each size of plan. Arguments pick tools,
// WAY=call a way, and PLANS plans. To keep it short, the ways take turns at the surveyed floors and leave out the two
// longest searches there, unless tools are picked or WHOLE=1.
import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { callAll, leeway, session, temporaryFolder } from '../support/binary.mjs';
import { png } from '../support/files.mjs';
import { connect } from '../support/server.mjs';
import { FLAT, sizes, summaries } from '../support/sizes.mjs';
import { start, until } from '../support/studio.mjs';
import { median, peakMemory, printTable, rounded, timed, timedInPage } from '../support/timing.mjs';

const [{ path: folder, remove }, picked] = [temporaryFolder(), process.argv.slice(2)];
const SEARCHES = ['check_plan', 'compare_standards', 'suggest_repairs', 'furnish_room', 'generate_layout', 'optimise_layout', 'show_route'];
const LONGEST = ['compare_standards', 'suggest_repairs'];

/** Saves the plan with a picture and an annexe, which give each tool something to work on. Gives each tool's arguments. */
function prepare(calls, file) {
  const { rooms, walls, items, openings } = callAll([...calls, { tool: 'get_plan', args: { limit: 10_000 } }], file).at(-1);
  const largest = rooms.filter(({ area_m2 }) => area_m2 > 4).sort((a, b) => b.area_m2 - a.area_m2);
  const [room, far] = [largest[0].at, largest.at(-1).at];
  const [wall, item, door] = [walls.filter(({ kind }) => kind === 'wall').sort((a, b) => b.length - a.length)[0], items.at(-1), openings.findLast(({ kind }) => kind === 'door')];
  const extras = [
    ['add_room', { name: 'Annexe', kind: 'bedroom', at: [-6000, 3000], width: 6000, depth: 6000 }],
    ['add_opening', { kind: 'door', room: 'Annexe', side: 'south', width: 1000, entrance: true }],
    ['add_item', { kind: 'plant', at: [-3400, 5600], name: 'Fern' }],
    ['add_wall', { from: [-9000, 8000], to: [-7000, 8000], name: 'Fence' }],
    ['add_wall', { from: [-7000, 8000], to: [-5000, 8000], name: 'Hedge' }],
    ['edit_opening', { opening: door.id, width: 700 }],
    ['add_item', { kind: 'box', at: [-6000, 3000], name: 'Crate' }],
    ['soft_delete', { entities: ['Crate'] }],
  ];
  for (const { ok, message } of callAll(extras.map(([tool, args]) => ({ tool, args })), file)) assert.ok(ok, message);
  const plan = JSON.parse(readFileSync(file, 'utf8'));
  plan.entities[`p${++plan.last_id}`] = { underlay: { name: 'plan.png', level: 'l0', picture: `data:image/png;base64,${png(2000, 1500).toString('base64')}`, pixels: [2000, 1500], at: [0, 0], width: 15_000, calibrated: true } };
  writeFileSync(file, JSON.stringify(plan));

  const plain = `get_plan get_plan_image check_plan compare_standards suggest_repairs get_standards fix_violation get_item_kinds get_rulebook get_history diff undo redo
    empty_trash clear_design get_tracing_image get_view show_route get_selection get_supplier_catalog get_basket get_schedule export_plan checkout`;
  const move = { item: item.id, at: [item.at[0] + 10, item.at[1]] };
  return {
    ...Object.fromEntries(plain.split(/\s+/).map((tool) => [tool, {}])),
    furnish_room: { room: 'Annexe' },
    generate_layout: { bedrooms: 1 },
    optimise_layout: { seats: 4, style: 'theatre', room: 'Annexe' },
    set_price: { work: 'widen_door', price: 400 },
    set_aid: { preset: 'rollator' },
    set_pack: { pack: 'iso-21542' },
    measure_room: { room },
    measure_route: { from: room, to: far },
    check_proposal: { proposal: 'q1' },
    add_wall: { from: room, to: [room[0] + 900, room[1]] },
    edit_wall: { wall: wall.id, thickness: wall.thickness + 10 },
    extend_selected_wall: { by: 10 },
    edit_selection: { move_by: [0, 20] },
    split_wall: { wall: 'Fence' },
    join_walls: { wall: 'Fence', with: 'Hedge' },
    add_room: { beside: 'Annexe', side: 'west', width: 2000, depth: 2000 },
    edit_room: { room, name: 'Lobby' },
    add_level: { outer_walls: true },
    edit_level: { height: 2600 },
    arrange: { entities: [item.id, 'Fern'], move_by: [50, 0] },
    stretch_plan: { from: [-9000, 4500], to: [-3000, 4500], length: 6100 },
    add_opening: { kind: 'window', room: 'Annexe', side: 'north' },
    edit_opening: { opening: door.id, step: 5 },
    add_item: { kind: 'box', room },
    edit_item: move,
    define_item_kind: { kind: 'plinth', parts: [{ at: [0, 0], width: 300, depth: 300, height: 900 }] },
    apply_batch: { calls: [{ tool: 'edit_item', args: move }, { tool: 'add_item', args: { kind: 'box', at: room } }] },
    propose_rule: { name: 'Free', type: 'keep_clear', at: room, width: 900, depth: 900 },
    explain_placement: { kind: 'box', at: item.at },
    create_checkpoint: { name: 'Now' },
    restore_checkpoint: { checkpoint: 'Start' },
    soft_delete: { entities: [item.id] },
    restore_trash: { entities: ['Crate'] },
    apply_template: { name: 'bungalow' },
    calibrate_underlay: { from: [0, 0], to: [1, 0], length: 9000 },
    check_against_source: { rooms: [{ room, area_m2: 10 }] },
    highlight: { entities: [item.id, wall.id] },
    leave_note: { text: 'Ask a builder', at: room },
    set_view: { mode: 'walk', at: room },
    place_supplier_product: { sku: 'BL-127', room: 'Annexe' },
  };
}

/** Each way in gives its `tools`, `call`, and `time`, which has a request approved at once. */
const WAYS = {
  async 'leeway call'(file, { tools }) {
    const { call, close, pid } = session('--yes', file);
    return { tools: tools.filter((tool) => tool !== 'get_plan_image'), call, time: (tool, args) => timed(call, tool, args), close, pid };
  },
  async 'leeway mcp'(file) {
    const transport = new StdioClientTransport({ command: leeway, args: ['mcp', file] });
    const agent = await connect(transport);
    const call = async (tool, args) => {
      const result = await agent.call(tool, args);
      return result.confirm ? agent.call(tool, { ...args, confirm: result.confirm }) : result;
    };
    return { tools: await agent.names(), call, time: (tool, args) => timed(call, tool, args), close: () => agent.close(), pid: transport.pid };
  },
  async WebMCP(file) {
    const studio = await app.open(null, { access: 'Trust' });
    await studio.page.evaluate(() => {
      const [bar, approve] = ['request', 'approve'].map((id) => document.getElementById(id));
      new MutationObserver(() => bar.hidden || approve.click()).observe(bar, { attributes: true, subtree: true });
    });
    await studio.page.locator('#chooser').setInputFiles(file);
    await studio.select('Fence');
    await studio.ok('set_aid', { margin: 49 });
    await studio.ok('place_supplier_product', { sku: 'BL-127', at: [-8000, 11_000] });
    await until(() => studio.lists('fix_violation'), 'all tools are listed');
    await studio.verdict();
    const close = () => (assert.deepEqual(studio.errors, []), studio.page.context().close());
    return { tools: (await studio.tools()).map(({ name }) => name), call: (tool, args) => studio.call(tool, args), time: (tool, args) => timedInPage(studio.page, tool, args), close, page: studio.page };
  },
};

/** Times one call, and leaves the plan as it was. */
async function once({ call, time }, tool, args) {
  const rev = async () => (await call('get_history', { limit: 1 })).rev;
  // An edit leaves no earlier answer to be used again, and gives the history's tools their work.
  const isNudged = ['check_plan', 'diff', 'undo', 'redo', 'restore_checkpoint'].includes(tool);
  if (isNudged) await time('edit_item', { item: 'Fern', rotation: (await rev()) % 360 });
  if (tool === 'redo') await time('undo', {});
  const before = await rev();
  const milliseconds = await time(tool, args);
  if (!isNudged && (await rev()) !== before) await time('undo', {});
  return milliseconds;
}

/** For each tool, the most processor time that one task took on the page's thread, from its call until the next. */
function longestTasks(trace) {
  const events = JSON.parse(trace).traceEvents;
  const calls = events.filter(({ name }) => name.startsWith('call ')).sort((a, b) => b.ts - a.ts);
  const longest = {};
  for (const { ts, dur, tdur = 0 } of events.filter(({ name, pid, tid }) => name === 'RunTask' && pid === calls[0].pid && tid === calls[0].tid)) {
    const tool = calls.find((call) => call.ts <= ts + dur)?.name.slice(5);
    if (tool) longest[tool] = Math.max(longest[tool] ?? 0, tdur / 1000);
  }
  return longest;
}

/** A search that finds nothing has still done its work. */
function unfound(tool, size, error) {
  if (!SEARCHES.includes(tool) || error.code !== 'DOES_NOT_FIT') throw new Error(`${tool} on ${size}: ${error.code}`, { cause: error });
  console.log(`${tool} found nothing on ${size}.`);
  return error.milliseconds;
}

// First those that need the selection or the checkpoint, and then the searches, while the page's worker is idle.
const order = (tool) => (/select|checkpoint/.test(tool) ? 0 : SEARCHES.includes(tool) ? 1 : 2);
const [app, times, memory, held] = [await start(), {}, {}, {}];
const ways = Object.entries(WAYS).filter(([name]) => name.includes(process.env.WAY ?? ''));
try {
  const blank = await WAYS['leeway mcp'](join(folder, 'blank.json'));
  await blank.close();
  for (const [place, [size, calls]] of [...sizes()].entries()) {
    const [original, isSurveyed] = [join(folder, `${size}.json`), size.startsWith('floor')];
    const [good, isBrief] = [prepare(calls, original), isSurveyed && !picked.length && !process.env.WHOLE];
    const isWanted = (tool) => (picked.length ? picked.includes(tool) : !isBrief || !LONGEST.includes(tool));
    for (const [name, open] of isBrief ? [ways[place % ways.length]] : ways) {
      const file = join(folder, `${size} by ${name}.json`);
      copyFileSync(original, file);
      const way = await open(file, blank);
      assert.deepEqual([...way.tools, ...picked].filter((tool) => !good[tool]), [], 'these tools need good arguments');
      await way.call('create_checkpoint', { name: 'Start' });
      const isTraced = way.page && size === FLAT;
      if (isTraced) await app.browser.startTracing(way.page, { categories: ['disabled-by-default-devtools.timeline', 'blink.user_timing'] });
      for (const tool of way.tools.filter(isWanted).sort((a, b) => order(a) - order(b))) {
        const time = () => once(way, tool, good[tool]).catch((error) => unfound(tool, size, error));
        ((times[name] ??= {})[tool] ??= {})[size] = await median(time, isSurveyed ? 1 : 5, 200);
      }
      if (isTraced) Object.assign(held, longestTasks(await app.browser.stopTracing()));
      if (way.pid) (memory[name] ??= {})[size] = peakMemory(way.pid);
      await way.close();
    }
  }
} finally {
  await app.close();
  remove();
  for (const [name, rows] of Object.entries(times)) printTable(`Milliseconds by ${name}, each edit saved`, summaries(rows));
  printTable('The binary’s peak memory, in MB', summaries(memory));
  printTable('The ten calls that hold the page’s thread longest on the flat', Object.fromEntries(Object.entries(held).sort((a, b) => b[1] - a[1]).slice(0, 10).map(([tool, time]) => [tool, { 'Processor ms': rounded(time) }])));
}
