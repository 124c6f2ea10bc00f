// Other people's files, through the binary.
import assert from 'node:assert/strict';
import { readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { callAll, run, scratchFolder, seeded } from '../support/binary.mjs';
import { group, line, outline, section } from '../support/files.mjs';
import { convert, imported, missed, needsPlans, plans, truth } from '../support/formats.mjs';

const shape = ({ walls, openings, rooms, items }) => ({ walls, openings, rooms, items });

function written(t, name, bytes) {
  const path = join(scratchFolder(t), name);
  writeFileSync(path, bytes);
  return path;
}

function refusal(path, ...flags) {
  const { status, stderr } = run(['check', path, ...flags]);
  assert.equal(status, 2, stderr);
  return stderr;
}

/** A room of 4 × 3 m with a door of 900 mm, on layers whose names say nothing. `size` is its unit in millimetres. */
function room({ size = 1, turn = 0, offset = 0, header = '', gap = 900, leaf = gap, more = '' } = {}) {
  const at = ([x, y]) => [(x * Math.cos(turn) - y * Math.sin(turn) + offset) / size, (x * Math.sin(turn) + y * Math.cos(turn) + offset) / size];
  const walls = [[1000, 0], [0, 0], [0, 3000], [4000, 3000], [4000, 0], [1000 + gap, 0], [1000 + gap, -200], [4200, -200], [4200, 3200], [-200, 3200], [-200, -200], [1000, -200]];
  const [[x, y], [left, up], degrees] = [at([1000, 0]), at([2000, 1500]), (turn * 180) / Math.PI];
  const door = line('L2', [x, y, ...at([1000, leaf])]) + group([0, 'ARC'], [8, 'L2'], [10, x], [20, y], [40, leaf / size], [50, degrees], [51, degrees + 90]);
  const name = group([0, 'TEXT'], [8, 'L3'], [10, left], [20, up], [40, 150 / size], [1, 'Küche']);
  return section('HEADER', header) + section('ENTITIES', outline('L1', walls.map(at)) + door + name + more) + group([0, 'EOF']);
}

test('nine in ten rooms of every real file are within 3% of their true area', needsPlans, () => {
  for (const [format, files] of Object.entries(truth).filter(([format]) => ['ifc', 'dxf', 'sh3d'].includes(format))) {
    for (const [name, { spaces, rooms }] of Object.entries(files)) {
      const areas = (spaces ?? rooms ?? []).map((room) => room.footprint_area ?? room.outline_area ?? room.area).filter((area) => area >= 2);
      if (!areas.length) continue;
      const plan = imported(join(plans, format, name));
      const lost = missed(areas, plan.rooms, 0.03);
      assert.ok(lost.length <= areas.length / 10, `${name} misses ${lost} of ${areas.length}`);
      assert.ok(plan.openings.some(({ entrance }) => entrance) || /none is the entrance/.test(plan.account), `${name} has an entrance, or says not`);
      assert.deepEqual(plan.openings.filter(({ kind, between }) => kind === 'door' && between[0] === between[1]), [], `${name}: each door leads somewhere`);
      assert.notEqual(plan.check.verdict, 'works', 'an import has been measured by nobody');
      assert.ok(plan.openings.filter(({ kind }) => kind === 'door').every(({ source }) => source === 'assumed'));
    }
  }
});

test('the unit comes from the geometry when the header lies, and flags overrule what was worked out', needsPlans, () => {
  const house = join(plans, 'dxf/us-house-inches.dxf');
  assert.match(imported(house).account, /is in inches, by the size of its doors\. Its header says millimetres/);
  assert.match(imported(house, '--unit', 'cm').account, /is in centimetres, by your choice/);
  assert.match(refusal(house, '--wall-layers', 'A-WAL'), /no layer "A-WAL".*The layers are/s);
});

test('the walls that are traced in a picture enclose the printed areas', needsPlans, () => {
  const { metres_per_px, printed_areas } = truth.raster['one-flat-solid-walls.png'];
  const { rooms } = imported(join(plans, 'raster/one-flat-solid-walls.png'), '--mm-per-pixel', `${1000 * metres_per_px}`);
  assert.deepEqual(missed(printed_areas.map(([, area]) => area).filter((area) => area >= 2), rooms, 0.05), []);
});

test('a drawing gives the same room and door in any unit, at any angle and far from the origin', (t) => {
  const random = seeded(7);
  for (const size of [1, 10, 1000, 25.4, 304.8, 1, 10, 1000]) {
    const drawn = { size, turn: random() * 2 * Math.PI, offset: random() * 2.6e9 };
    const { rooms, openings, walls } = imported(written(t, 'room.dxf', room(drawn)));
    assert.deepEqual(rooms.map(({ name, kind, area_m2 }) => [name, kind, area_m2.toFixed(1)]), [['Küche', 'kitchen', '12.0']], JSON.stringify(drawn));
    assert.ok(openings.length === 1 && openings[0].width <= 830 && openings[0].width >= 825, JSON.stringify([drawn, openings]));
    assert.ok(walls.every(({ from }) => Math.hypot(...from) < 8000));
  }
});

test('line ends, a byte-order mark, a code page and capitals change nothing', (t) => {
  const own = join(scratchFolder(t), 'room.ifc');
  run(['export', written(t, 'room.dxf', room()), own]);
  for (const [name, text] of [['ROOM.DXF', room()], ['ROOM.IFC', readFileSync(own, 'utf8')]]) {
    const clean = shape(imported(written(t, name.toLowerCase(), text)));
    assert.equal(clean.rooms[0].name, 'Küche');
    const western = name === 'ROOM.DXF' ? room({ header: group([9, '$ACADVER'], [1, 'AC1015'], [9, '$DWGCODEPAGE'], [3, 'ANSI_1252']) }) : text.replace('\\X2\\00FC\\X0\\', 'ü');
    const variants = [text.replaceAll('\n', '\r\n'), text.replaceAll('\n', '\r'), text.replaceAll('\n', '  \n'), `\ufeff${text}`, Buffer.from(`\ufeff${text}`, 'utf16le'), Buffer.from(western, 'latin1')];
    variants.forEach((bytes, index) => assert.deepEqual(shape(imported(written(t, name, bytes))), clean, `${name}, variant ${index}`));
  }
});

test('what cannot be read is refused, with what to do', (t) => {
  assert.match(refusal(written(t, 'plan.dxf', 'AC1032\0\0\0')), /DWG.*Save As, DXF/s);
  assert.match(refusal(written(t, 'plan.dxf', room().slice(0, 500))), /cut off/);
  const insert = group([0, 'INSERT'], [8, '0'], [2, 'A'], [10, 0], [20, 0]);
  const loop = section('BLOCKS', group([0, 'BLOCK'], [2, 'A']) + insert + group([0, 'ENDBLK'])) + section('ENTITIES', insert) + group([0, 'EOF']);
  assert.match(refusal(written(t, 'plan.dxf', loop)), /nested more than 32 deep/);
  const grid = Array.from({ length: 2000 }, (_, step) => line('WALL', [0, 100 * step, 2e5, 100 * step]) + line('WALL', [100 * step, 0, 100 * step, 2e5]));
  assert.match(refusal(written(t, 'plan.dxf', room({ more: grid.join('') }))), /cross more than 100000 times/);
  const huge = written(t, 'plan.ifc', '');
  truncateSync(huge, 201_000_000);
  assert.match(refusal(huge), /at most 200 MB/);
});

test('an old Sweet Home 3D file says what to do, and no real file is read when it is cut off', needsPlans, (t) => {
  assert.match(refusal(join(plans, 'sh3d/legacy-no-xml.sh3d')), /no Home\.xml.*save it again/s);
  for (const file of ['ifc/fzk-house-archicad-ifc4.ifc', 'dxf/pavilion-metres.dxf', 'sh3d/flat-round-wall.sh3d', 'raster/one-flat-solid-walls.png', 'raster/row-houses-scan.jpg']) {
    const bytes = readFileSync(join(plans, file));
    assert.match(refusal(written(t, file.split('/')[1], bytes.subarray(0, bytes.length * 0.7))), /cut off/, file);
  }
});

test('a door is no wider than its arc, and the glass beside it is a window', (t) => {
  const glazed = room({ leaf: 700, gap: 2000, more: [-70, -100, -130].map((y) => line('L2', [1700, y, 3000, y])).join('') });
  const widths = (text) => imported(written(t, 'room.dxf', text)).openings.map(({ kind, style, width }) => [kind, style, kind === 'door' ? width : width > 1100]);
  assert.deepEqual(widths(glazed), [['door', 'hinged', 700], ['window', undefined, true]]);
  assert.deepEqual(widths(room({ leaf: 700, gap: 850 })), [['door', 'hinged', 700]]);
});

test('a pier is solid, and a layer that is not read is named', (t) => {
  const more = outline('L1', [[2500, 1200], [3400, 1200], [3400, 2100], [2500, 2100]]) + line('NEW', [200, 2000, 1500, 2000]);
  const { rooms, account } = imported(written(t, 'room.dxf', room({ more })));
  assert.deepEqual(rooms.map(({ area_m2 }) => area_m2.toFixed(1)), ['11.2']);
  assert.match(account, /nothing on them is taken to be in the way: NEW/);
});

test('an IFC niche is no way through, and survey coordinates lose no name', (t) => {
  const [own, ifc] = ['plan.json', 'plan.ifc'].map(((folder) => (name) => join(folder, name))(scratchFolder(t)));
  callAll([{ tool: 'add_room', args: { at: [0, 0], width: 4000, depth: 3000, name: 'Den' } }, { tool: 'add_opening', args: { kind: 'archway', room: 'Den', side: 'south', width: 1000 } }], own);
  run(['export', own, ifc]);
  const foreign = readFileSync(ifc, 'utf8').replaceAll("'Leeway'", "'Other'");
  const far = imported(written(t, 'far.ifc', foreign.replace('IFCCARTESIANPOINT((0.000,0.000,0.0));\n#11', 'IFCCARTESIANPOINT((2600000000.,1200000000.,0.0));\n#11')));
  assert.deepEqual([far.rooms.map(({ name }) => name), far.openings.map(({ width }) => width)], [['Den'], [1000]]);
  const shallow = imported(written(t, 'niche.ifc', foreign.replace(/(POINT\(\(-?500\.000,)-\d+\.000/g, '$110.000')));
  assert.deepEqual(shallow.openings, []);
  assert.match(shallow.account, /Niches/);
});

/** The bungalow, which works, after some edits, and the path of that plan in another format. */
function bungalowAs(t, extension, ...edits) {
  const [plan, other] = ['plan.json', `plan.${extension}`].map((name) => join(scratchFolder(t), name));
  const results = callAll([['apply_template', { name: 'bungalow' }], ...edits].map(([tool, args]) => ({ tool, args })), plan);
  assert.ok(results.every(({ ok }) => ok), JSON.stringify(results));
  convert(plan, other);
  return other;
}

test('what stands in the way still does after a trip through DXF or IFC', (t) => {
  const verdict = (...how) => imported(bungalowAs(t, ...how)).check.verdict;
  assert.deepEqual([verdict('dxf'), verdict('ifc')], ['works', 'works']);
  assert.equal(verdict('dxf', ['add_item', { kind: 'pendant_lamp', at: [7000, 1900], width: 2000, depth: 800, elevation: 900 }]), 'fails');
  assert.equal(verdict('dxf', ['edit_level', { height: 2110 }]), 'fails');
  const annexe = [['add_room', { width: 6000, depth: 5000, at: [2000, 12250], kind: 'other' }], ['add_item', { kind: 'box', name: 'Platform', at: [2000, 12250], width: 5000, depth: 4000, height: 500 }]];
  assert.ok(imported(bungalowAs(t, 'ifc', ...annexe)).items.some(({ name }) => name === 'Platform'));
});

test('a trip through DXF or IFC makes a plan no surer than it was', (t) => {
  const [drawing, plan] = [bungalowAs(t, 'dxf'), join(scratchFolder(t), 'read.json')];
  const stair = outline('A-FLOR-STRS', [[6000, 1500], [8000, 1500], [8000, 2300], [6000, 2300]]);
  convert(written(t, 'stair.dxf', readFileSync(drawing, 'utf8').replace(/ENTITIES\r?\n/, (head) => head + stair)), plan);
  for (const format of ['dxf', 'ifc']) {
    convert(plan, `${plan}.${format}`);
    const { verdict, missing } = imported(`${plan}.${format}`).check;
    assert.deepEqual([verdict, missing.map(({ what }) => what)], ['incomplete', ['note']]);
    assert.doesNotMatch(readFileSync(`${plan}.${format}`, 'utf8'), /STRS/);
    const sources = (...edits) => [...new Set(imported(bungalowAs(t, format, ...edits)).walls.filter(({ kind }) => kind === 'wall').map(({ source }) => source))];
    assert.deepEqual([sources(), sources(['edit_wall', { wall: 'w1', source: 'traced' }])], [['imported'], ['traced']]);
  }
});

test('lines that an import did not read keep the verdict open until their note is deleted', (t) => {
  const [drawing, plan] = [bungalowAs(t, 'dxf'), join(scratchFolder(t), 'read.json')];
  const stair = outline('A-FLOR-STRS', [[6000, 1500], [8000, 1500], [8000, 2300], [6000, 2300]]);
  convert(written(t, 'stair.dxf', readFileSync(drawing, 'utf8').replace(/ENTITIES\r?\n/, (head) => head + stair)), plan);
  const check = { tool: 'check_plan', args: {} };
  const [open, , settled] = callAll([check, { tool: 'soft_delete', args: { entities: ['Left out of the import'] } }, check], plan);
  assert.deepEqual([open.verdict, open.missing.map(({ what }) => what), settled.verdict], ['incomplete', ['note'], 'works']);
  assert.match(open.missing[0].message, /A-FLOR-STRS/);
});

test('a room whose floor is lower in an IFC gets a step at its door', (t) => {
  const text = readFileSync(bungalowAs(t, 'ifc'), 'utf8');
  const record = (id) => text.match(new RegExp(`^${id}=(.*);`, 'm'))[1];
  const frame = record(text.match(/IFCSPACE\(.*'Bathroom'.*/)[0].match(/#\d+(?=,#\d+,)/)[0]).match(/#\d+/g).at(-1);
  const corner = record(frame).match(/#\d+/)[0];
  const lowered = `#900000=${record(corner).replace(/[^,]*$/, '-180.))')};\n${frame}=${record(frame).replace(corner, '#900000')}`;
  const { openings, check } = imported(written(t, 'sunk.ifc', text.replace(`\n${frame}=${record(frame)}`, `\n${lowered}`)));
  assert.deepEqual([openings.find(({ name }) => name === 'Bathroom door').step, check.verdict], [180, 'fails']);
});

test('a plan that an export would replace, and the history of one that is gone, are set aside', (t) => {
  const drawing = bungalowAs(t, 'dxf');
  const [plan, wall] = [join(scratchFolder(t), 'mine.json'), { tool: 'add_wall', args: { from: [0, 0], to: [900, 0] } }];
  callAll([wall], plan);
  const [mine, history] = [plan, `${plan}.history`].map((path) => readFileSync(path, 'utf8'));
  assert.match(convert(drawing, plan), /is now .*mine.json.1/);
  assert.deepEqual([`${plan}.1`, `${plan}.1.history`].map((path) => readFileSync(path, 'utf8')), [mine, history]);
  assert.equal(callAll([{ tool: 'undo', args: {} }], plan)[0].ok, false);

  rmSync(`${plan}.1`);
  callAll([{ tool: 'get_plan', args: {} }], `${plan}.1`);
  assert.equal(readFileSync(`${plan}.1.history`, 'utf8'), history);
  callAll([wall], `${plan}.1`);
  assert.equal(readFileSync(`${plan}.1.history.1`, 'utf8'), history);
});
