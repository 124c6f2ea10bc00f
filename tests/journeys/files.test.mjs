// Imports, exports and links, in the page.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { scratchFolder } from '../support/binary.mjs';
import { imported, missed, needsPlans, plans, truth } from '../support/formats.mjs';
import { start, until, violations } from '../support/studio.mjs';

const app = await start();
after(app.close);

const choose = ({ page }, files) => page.locator('#chooser').setInputFiles(files);
const shelf = ({ page }) => page.locator('#plan-list input').evaluateAll((fields) => fields.map(({ value }) => value));

async function download(studio, button, folder) {
  const [file] = await Promise.all([studio.page.waitForEvent('download'), studio.button(button)]);
  await file.saveAs(join(folder, file.suggestedFilename()));
  return join(folder, file.suggestedFilename());
}

test('each format opens as a new plan, as the binary reads it, and a drawing can be read again', needsPlans, async (t) => {
  const studio = await app.open(t, { access: 'Trust' });
  await studio.ok('add_item', { kind: 'box', at: [-2000, 0] });
  const files = ['ifc/fzk-house-archicad-ifc4.ifc', 'sh3d/flat-round-wall.sh3d', 'dxf/us-house-inches.dxf'];
  const names = files.map((file) => file.split(/[/.]/)[1]);
  for (const [index, file] of files.entries()) {
    await choose(studio, join(plans, file));
    await studio.isOpen(names[index]);
    await studio.page.getByRole('dialog').getByText('a lining of 35 mm').waitFor();
    assert.deepEqual((await studio.ok('get_plan')).openings, imported(join(plans, file)).openings);
  }
  assert.deepEqual(await violations(studio.page), []);
  assert.equal(await studio.page.getByLabel('Drawn in').inputValue(), 'in');
  await studio.page.getByLabel('Drawn in').selectOption('cm');
  await studio.button('Read it again');
  await studio.page.getByRole('dialog').getByText('by your choice').waitFor();
  assert.deepEqual(await shelf(studio), ['First plan', ...names]);
});

test('a file that cannot be read says why, and changes nothing', async (t) => {
  const studio = await app.open(t);
  const before = await studio.ok('get_plan');
  await studio.drop('home.dwg', '', Buffer.from('AC1032\0\0'));
  await studio.page.getByRole('alert').getByText(/home\.dwg was not opened.*Save As, DXF/).waitFor();
  assert.deepEqual(await studio.ok('get_plan'), before);
});

test('the walls of a picture are proposed, and drawn only once they are approved', needsPlans, async (t) => {
  const [studio, { size_px, metres_per_px, printed_areas }] = [await app.open(t, { access: 'Trust' }), truth.raster['one-flat-solid-walls.png']];
  await choose(studio, join(plans, 'raster/one-flat-solid-walls.png'));
  await studio.button('Find its walls');
  await studio.page.getByRole('alert').getByText('no scale yet').waitFor();
  await studio.ok('calibrate_underlay', { from: [0, 0], to: [1, 0], length: Math.round(size_px[0] * metres_per_px * 1000) });
  await studio.button('Find its walls');
  await studio.bar.waitFor();
  assert.deepEqual((await studio.ok('get_plan')).walls, []);
  await studio.button('Approve');
  const { rooms } = await studio.planWhere((plan) => plan.walls.length, 'the walls are drawn');
  assert.deepEqual(missed(printed_areas.map(([, area]) => area).filter((area) => area >= 2), rooms, 0.05), []);
});

test('a phone’s photo stands upright, and four corners straighten it', async (t) => {
  const studio = await app.open(t);
  const jpeg = Buffer.from(await studio.page.evaluate(() => Object.assign(document.createElement('canvas'), { width: 600, height: 400 }).toDataURL('image/jpeg').split(',')[1]), 'base64');
  const turned = Buffer.from('ffe10022' + '457869660000' + '4d4d002a00000008' + '0001' + '011200030000000100060000' + '00000000', 'hex');
  await studio.drop('photo.jpg', 'image/jpeg', Buffer.concat([jpeg.subarray(0, 2), turned, jpeg.subarray(2)]));
  assert.deepEqual((await studio.planWhere((plan) => plan.pictures.length, 'the photo is there')).pictures[0].pixels, [400, 600]);
  await studio.button('Straighten the picture…');
  const frame = await studio.page.locator('#photo').boundingBox();
  for (const [corner, x] of [['Bottom right corner', 0.9], ['Bottom left corner', 0.1]]) {
    await studio.page.getByLabel(corner).hover();
    await studio.page.mouse.down();
    await studio.page.mouse.move(frame.x + x * frame.width, frame.y + (0.1 + 320 / 600) * frame.height);
    await studio.page.mouse.up();
  }
  await studio.button('Straighten');
  const [width, height] = (await studio.planWhere((plan) => plan.pictures[0].pixels[0] !== 400, 'it is straightened')).pictures[0].pixels;
  assert.ok(Math.abs(width / height - 1) < 0.02, 'a square was marked');
});

test('the Export sheet saves each format, the report is accessible, and a PDF’s page can be traced', async (t) => {
  const [studio, folder] = [await app.open(t), scratchFolder(t)];
  await studio.button('Export');
  assert.deepEqual(await violations(studio.page), []);
  await studio.page.getByLabel('Client', { exact: true }).fill('<i>Client 7</i>');
  const [pdf, html] = [await download(studio, 'Report as PDF', folder), await download(studio, 'Report as a web page', folder)];
  assert.match(execFileSync('pdftotext', [pdf, '-'], { encoding: 'utf8' }), /<i>Client 7<\/i>/);
  for (const [button, start] of Object.entries({ PDF: '%PDF', SVG: '<svg', PNG: 'PNG', DXF: 'SECTION', IFC: 'ISO-10303', glTF: 'glTF', 'Schedule as CSV': 'table,' })) {
    assert.ok(readFileSync(await download(studio, button, folder), 'latin1').slice(0, 20).includes(start), button);
  }
  const report = await studio.page.context().newPage();
  await report.goto(`file://${html}`);
  await report.getByText('<i>Client 7</i>', { exact: true }).waitFor();
  assert.deepEqual(await violations(report), []);
  await choose(studio, pdf);
  await studio.page.getByLabel('Page', { exact: true }).fill('2');
  await studio.button('Read it again');
  await studio.page.getByRole('dialog').getByText('All but page 2').waitFor();
  assert.equal((await studio.ok('get_plan')).pictures.length, 1);
});

test('a link opens beside the reader’s own plan, once, and a broken one says so', async (t) => {
  const [writer, reader] = [await app.open(t, { access: 'Trust' }), await app.open(t, { access: 'Trust' })];
  await writer.ok('add_item', { kind: 'box', at: [-2000, 0], name: 'Theirs' });
  await writer.answered('Approve', 'set_aid', { name: 'Own chair' });
  await reader.ok('add_item', { kind: 'box', at: [-2000, 0], name: 'Mine' });
  await writer.button('Export');
  await writer.page.getByRole('checkbox', { name: 'The aid' }).check();
  await writer.button('Copy a link');
  const link = await until(() => writer.page.getByLabel('The link', { exact: true }).inputValue(), 'there is a link');
  await reader.page.goto(link.slice(0, -40));
  await reader.page.getByRole('alert').getByText('cut short').waitFor();
  await reader.page.goto(link);
  await reader.isOpen('Shared plan');
  await until(() => !reader.page.url().includes('#'), 'the address is plain');
  await reader.load();
  assert.equal((await reader.ok('get_plan')).items.at(-1).name, 'Theirs');
  assert.equal((await reader.ok('check_plan')).aid.name, 'Own chair');
  await reader.button('Plans');
  await reader.button('Open First plan');
  await reader.isOpen('First plan');
  assert.deepEqual([(await reader.ok('get_plan')).items.at(-1).name, await shelf(reader)], ['Mine', ['First plan', 'Shared plan']]);
  assert.doesNotMatch((await writer.ok('export_plan')).url, new RegExp(link.slice(-30)));
});
