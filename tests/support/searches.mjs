// Tries the searches on many inputs, and says what came of each. The journeys take a few, and the benchmark all.
import { seeded, session } from './binary.mjs';
import { contains, fitted } from './surveyed.mjs';

const errorsOf = async (call, pack) => (await call('check_plan', { pack, limit: 1000 })).findings.filter(({ severity }) => severity === 'error');
const same = (a, b) => a.rule === b.rule && String(a.entities) === String(b.entities) && a.room === b.room;

async function timed(work) {
  const started = performance.now();
  return [await work(), performance.now() - started];
}

async function withPlan(calls, work) {
  const binary = session('--yes');
  for (const { tool, args } of calls) await binary.call(tool, args);
  return work(binary.call).finally(binary.close);
}

/**
 * One to four bedrooms; half for a wheelchair; half with a given size. That is 50 m² and 17 more for each bedroom, a
 * tenth more for a wheelchair, times 1 to 1.4, and from square to 1.7 times as long as wide, either way round.
 */
export function briefs(count, seed) {
  const random = seeded(seed);
  return Array.from({ length: count }, () => {
    const [bedrooms, wheelchair, isSized, ease, stretch, isTurned] = [1 + Math.floor(random() * 4), random() < 0.5, random() < 0.5, 1 + 0.4 * random(), 1 + 0.7 * random(), random() < 0.5];
    const area = (50 + 17 * bedrooms) * (wheelchair ? 1.1 : 1) * ease;
    const sides = [area * stretch, area / stretch].map((square) => Math.round(Math.sqrt(square) * 10) * 100);
    return { bedrooms, wheelchair, seed: Math.floor(random() * 1e6), ...(isSized && { width: sides[+isTurned], depth: sides[+!isTurned] }) };
  });
}

/** What is wrong with the home that a brief has just been given, if anything is. */
export async function homeFaults(call, brief) {
  const [{ rooms, openings, walls }, faults] = [await call('get_plan', { limit: 1000 }), (await errorsOf(call)).map(({ message }) => message)];
  const beside = (name, kinds) => openings.filter(({ kind, between }) => kinds.includes(kind) && between.includes(name));
  const bedrooms = rooms.filter(({ kind }) => kind === 'bedroom');
  if (bedrooms.length !== brief.bedrooms || !openings.some(({ entrance }) => entrance)) faults.push('bedrooms or entrance');
  for (const { name } of rooms.filter(({ kind }) => ['living', 'bedroom'].includes(kind))) if (!beside(name, ['window']).length) faults.push(`${name} has no window`);
  for (const { name } of bedrooms) {
    if (!beside(name, ['door']).every(({ between }) => between.includes('Hall'))) faults.push(`${name} is not off the hall`);
    if (brief.wheelchair && (await call('measure_room', { room: name })).turning_mm < 1500) faults.push(`${name} has no turning circle`);
  }
  for (const [axis, size] of [brief.width, brief.depth].entries()) {
    const faces = walls.filter(({ thickness }) => thickness > 100).flatMap(({ from, thickness }) => [from[axis] - thickness / 2, from[axis] + thickness / 2]);
    if (size && Math.max(...faces) - Math.min(...faces) !== size) faults.push('the outer size');
  }
  return faults;
}

export function repairFlat(flat) {
  return withPlan(fitted(flat), async (call) => {
    const before = await errorsOf(call);
    const [{ options = [] }, milliseconds] = await timed(() => call('suggest_repairs', { for: 'pack' }));
    const outcomes = [];
    for (const { calls } of options) {
      const { ok } = await call('apply_batch', { calls });
      const after = await errorsOf(call);
      outcomes.push({ left: after.length, introduced: ok ? after.filter((error) => !before.some((old) => same(old, error))).length : Infinity });
      await call('undo');
    }
    const left = outcomes.map((outcome) => outcome.left);
    return { before: before.length, leastWork: left[0] ?? before.length, best: Math.min(before.length, ...left), introduced: outcomes.reduce((sum, { introduced }) => sum + introduced, 0), milliseconds };
  });
}

function corners({ at, width, depth, rotation }) {
  const [cos, sin] = [Math.cos, Math.sin].map((each) => each((rotation * Math.PI) / 180));
  return [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([x, y]) => [at[0] + (x * width * cos - y * depth * sin) / 2, at[1] + (x * width * sin + y * depth * cos) / 2]);
}

/** Whether something taller than a window's sill stands within 300 mm of it. */
function blocksAWindow(item, { openings, walls }) {
  return openings.filter(({ kind, sill }) => kind === 'window' && item.height > sill).some(({ at, width, wall }) => {
    const { from, to, thickness } = walls.find(({ id }) => id === wall);
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
    const places = [-0.45, -0.2, 0, 0.2, 0.45].flatMap((share) => [100, 300, -100, -300].map((out) => [share * width, out + (Math.sign(out) * thickness) / 2]));
    return places.some(([x, y]) => contains(corners(item), [at[0] + x * Math.cos(angle) - y * Math.sin(angle), at[1] + x * Math.sin(angle) + y * Math.cos(angle)]));
  });
}

export function furnishFlat(flat) {
  return withPlan(fitted(flat), async (call) => {
    const outcomes = [];
    for (const room of (await call('get_plan', { limit: 1000 })).rooms.filter(({ kind }) => ['living', 'bedroom'].includes(kind))) {
      const [{ created = [], issues, message }, milliseconds] = await timed(() => call('furnish_room', { room: room.id }));
      const plan = await call('get_plan', { limit: 1000 });
      const items = plan.items.filter(({ id }) => created.includes(id));
      const has = (pattern) => items.some(({ kind }) => pattern.test(kind));
      const errors = issues?.introduced.filter(({ severity }) => severity === 'error') ?? [];
      const isWhole = room.kind === 'bedroom' ? has(/_bed$/) && has(/wardrobe/) : has(/sofa|loveseat/) && has(/table/);
      const isSound = errors.every(({ clause }) => clause) && !items.some((item) => blocksAWindow(item, plan));
      outcomes.push({ name: `${flat.name} ${room.name}`, area: room.area_m2, isFurnished: isWhole && isSound, errors: errors.map(({ rule }) => rule), message, milliseconds });
    }
    return outcomes;
  });
}

/** A hall of about 15 to 26 m a side with two corners cut off or notched, a stage, three exits and some columns. */
export function irregularHall(seed) {
  const random = seeded(seed * 7919 + 1);
  const between = (low, high) => Math.round((low + random() * (high - low)) / 100) * 100;
  const [width, depth] = [between(17_000, 26_000), between(15_000, 22_000)];
  const cut = (x, way) => {
    const [across, up] = [between(2000, 5500), between(2000, 6000)];
    return [[x, up], ...(random() < 0.5 ? [[x + way * across, up]] : []), [x + way * across, 0]];
  };
  const outline = [...cut(0, 1), ...cut(width, -1).reverse(), [width, depth], [0, depth]];
  const door = (at, entrance) => ({ tool: 'add_opening', args: { kind: 'door', style: 'double', at, width: 1900, entrance, step: 0, opens_into: 'outside' } });
  const calls = [
    { tool: 'set_pack', args: { pack: 'assembly' } },
    { tool: 'add_room', args: { kind: 'assembly', corners: outline } },
    door([width / 2, -50], true),
    door([-50, between(8000, depth - 2000)], false),
    door([width + 50, between(8000, depth - 2000)], false),
    { tool: 'add_item', args: { kind: 'stage', at: [width / 2, depth - 1500], width: 6000, depth: 3000 } },
    ...[0, 1].map(() => ({ tool: 'add_item', args: { kind: 'column', at: [between(4000, width - 4000), between(6500, depth - 6000)] } })),
  ];
  return { calls, width, depth, outline };
}

/** Goes over the floor row by row, and keeps each round table that brings no finding. Wheelchair places are let off. */
async function greedySeats(call, { width, depth, outline }) {
  const taken = [];
  for (let y = depth - 1250; y >= 1250; y -= 250) {
    for (let x = 1250; x <= width - 1250; x += 250) {
      if (!contains(outline, [x, y]) || taken.some(([east, north]) => Math.hypot(east - x, north - y) < 2500)) continue;
      const chair = (degrees) => ({ kind: 'chair', at: [x + 1000 * Math.cos((degrees * Math.PI) / 180), y + 1000 * Math.sin((degrees * Math.PI) / 180)].map(Math.round), rotation: degrees - 90 });
      const calls = [{ kind: 'banquet_round', at: [x, y] }, ...Array.from({ length: 8 }, (_, seat) => chair(22.5 + 45 * seat))].map((args) => ({ tool: 'add_item', args }));
      const { issues } = await call('apply_batch', { calls, dry_run: true });
      if (issues.introduced.some(({ rule }) => rule === 'free_floor')) return { greedy: 8 * taken.length, atTheFloorLimit: true };
      if (issues.introduced.every(({ rule }) => ['wheelchair_places', 'too_close_to_call'].includes(rule))) (await call('apply_batch', { calls }), taken.push([x, y]));
    }
  }
  return { greedy: 8 * taken.length, atTheFloorLimit: false };
}

export async function seatHall(seed, style = 'rounds') {
  const hall = irregularHall(seed);
  const found = await withPlan(hall.calls, async (call) => {
    const [{ message, notes }, milliseconds] = await timed(() => call('optimise_layout', { style }));
    const [{ items }, { findings }] = [await call('get_plan', { limit: 1000 }), await call('check_plan')];
    return { seats: items.filter(({ kind }) => kind === 'chair').length, findings: findings.filter(({ rule }) => rule !== 'too_close_to_call').map((finding) => finding.message), message, notes, milliseconds };
  });
  return { ...found, greedy: () => withPlan(hall.calls, (call) => greedySeats(call, hall)) };
}
