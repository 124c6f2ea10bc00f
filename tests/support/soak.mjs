// Random calls, undos and reloads in one page.
import assert from 'node:assert/strict';
import { seeded } from './binary.mjs';

function anyCall(random, plan) {
  const one = (all) => all[Math.floor(random() * all.length)];
  const [at, id] = [() => [Math.round(random() * 10_000), Math.round(random() * 7500)], (list) => one(plan[list])?.id ?? 'none'];
  const isCrowded = plan.walls.length + plan.openings.length + plan.items.length > 70;
  return one([
    isCrowded ? ['soft_delete', { entities: [id(one(['walls', 'openings', 'items']))] }] : ['add_item', { kind: one(['box', 'sofa', 'toilet', 'double_bed']), at: at(), rotation: random() * 360 }],
    isCrowded || plan.walls.length > 14 ? ['soft_delete', { entities: [id('walls')] }] : ['add_wall', { from: at(), to: at() }],
    ['add_opening', { kind: one(['door', 'window']), at: one(plan.walls)?.from ?? at(), width: 700 }],
    ['edit_item', { item: id('items'), at: at() }],
    ['edit_wall', { wall: id('walls'), to: at() }],
    ['edit_room', { room: at(), kind: one(['bedroom', 'hall']) }],
    ['split_wall', { wall: id('walls') }],
    ['arrange', { entities: [id('items'), id('walls')], rotate_by: 90 }],
    ['measure_route', { from: at(), to: at() }],
    ['set_view', { mode: one(['plan', 'walk']), at: at() }],
    ['edit_item', { item: id('items'), [one(['width', 'at', 'name'])]: one([null, -1, 1e300, '', [], [1e12, 0], {}]) }],
    ['undo', {}],
    ['undo', {}],
    ['redo', {}],
  ]);
}

/** The page module's memory, in MB. */
export const moduleSize = (page) => page.evaluate(async () => Math.round((await (await import(document.querySelector('[rel=modulepreload]').href)).default()).memory.buffer.byteLength / 1e6));

/**
 * Gives the page module's memory before each reload. The stored plan must be the live one each time. `watch` is
 * handed the plan after each thousand calls.
 */
export async function soak(studio, { calls, between, seed, watch }) {
  const [random, memory] = [seeded(seed), []];
  for (let made = 0, plan; made < calls; ) {
    await studio.setAccess('Trust');
    for (const end = made + between; made < end; made++) {
      if (made % 10 === 0) plan = (await studio.skip(60_000), await studio.ok('get_plan'));
      const result = await studio.call(...anyCall(random, plan));
      assert.ok(result.ok ? result.saved !== false : result.message, JSON.stringify(result));
      if (made % 1000 === 999) await watch?.(plan);
    }
    memory.push(await moduleSize(studio.page));
    const live = await studio.ok('get_plan', { limit: 10_000 });
    await studio.load();
    assert.deepEqual([await studio.ok('get_plan', { limit: 10_000 }), studio.errors], [live, []]);
  }
  return memory;
}
