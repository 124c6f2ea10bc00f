// Times each import and export through the binary, from its start to its exit. See docs/formats.md.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { callAll, temporaryFolder } from '../support/binary.mjs';
import { homeXml, sh3d } from '../support/files.mjs';
import { convert, needsPlans, plans, readWith } from '../support/formats.mjs';
import { sizes, summaries } from '../support/sizes.mjs';
import { median, printTable } from '../support/timing.mjs';

const { path: folder, remove } = temporaryFolder();

/** The median of five, or of as many as begin within a second. */
function milliseconds(...args) {
  return median(() => {
    const started = performance.now();
    convert(...args);
    return Math.round(performance.now() - started);
  }, 5, 1000);
}

const rows = {};
for (const [size, calls] of sizes()) {
  const [own, out] = [join(folder, `${size}.json`), (format) => join(folder, `out.${format}`)];
  writeFileSync(out('sh3d'), sh3d(homeXml(callAll([...calls, { tool: 'get_plan', args: { limit: 10_000 } }], own).at(-1))));
  // A report searches for repairs, which is long on a surveyed floor.
  const reports = size.startsWith('floor') && !process.env.WHOLE ? [] : [['html'], ['pdf', '--report']];
  for (const [format, ...flags] of [...reports, ...['svg', 'png', 'pdf', 'dxf', 'ifc', 'glb', 'gltf', 'csv', 'url', 'json'].map((each) => [each])]) {
    (rows[`Export ${format} ${flags}`] ??= {})[size] = await milliseconds(own, out(format), ...flags);
  }
  for (const format of ['dxf', 'ifc', 'sh3d', 'url', 'png', 'pdf']) (rows[`Import ${format}`] ??= {})[size] = await milliseconds(out(format), join(folder, 'back.json'));
}
printTable('Milliseconds', summaries(rows));

if (needsPlans.skip) {
  console.log(`Real files were skipped: ${needsPlans.skip}`);
} else {
  const files = ['ifc', 'dxf', 'sh3d'].flatMap((format) => readdirSync(join(plans, format)).filter((name) => name.endsWith(format) && !name.startsWith('legacy')).map((name) => `${format}/${name}`));
  const real = {};
  for (const file of files) {
    const leeway = await milliseconds(join(plans, file), join(folder, 'back.json'));
    const peer = file.endsWith('ifc') && Math.round(readWith('ifc_milliseconds', join(plans, file)));
    real[file] = { leeway, ...(peer && { IfcOpenShell: peer, ratio: Number((leeway / peer).toFixed(2)) }) };
  }
  printTable('Real files', real);
}
remove();
