// What the binary writes, as other programs and Leeway itself read it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import validator from 'gltf-validator';
import { callAll, root, scratchFolder } from '../support/binary.mjs';
import { convert, imported, missed, readWith } from '../support/formats.mjs';

const ODD = '=1+1 <b>Zoë’s</b> "den" & 100%%d';
const PLANS = {
  flat: [{ tool: 'apply_template', args: { name: 'flat' } }, { tool: 'edit_room', args: { room: 'Bedroom', name: ODD } }],
  bungalow: [{ tool: 'apply_template', args: { name: 'bungalow' } }],
  generated: [{ tool: 'generate_layout', args: { bedrooms: 3, seed: 5 } }],
  storeys: [],
};

/** One of those as a file, and a function that exports it and gives the new file's path. */
function made(t, name) {
  const folder = scratchFolder(t);
  const own = join(folder, 'plan.json');
  if (name === 'storeys') copyFileSync(join(root, 'tests/samples/format-1-with-storeys.json'), own);
  assert.ok(callAll([...PLANS[name], { tool: 'get_plan' }], own).every(({ ok }) => ok));
  return [own, (file, ...flags) => (convert(own, join(folder, file), ...flags), join(folder, file))];
}

const poppler = (tool, ...args) => execFileSync(tool, args, { encoding: 'utf8' });
const ways = (openings) => openings.map(({ name, kind, style, clear_width, entrance }) => [name, kind, style, clear_width, entrance]).sort();

for (const name of Object.keys(PLANS)) {
  test(`IfcOpenShell, ezdxf and the Khronos validator accept the ${name} plan, and it comes back in`, async (t) => {
    const [own, as] = made(t, name);
    const [plan, ifc, dxf] = [imported(own), as('plan.ifc'), as('plan.dxf')];
    const [model, drawing] = [readWith('ifc', ifc), readWith('dxf', dxf)];
    assert.deepEqual([model.schema, model.faults, model.hollow, model.storeys, drawing.faults], ['IFC4', [], [], plan.levels.length, []]);
    assert.deepEqual(model.doors, plan.openings.filter(({ kind }) => kind === 'door').map(({ width }) => width).sort((a, b) => a - b));
    for (const { name, area_m2 } of plan.rooms) assert.ok(model.spaces.some(([called, area]) => called === name && Math.abs(area - area_m2) < 0.02), name);
    assert.ok(drawing.layers.includes('A-WALL') && drawing.layers.includes('A-DOOR'));
    for (const file of [as('plan.glb'), as('plan.gltf')]) {
      const { issues, info } = await validator.validateBytes(readFileSync(file));
      assert.deepEqual(issues.messages.filter(({ severity }) => severity < 2), []);
      assert.ok(info.totalTriangleCount > 100);
    }
    for (const [file, isIn] of [[ifc, () => true], [dxf, ({ level }) => level === plan.rooms[0].level]]) {
      const [back, rooms] = [imported(file), plan.rooms.filter(isIn)];
      assert.deepEqual(back.rooms.map(({ name }) => name).sort(), rooms.map(({ name }) => name).sort(), file);
      assert.deepEqual(missed(rooms.map(({ area_m2 }) => area_m2), back.rooms, 0.005), [], file);
      assert.deepEqual(ways(back.openings), ways(plan.openings.filter(isIn)), file);
    }
  });
}

test('a drawing is at its stated scale in SVG, PNG and PDF', (t) => {
  const [, as] = made(t, 'flat');
  const pdf = as('plan.pdf', '--scale', '100');
  assert.match(poppler('pdfinfo', pdf), /\(A4\)/);
  assert.match(poppler('pdftotext', pdf, '-'), /1:100/);
  // The flat is 10.5 m wide, so at four pixels a millimetre its longest black line has 420.
  const grey = execFileSync('pdftoppm', ['-gray', '-r', '101.6', '-H', '700', pdf]).toString('latin1');
  const longest = Math.max(...grey.replace(/[^\x00-\x60]/g, ' ').split(/ +/).map((run) => run.length)); // eslint-disable-line no-control-regex
  assert.ok(Math.abs(longest - 420) <= 2, `${longest}`);
  assert.match(readFileSync(as('plan.svg', '--scale', '100'), 'utf8'), /width="297mm" height="210mm" viewBox="0 0 297 210".*scale\(0\.01\)/s);
  assert.equal(readFileSync(as('plan.png', '--scale', '100')).readUInt32BE(16), 297 * 8);
});

test('the report gives the verdict, each finding with its clause, repairs and what was not checked', (t) => {
  const [own, as] = made(t, 'flat');
  const [text, html] = [poppler('pdftotext', '-raw', as('report.pdf', '--report'), '-').replace(/\s+/g, ' '), readFileSync(as('report.html'), 'utf8')];
  const [{ clause, measured }] = imported(own).check.findings;
  for (const words of ['does not work for the aid', 'Daily tasks', clause, `${measured}`, 'Option 1', 'What was measured', 'What was not checked']) {
    assert.ok(text.includes(words) && html.includes(words), words);
  }
  assert.ok(text.includes('<b>Zoë’s</b>') && !html.includes('<b>'));
});

test('the schedule is net of openings, adds up the prices entered, and holds no formula', (t) => {
  const calls = [
    ['add_room', { at: [0, 0], width: 4000, depth: 3000, name: ODD, kind: 'bedroom' }],
    ['add_opening', { kind: 'door', room: ODD, side: 'south', width: 900, height: 2000 }],
    ['add_opening', { kind: 'window', room: ODD, side: 'north', width: 1000, height: 1200 }],
    ['set_price', { finish: 'skirting', price: 10, currency: 'EUR' }],
    ['get_plan', {}],
    ['get_schedule', {}],
  ];
  const own = join(scratchFolder(t), 'plan.json');
  const [{ levels }, { rooms, finishes, finishes_cost }] = callAll(calls.map(([tool, args]) => ({ tool, args })), '--yes', own).slice(-2);
  assert.deepEqual([rooms[0].floor_m2, rooms[0].skirting_m, rooms[0].walls_m2], [12, 13.1, (14 * levels[0].height - 3000) / 1000]);
  assert.deepEqual([finishes.find(({ finish }) => finish === 'skirting').cost, finishes_cost], [131, null]);
  convert(own, `${own}.csv`);
  assert.doesNotMatch(readFileSync(`${own}.csv`, 'utf8'), /[,;]"?=/);
  assert.match(readFileSync(`${own}.csv`, 'utf8'), /"'=1\+1/);
});

test('a link leaves out what is private, unless it is asked for', (t) => {
  const [own, as] = made(t, 'bungalow');
  callAll([{ tool: 'set_aid', args: { name: 'Own chair', width: 701 } }, { tool: 'leave_note', args: { text: 'Falls at night', at: [0, 0] } }], '--yes', own);
  const opened = (...flags) => (convert(as('link.url', ...flags), `${own}.back.json`), readFileSync(`${own}.back.json`, 'utf8'));
  assert.doesNotMatch(opened(), /Own chair|701,"|Falls/);
  assert.match(opened('--include', 'aid,notes'), /Own chair.*Falls|Falls.*Own chair/s);
  assert.deepEqual(imported(as('link.url')).walls, imported(own).walls);
  assert.equal(callAll([{ tool: 'export_plan', args: { include: ['aid'] } }], own)[0].code, 'FORBIDDEN');
});
