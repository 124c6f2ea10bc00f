// The limits that the docs state, each as a way to give the binary an input of any size.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { leeway, root, seeded, temporaryFolder } from './binary.mjs';
import { group, homeXml, line, outline, png, section, sh3d } from './files.mjs';

const [MOST_KILOBYTES, MOST_SECONDS] = [3_000_000, 120];
export const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Runs the binary among `files`, under a cap on its memory and its time. Running into either is a failure. */
function capped(args, input, files = {}) {
  using folder = temporaryFolder();
  const cwd = folder.path;
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(cwd, name), bytes);
  const { status, signal, stdout, stderr } = spawnSync('sh', ['-c', `ulimit -d ${MOST_KILOBYTES} && exec "$@"`, 'sh', leeway, ...args], { cwd, input, encoding: 'utf8', maxBuffer: 2 ** 28, timeout: MOST_SECONDS * 1000 });
  const written = args[0] === 'export' && status === 0 && readFileSync(join(cwd, args[2]), 'utf8');
  assert.ok([0, 2].includes(status), `it ended with ${signal ?? status}: ${stderr}`);
  return { refusal: status ? stderr : undefined, stdout, written };
}

/** The results of these lines, given to `leeway call`. */
export function answers(lines, files) {
  const { refusal, stdout } = capped(['call', '--yes', ...(files ? ['plan.json'] : [])], lines.map((each) => (each.tool ? JSON.stringify(each) : each)).join('\n'), files);
  assert.equal(refusal, undefined);
  return stdout.trim().split('\n').map((each) => JSON.parse(each));
}

// Each of these gives the words of the refusal, or nothing if all went well.
const called = (...lines) => answers(lines).filter(({ ok }) => !ok).map(({ code, message, next_step }) => `${code}: ${message} ${next_step}`)[0];
const call = (tool, args) => called({ tool, args });
const batch = (tool, all) => call('apply_batch', { calls: all.map((args) => ({ tool, args })) });
const opened = (bytes, ...flags) => capped(['export', 'in', 'out.json', ...flags], '', { in: bytes }).refusal;
const drawn = (entities, blocks = '') => opened(section('BLOCKS', blocks) + section('ENTITIES', ROOM + entities) + group([0, 'EOF']), '--unit', 'mm', '--wall-layers', 'WALL');

/** A plan's text, with a level and these entities. */
export function planOf(letter, entities) {
  const level = { name: 'Ground', elevation: 0, height: 2500 };
  return JSON.stringify({ format: 'leeway-plan', version: 1, rev: 0, last_id: 0, entities: { l0: { level }, ...Object.fromEntries(entities.map((entity, index) => [letter + (index + 1), entity])) } });
}

const sample = readFileSync(join(root, 'tests/samples/format-1.json'), 'latin1');
const spot = (index) => [(index % 250) * 1000, Math.floor(index / 250) * 1000];
const boxes = (count, name = (index) => `Box ${index}`) => many(count, (index) => ({ item: { name: name(index), level: 'l0', kind: 'box', at: spot(index), rotation: 0, width: 300, depth: 300, height: 300, elevation: 0 } }));
export const withPicture = (bytes) => planOf('p', [{ underlay: { name: 'Scan', level: 'l0', picture: `data:image/png;base64,${Buffer.concat([png(900, 900)], bytes).toString('base64')}`, pixels: [900, 900], at: [0, 0], width: 9000, calibrated: true } }]);
const bought = ({ sku = 'S1', name = 'Stool', ...size }) => ((product) => opened(planOf('i', [{ item: { ...boxes(1)[0].item, ...size, product } }])))({ sku, name, width: 300, depth: 300, height: 300, price: 40, currency: 'EUR', ...size });
const wall = (more) => call('add_wall', { from: [0, 0], to: [4000, 0], ...more });
const rules = (count, adopted, demand) => opened(planOf('k', many(count, (index) => ({ rule: { name: `Rule ${index}`, level: 'l0', demand, adopted, enforced: true, by: 'agent', made_at: 0, why: '' } }))));
const [AT_MOST, ROUTE] = [{ at_most: { kinds: [], count: 9, room: null } }, { keep_route: { from: [0, 0], to: [3000, 0], width: 900 } }];
const square = (low, high) => [[low, low], [high, low], [high, high], [low, high]];
const ROOM = outline('WALL', square(-5000, -1000)) + outline('WALL', square(-5200, -800));
const HOME = { walls: square(0, 4000).map((from, index, all) => ({ from, to: all[(index + 1) % 4], thickness: 100 })) };
const insert = (name) => group([0, 'INSERT'], [8, '0'], [2, name], [10, 0], [20, 0]);
const block = (name, body) => group([0, 'BLOCK'], [2, name]) + body + group([0, 'ENDBLK']);
const link = (text) => `http://localhost/#plan=${deflateSync(text).toString('base64url')}`;

function ifc(records, bytes = 0) {
  const [head, tail] = capped(['export', 'in', 'out.ifc'], '', { in: sample }).written.split(/(?=ENDSEC;\s*END-ISO)/);
  const more = many(Math.max(0, records - head.match(/^#\d+=/gm).length), (index) => `#${1e6 + index}=IFCDIRECTION((1.,0.));\n`).join('');
  return opened((head + more).padEnd(bytes - tail.length) + tail);
}

/** Names that hardly pack, so that a link grows by about 100 bytes for each box. */
function linked(count) {
  const random = seeded(1);
  return capped(['export', 'in', 'out.url'], '', { in: planOf('i', boxes(count, () => String.fromCharCode(...many(120, () => 97 + random() * 26)))) }).refusal;
}

/** For each: a size that works if one is known, one that is refused, the refusal, and the attempt. Working with a `slow` one is left to the benchmark. */
export const LIMITS = Object.entries({
  'bytes of a plan file': [50e6, 50e6 + 1, /at most 50 MB/, (bytes) => opened(sample.padEnd(bytes))],
  'bytes of a line': [50e6, 50e6 + 1, /TOO_LARGE.*over 50 MB/, (bytes) => called('{"tool": "get_plan"}'.padEnd(bytes))],
  'nesting of JSON': [127, 129, /recursion limit/, (depth) => called(`{"tool": "get_plan", "args": {"limit": ${'['.repeat(depth - 2) + ']'.repeat(depth - 2)}, "limit": 1}}`)],
  'bytes of a stored picture': [11_999_000, 12_000_001, /over 12 MB/, (bytes) => opened(withPicture(bytes))],
  entities: [50_000, 50_001, /at most 50000 entities/, (count) => opened(planOf('i', boxes(count - 1)))],
  'steps of a batch': [10_000, 10_001, /TOO_LARGE.*10,?000/, (count) => batch('add_item', many(count, (index) => ({ kind: 'box', at: spot(index) })))],
  'entries of a list': [10_000, 10_001, /TOO_LARGE.*10,?000/, (count) => called({ tool: 'add_item', args: { kind: 'box', at: [0, 0] } }, { tool: 'soft_delete', args: { entities: many(count, () => 'Box') } })],
  levels: [100, 101, /100 levels/, (count) => batch('add_level', many(count - 1, () => ({})))],
  'span of a level': [300_000, 302_000, /TOO_LARGE.*at most 300 m/, (span) => batch('add_wall', [0, span].map((x) => ({ from: [x, 0], to: [x, 1000] })))],
  'distance from the origin': [1e9, 1e9 + 1, /TOO_LARGE.*1000 km/, (x) => wall({ from: [x - 1000, 0], to: [x, 0] })],
  'curved walls': [200, 201, /TOO_LARGE.*200 curved walls/, (count) => batch('add_wall', many(count, (index) => ({ from: [0, index * 1000], to: [4000, index * 1000], bulge: 300 })))],
  'corners of a room': [100, 101, /at most 100/, (count) => call('add_room', { corners: many(count, (index) => [Math.cos, Math.sin].map((part) => Math.round(9000 * part((2 * Math.PI * index) / count)))) })],
  'shortest wall': [50, 49, /length.*from 50 to/, (length) => wall({ to: [length, 0] })],
  'longest wall': [200_000, 200_001, /length.*to 200000 mm/, (length) => wall({ to: [length, 0] })],
  'thinnest wall': [10, 9, /thickness.*from 10 to/, (thickness) => wall({ thickness })],
  'thickest wall': [1000, 1001, /thickness.*to 1000 mm/, (thickness) => wall({ thickness })],
  'bulge of a wall': [2000, 2001, /bulge.*to 2000 mm/, (bulge) => wall({ bulge })],
  'openings in a wall': [500, 501, /TOO_LARGE.*500 openings/, (count) => call('apply_batch', { calls: [{ tool: 'add_wall', args: { from: [0, 0], to: [200_000, 0] } }, ...many(count, (index) => ({ tool: 'add_opening', args: { kind: 'window', at: [500 + index * 390, 0], width: 300 } }))] })],
  // 104 walls each way make 10,816 pairs, and may make 10,832.
  'walls that cross each way': [104, 105, /TOO_LARGE.*cross or overlap more than 10840/, (count) => batch('add_wall', many(count, (index) => 1000 + index * 2000).flatMap((at) => [{ from: [at / 2, 0], to: [at / 2, 110_000] }, { from: [0, at / 2], to: [110_000, at / 2] }]))],
  'letters of a name': [120, 121, /120 characters/, (count) => wall({ name: '🦽'.repeat(count) })],
  'lines of a name': [1, 2, /on one line/, (count) => wall({ name: many(count, () => 'Wall').join('\n') })],
  'narrowest aid': [200, 199, /width.*from 200 to/, (width) => call('set_aid', { width })],
  'widest aid': [3000, 3001, /width.*to 3000 mm/, (width) => call('set_aid', { width })],
  'shortest aid': [200, 199, /length.*from 200 to/, (length) => call('set_aid', { length, pivot: 100 })],
  'longest aid': [4000, 4001, /length.*to 4000 mm/, (length) => call('set_aid', { length })],
  'margin of an aid': [300, 301, /margin.*to 300 mm/, (margin) => call('set_aid', { margin })],
  'adopted rules': [100, 101, /at most 100 rules/, (count) => rules(count, true, AT_MOST)],
  'proposed rules': [100, 101, /at most 100 rules/, (count) => rules(count, false, AT_MOST)],
  'adopted rules about routes': [10, 11, /10 of them about routes/, (count) => rules(count, true, ROUTE)],
  'proposed rules about routes': [10, 11, /10 of them about routes/, (count) => rules(count, false, ROUTE)],
  'parts of a kind': [24, 25, /24 parts/, (count) => call('define_item_kind', { kind: 'plinth', parts: many(count, (index) => ({ at: [index * 100, 0], width: 100, depth: 100, height: 100 })) })],
  'letters of a SKU': [64, 65, /sku must be 1 to 64/, (count) => bought({ sku: 'S'.repeat(count) })],
  'letters of a product’s name': [100, 101, /name must be 1 to 100/, (count) => bought({ name: 'é'.repeat(count) })],
  'narrowest product': [10, 9, /width must be from 10/, (width) => bought({ width })],
  'tallest product': [20_000, 20_001, /height must be.*to 20000/, (height) => bought({ height })],
  'bytes of an imported file': [200e6, 200e6 + 1, /at most 200 MB/, (bytes) => ifc(0, bytes)],
  'bytes of a Home.xml': [50e6, 50e6 + 1, /more than 50 MB/, (bytes) => opened(sh3d(homeXml(HOME).padEnd(bytes)))],
  'records of an IFC file': [5e6, 5e6 + 1, /5 million records/, ifc, 'slow'],
  'records of a Home.xml': [4_999_000, 5_000_001, /5 million parts/, (count) => opened(sh3d(homeXml(HOME, '<a/>'.repeat(count)))), 'slow'],
  'thousands of lines, with blocks drawn out': [4900, 5001, /5 million lines/, (count) => drawn(insert('B').repeat(count), block('B', many(1000, (index) => line('NOTES', [index, 0, index, 900])).join(''))), 'slow'],
  'lines on wall layers': [100_000, 100_001, /more than 100000 lines/, (count) => drawn(many(count - 8, (index) => ((x, y) => line('WALL', [x, y, x + 100, y]))((index % 400) * 700, Math.floor(index / 400) * 1100)).join(''))],
  'wall lines that cross each way': [316, 317, /cross more than 100000 times/, (count) => drawn(many(count, (index) => 900 * (index + 1)).map((at) => line('WALL', [0, at, 290_000, at]) + line('WALL', [at, 0, at, 290_000])).join('')), 'slow'],
  'nesting of blocks': [32, 33, /nested more than 32 deep/, (depth) => drawn(insert('B1'), many(depth, (index) => block(`B${index + 1}`, index + 1 < depth ? insert(`B${index + 2}`) : line('NOTES', [0, 0, 9, 9]))).join(''))],
  'nesting of groups': [31, 33, /nested more than 32 deep/, (depth) => opened(sh3d(homeXml(HOME, '<furnitureGroup>'.repeat(depth) + '</furnitureGroup>'.repeat(depth))))],
  'rows of a picture 12,000 wide': [10_000, 10_001, /at most 120 million/, (rows) => opened(png(12_000, rows))],
  'boxes in a link': [12_000, 13_000, /too large for a link/, linked],
  'bytes that a link unpacks to': [50e6, 50e6 + 1, /more than 50 MB/, (bytes) => opened(link(sample.padEnd(bytes)))],
}).map(([name, [within, past, refusal, attempt, slow]]) => ({ name, within, past, refusal, attempt, slow }));
