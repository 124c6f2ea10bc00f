// Times each import and export through the binary, from its start to its exit. See docs/formats.md.
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { callAll } from '../support/binary.mjs';
import { floor } from '../support/floor.mjs';
import { convert, needsPlans, plans, readWith } from '../support/formats.mjs';

const folder = mkdtempSync(join(tmpdir(), 'leeway-'));

/** The median of five, or of as many as go into five seconds. */
function milliseconds(...args) {
  const times = [];
  for (const end = performance.now() + 5000; times.length < 5 && performance.now() < end; ) {
    const started = performance.now();
    convert(...args);
    times.push(Math.round(performance.now() - started));
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}

const rows = {};
const sizes = { 'The flat': { tool: 'apply_template', args: { name: 'flat' } }, '900 m²': { tool: 'apply_batch', args: { calls: floor(6) } }, '10,000 m²': { tool: 'apply_batch', args: { calls: floor(20) } } };
for (const [size, call] of Object.entries(sizes)) {
  const own = join(folder, `${size}.json`);
  callAll([call], own);
  for (const [format, ...flags] of [['svg'], ['png'], ['pdf'], ['dxf'], ['ifc'], ['glb'], ['csv'], ['url'], ['pdf', '--report']]) {
    (rows[`Export ${format} ${flags}`] ??= {})[size] = milliseconds(own, join(folder, `out.${format}`), ...flags);
  }
  for (const format of ['dxf', 'ifc', 'url']) (rows[`Import ${format}`] ??= {})[size] = milliseconds(join(folder, `out.${format}`), join(folder, 'back.json'));
}
console.table(rows);

if (needsPlans.skip) {
  console.log(`Real files were skipped: ${needsPlans.skip}`);
} else {
  const files = ['ifc', 'dxf', 'sh3d'].flatMap((format) => readdirSync(join(plans, format)).filter((name) => name.endsWith(format) && !name.startsWith('legacy')).map((name) => `${format}/${name}`));
  console.table(files.map((file) => {
    const leeway = milliseconds(join(plans, file), join(folder, 'back.json'));
    const peer = file.endsWith('ifc') && Math.round(readWith('ifc_milliseconds', join(plans, file)));
    return { file, leeway, ...(peer && { IfcOpenShell: peer, ratio: Number((leeway / peer).toFixed(2)) }) };
  }));
}
rmSync(folder, { recursive: true });
