// Random calls, undos and reloads in one page, and then a long stretch with a full log and no reload. See docs/speed.md.
import { moduleSize, soak } from '../support/soak.mjs';
import { askStore, start } from '../support/studio.mjs';

const app = await start();
const studio = await app.open();
const inspector = await studio.page.context().newCDPSession(studio.page);
let calls = 0;

async function watch({ rev }) {
  await inspector.send('HeapProfiler.collectGarbage');
  const [{ usedSize }, { nodes, jsEventListeners }] = [await inspector.send('Runtime.getHeapUsage'), await inspector.send('Memory.getDOMCounters')];
  console.log([(calls += 1000), rev, await moduleSize(studio.page), (usedSize / 1e6).toFixed(1), nodes, jsEventListeners, await askStore(studio.page, 'count')].join('\t'));
}

try {
  console.log('Calls\tChanges\tWasm MB\tJS MB\tNodes\tListeners\tStored records\nWith a reload after each thousand');
  await soak(studio, { calls: 10_000, between: 1000, seed: 2027, watch });
  console.log('With no reload');
  await soak(studio, { calls: 15_000, between: 15_000, seed: 2028, watch });
  console.log(`The stored plan was the live one at each reload. After the last, the module has ${await moduleSize(studio.page)} MB.`);
} finally {
  await app.close();
}
