// Times the binary at each limit and just past it, with the making of the input. See docs/files.md.
import assert from 'node:assert/strict';
import { LIMITS } from '../support/limits.mjs';
import { printTable, rounded } from '../support/timing.mjs';

function milliseconds(work) {
  const started = performance.now();
  work();
  return rounded(performance.now() - started);
}

printTable('Milliseconds at each limit', Object.fromEntries(LIMITS.map(({ name, within, past, refusal, attempt }) => [
  name,
  { Within: within && milliseconds(() => assert.equal(attempt(within), undefined)), Past: milliseconds(() => assert.match(attempt(past), refusal)) },
])));
