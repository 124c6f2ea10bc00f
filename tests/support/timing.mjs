// What the benchmarks time with. Times are in milliseconds.
import { readFileSync } from 'node:fs';

export const middle = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
export const rounded = (number) => Number(number.toPrecision(2));

/** The median of `runs`, or of as many as begin within `budget`. */
export async function median(work, runs = 11, budget = Infinity) {
  const [times, end] = [[], performance.now() + budget];
  do times.push(await work());
  while (times.length < runs && performance.now() < end);
  return middle(times);
}

/** A browser compiles a function fully only once it has been busy, so the first calls are slower. */
export async function warmed(work) {
  for (let [run, spent] = [0, 0]; run < 100 && spent < 1000; run++) spent += await work();
  return median(work);
}

/** A refusal is thrown, with its code and its time. */
function succeeded({ ok, code, message }, milliseconds) {
  if (!ok) throw Object.assign(new Error(message), { code, milliseconds });
  return milliseconds;
}

export async function timed(call, tool, args) {
  const started = performance.now();
  return succeeded(await call(tool, args), performance.now() - started);
}

/** Timed inside the page, so that the driver's own round trip is left out. */
export async function timedInPage(page, name, args) {
  const answer = await page.evaluate(async ([name, args]) => {
    const tool = (await document.modelContext.getTools()).find((tool) => tool.name === name);
    if (!tool) throw new Error(`${name} is not offered.`);
    // A minute goes by, so that an agent's pace is no limit.
    Date.now = ((now) => () => now + 60_000)(Date.now());
    const started = performance.mark(`call ${name}`).startTime;
    const { ok, code, message } = JSON.parse(await document.modelContext.executeTool(tool, args));
    return [{ ok, code, message }, performance.now() - started];
  }, [name, args]);
  return succeeded(...answer);
}

/** The most memory that a running process has held, in MB. Linux tells it. */
export const peakMemory = (pid) => Math.round(readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)[1] / 1000);

/** Prints rows of figures under their names, in less room than console.table takes. */
export function printTable(title, rows) {
  const columns = [...new Set(Object.values(rows).flatMap(Object.keys))];
  const lines = [['', ...columns], ...Object.entries(rows).map(([name, row]) => [name, ...columns.map((column) => `${row[column] ?? ''}`)])];
  const widths = lines[0].map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  console.log(`\n${title}`);
  for (const [name, ...cells] of lines) console.log([name.padEnd(widths[0]), ...cells.map((cell, column) => cell.padStart(widths[column + 1]))].join('  '));
}
