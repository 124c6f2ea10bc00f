// Measures how well the searches do, and how long they take. See docs/searches.md.
import { briefs, furnishFlat, homeFaults, repairFlat, seatHall } from '../support/searches.mjs';
import { start } from '../support/studio.mjs';
import { flatsFile, needsFlats, readLines } from '../support/surveyed.mjs';

const SEED = Number(process.env.SEED ?? 20270102);
const sum = (rows, field) => rows.reduce((total, row) => total + row[field], 0);

function times(rows) {
  const sorted = rows.map(({ milliseconds }) => Math.round(milliseconds)).sort((a, b) => a - b);
  return `median ${sorted[sorted.length >> 1]} ms, longest ${sorted.at(-1)} ms`;
}

async function each(inputs, work) {
  const rows = [];
  for (const input of inputs) rows.push(await work(input));
  return rows.flat();
}

const app = await start();
const studio = await app.open(null, { access: 'Trust' });
const homes = await each(briefs(100, SEED), async (brief) => {
  // A minute goes by, so that an agent's pace is no limit.
  await studio.page.evaluate(() => (Date.now = ((now) => () => now + 60_000)(Date.now())));
  if ((await studio.ok('get_plan')).walls.length) await studio.answered('Approve', 'clear_design');
  const started = performance.now();
  const { ok, message } = await studio.call('generate_layout', brief);
  const milliseconds = performance.now() - started;
  const faults = ok ? await homeFaults((tool, args) => studio.ok(tool, args), brief) : [message];
  if (faults.length) console.log(JSON.stringify(brief), faults[0]);
  return { isGood: +(!faults.length && milliseconds < 2000), milliseconds };
});
await app.close();
console.log(`generate_layout in the browser: ${sum(homes, 'isGood')} of 100 with no error and in under 2 s; ${times(homes)}`);

const halls = await each([1, 2, 3, 4, 5, 6], async (number) => {
  const { seats, findings, milliseconds, greedy } = await seatHall((SEED % 1000) + number);
  return { seats, ...(await greedy()), findings: findings.length, milliseconds: Math.round(milliseconds) };
});
console.table(halls);
console.log(`optimise_layout seats ${(sum(halls, 'seats') / sum(halls, 'greedy')).toFixed(2)} times what a greedy scan does; ${times(halls)}`);

if (needsFlats.skip) {
  console.log(`Repairs and furnishing were skipped: ${needsFlats.skip}`);
} else {
  const flats = readLines(flatsFile);
  const repairs = await each(flats, async (flat) => ({ name: flat.name, ...(await repairFlat(flat)) }));
  console.table(repairs, ['name', 'before', 'leastWork', 'best', 'introduced']);
  const helped = repairs.filter(({ before, best }) => best < before).length;
  console.log(`suggest_repairs: ${sum(repairs, 'before')} errors before, ${sum(repairs, 'leastWork')} after the least work and ${sum(repairs, 'best')} after the fullest option`);
  console.log(`It helps ${helped} of the ${repairs.filter(({ before }) => before).length} flats with errors, and introduces ${sum(repairs, 'introduced')}; ${times(repairs)}`);
  const rooms = await each(flats, furnishFlat);
  console.table(rooms.filter(({ isFurnished, errors }) => !isFurnished || errors.length), ['name', 'area', 'isFurnished', 'errors']);
  console.log(`furnish_room: ${sum(rooms, 'isFurnished')} of ${rooms.length} rooms, ${rooms.filter(({ errors }) => errors.length).length} with a new error of the pack; ${times(rooms)}`);
}
