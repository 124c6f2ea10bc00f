// Rooms are found from walls alone, wherever a plan lies and in whatever order it was drawn.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { callAll, seeded, testData } from '../support/binary.mjs';
import { flatsFile as flats, needsFlats, readLines as read, withOpenings } from '../support/surveyed.mjs';

const [measured, needsMeasured] = testData('cases/measure.jsonl');

/** The case turned, moved and with its steps shuffled. */
function disturbed({ name, build, expect }, random) {
  const [angle, east, north] = [random() * 2 * Math.PI, (random() - 0.5) * 2e6, (random() - 0.5) * 2e6];
  const place = ([x, y]) => [x * Math.cos(angle) - y * Math.sin(angle) + east, x * Math.sin(angle) + y * Math.cos(angle) + north].map(Math.round);
  const move = (call) => ({ ...call, args: Object.fromEntries(Object.entries(call.args).map(([key, value]) => [key, Array.isArray(value) ? place(value) : value])) });
  const shuffled = build.map((call) => [random(), move(call)]).sort((a, b) => a[0] - b[0]).map(([, call]) => call);
  return { name: `${name} at ${angle.toFixed(3)}`, build: shuffled, expect: expect.map(move) };
}

function faults({ name, build, expect }) {
  const [built, ...answers] = callAll([{ tool: 'apply_batch', args: { calls: build } }, ...expect.map(({ tool, args }) => ({ tool, args }))]);
  assert.equal(built.ok, true, built.message);
  const wrong = ({ field, value, within }, index) => (Math.abs(answers[index][field] - value) <= within ? [] : [`${name}: ${field} is ${answers[index][field]}, not ${value}`]);
  return expect.flatMap(wrong);
}

test('the rooms of 45 surveyed flats have their true areas', needsFlats, () => {
  assert.equal(read(flats).length, 45);
  assert.deepEqual(read(flats).flatMap(faults), []);
});

test('so do the same flats turned, moved and shuffled', needsFlats, () => {
  const random = seeded(Number(process.env.SEED ?? 20270102));
  assert.deepEqual(read(flats).flatMap((flat) => Array.from({ length: 8 }, () => disturbed(flat, random))).flatMap(faults), []);
});

test('areas, turning circles and route widths of skewed, furnished rooms are exact', needsMeasured, () => {
  assert.deepEqual(read(measured).filter(({ kind }) => kind === 'exact').flatMap(faults), []);
});

test('moving a surveyed flat and drawing it in another order changes no width, task or verdict', needsFlats, () => {
  const random = seeded(Number(process.env.SEED ?? 20270102));
  const gist = (stages) => {
    const { verdict, findings, tasks } = callAll([...stages.flat(), { tool: 'check_plan' }]).at(-1);
    const widths = findings.filter(({ clause }) => clause).map(({ rule, measured }) => `${rule} ${measured}`);
    return { verdict, widths: widths.sort(), tasks: tasks.map(({ task, status }) => `${task} ${status}`).sort() };
  };
  for (const flat of read(flats).filter((_, index) => process.env.ALL_FLATS || index % 3 === 0)) {
    const [stages, shift] = [withOpenings(flat), [random(), random()].map((share) => Math.round((share - 0.5) * 2e6))];
    const move = ({ tool, args }) => ({ tool, args: Object.fromEntries(Object.entries(args).map(([key, value]) => [key, Array.isArray(value) ? value.map((each, axis) => each + shift[axis]) : value])) });
    const shuffled = (calls) => calls.map((call) => [random(), move(call)]).sort((a, b) => a[0] - b[0]).map(([, call]) => call);
    assert.deepEqual(gist(stages.map(shuffled)), gist(stages), flat.name);
  }
});
