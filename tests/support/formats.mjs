// Converts files with the binary, and has them read by programs that Leeway's authors did not write.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { callAll, root, run, temporaryFolder, testData } from './binary.mjs';

export const [plans, needsPlans] = testData('plans');
export const truth = needsPlans.skip ? {} : JSON.parse(readFileSync(join(plans, 'truth.json')));

export function convert(from, to, ...flags) {
  const { status, stderr } = run(['export', from, to, ...flags]);
  assert.equal(status, 0, stderr);
  return stderr;
}

/** What `get_plan` says of a file once it is imported, and the import's own account. */
export function imported(path, ...flags) {
  using folder = temporaryFolder();
  const file = join(folder.path, 'plan.json');
  const account = convert(path, file, ...flags);
  const [plan, check] = callAll([{ tool: 'get_plan', args: { limit: 10_000 } }, { tool: 'check_plan', args: { limit: 10_000 } }], file);
  return { ...plan, rooms: plan.rooms.filter(({ counted }) => counted !== false), account, check };
}

/** The true areas that no room comes within `share` of. Each room answers for one at most. */
export function missed(areas, rooms, share) {
  const left = rooms.map(({ area_m2 }) => area_m2).sort((a, b) => a - b);
  return areas.toSorted((a, b) => a - b).filter((area) => {
    const position = left.findIndex((found) => Math.abs(found / area - 1) <= share);
    return position < 0 || !left.splice(position, 1);
  });
}

/** Runs one function of readers.py. */
export const readWith = (reader, path) => JSON.parse(execFileSync(process.env.PYTHON, [join(root, 'tests/support/readers.py'), reader, path]));
