// The plans that every call and every format is timed on, and the table that sums up their times.
import { readdirSync, readFileSync } from 'node:fs';
import { callAll, testData } from './binary.mjs';
import { floor } from './floor.mjs';
import { fitted } from './surveyed.mjs';
import { middle, rounded } from './timing.mjs';

const [folder, needsFloors] = testData('plans/vector/floors');
const batch = (calls) => [{ tool: 'apply_batch', args: { calls } }];
export const [FLAT, MEDIUM, LARGE] = ['Flat', '900 m²', '9,025 m²'];

/** A surveyed floor of flats, as the calls that build it. A few openings fit no wall, and are refused. */
function surveyed(name) {
  const build = JSON.parse(readFileSync(`${folder}/${name}.json`, 'utf8')).walls.map(({ kind, a, b, thickness }) => {
    const [from, to] = [a, b].map((point) => point.map((metres) => Math.round(metres * 1000)));
    return { tool: 'add_wall', args: { from, to, ...(kind === 'area_splitter' ? { kind: 'divider' } : { thickness: Math.round(thickness * 1000) }) } };
  });
  const { rooms } = callAll([...build, { tool: 'get_plan', args: { limit: 10_000 } }]).at(-1);
  return fitted({ name: `../floors/${name}`, build, expect: rooms.map(({ at }) => ({ tool: 'measure_room', args: { room: at } })) });
}

/** Each plan's name and calls. PLANS="Flat 900 floor" picks those whose names start so. */
export function* sizes() {
  if (needsFloors.skip) console.log(`The surveyed floors were skipped: ${needsFloors.skip}`);
  const floors = needsFloors.skip ? [] : readdirSync(folder).map((file) => file.replace('.json', ''));
  const made = { [FLAT]: [{ tool: 'apply_template', args: { name: 'flat' } }], [MEDIUM]: batch(floor(6)), [LARGE]: batch(floor(19)) };
  for (const name of [...Object.keys(made), ...floors]) {
    if ((process.env.PLANS ?? '').split(' ').some((start) => name.startsWith(start))) yield [name, made[name] ?? surveyed(name)];
  }
}

/** One row of a table, from a figure for each plan. */
function summary(figures) {
  const floors = Object.entries(figures).filter(([name]) => name.startsWith('floor')).map(([, figure]) => figure);
  const row = { [FLAT]: figures[FLAT], [MEDIUM]: figures[MEDIUM], [LARGE]: figures[LARGE], Ratio: figures[LARGE] / figures[MEDIUM], 'Floors: median': middle(floors), worst: Math.max(...floors) };
  return Object.fromEntries(Object.entries(row).filter(([, figure]) => Number.isFinite(figure)).map(([column, figure]) => [column, rounded(figure)]));
}

export const summaries = (rows) => Object.fromEntries(Object.entries(rows).map(([name, figures]) => [name, summary(figures)]));
