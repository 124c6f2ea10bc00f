// The surveyed flats of the test data, as the calls that build them.
import { readFileSync } from 'node:fs';
import { testData } from './binary.mjs';

export const [flatsFile, needsFlats] = testData('cases/real-flats.jsonl');
const [drawings] = testData('plans/vector/flats');
export const readLines = (path) => readFileSync(path, 'utf8').trim().split('\n').map((line) => JSON.parse(line));
const drawing = (name) => JSON.parse(readFileSync(`${drawings}/${name}.json`, 'utf8'));
const millimetres = (point) => point.map((metres) => Math.round(metres * 1000));

const ROOMS = { ROOM: 'bedroom', BEDROOM: 'bedroom', LIVING_DINING: 'living', BATHROOM: 'bathroom', CORRIDOR: 'hall', KITCHEN: 'kitchen', KITCHEN_DINING: 'kitchen', DINING: 'dining', BALCONY: 'balcony', LOGGIA: 'balcony', STOREROOM: 'storage' };
const FIXTURES = { kitchen: 'kitchen_counter', sink: 'basin', toilet: 'toilet', bathtub: 'bath', shower: 'shower' };

/** A flat's walls, and its doors and windows, which come after them in any order. */
export function withOpenings({ name, build }) {
  const opening = ({ kind, width, polygon, swing }) => ({
    kind: kind === 'window' ? kind : 'door',
    at: millimetres([0, 1].map((axis) => polygon.reduce((sum, corner) => sum + corner[axis], 0) / polygon.length)),
    width: Math.round(width * 1000),
    entrance: kind.includes('entrance'),
    ...(swing && kind !== 'window' && { opens_into: millimetres(swing.opened_point), hinge_near: millimetres(swing.angle_point) }),
  });
  return [build, drawing(name).openings.map((each) => ({ tool: 'add_opening', args: opening(each) }))];
}

const edges = (ring) => ring.map((corner, index) => [corner, ring[(index + 1) % ring.length]]);
export const contains = (ring, [x, y]) => edges(ring).filter(([a, b]) => a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) * (b[0] - a[0])) / (b[1] - a[1])).length % 2 === 1;

function fromEdge([x, y], [a, b]) {
  const [east, north] = [b[0] - a[0], b[1] - a[1]];
  const share = Math.min(1, Math.max(0, ((x - a[0]) * east + (y - a[1]) * north) / (east * east + north * north || 1)));
  return Math.hypot(a[0] + share * east - x, a[1] + share * north - y);
}

/** The survey does not say which way a fixture faces, so its back is taken to be the side nearest a wall. */
function fixture({ kind, x, y, rotation_deg, width, length }, walls) {
  const ways = [0, 90, 180, 270].map((turn) => {
    const [across, deep] = turn % 180 ? [length, width] : [width, length];
    const angle = ((rotation_deg + turn) * Math.PI) / 180;
    const back = [x - (Math.sin(angle) * deep) / 2, y + (Math.cos(angle) * deep) / 2];
    const isSideways = kind !== 'shower' && (kind === 'toilet') !== deep > across;
    return { gap: Math.min(...walls.map((edge) => fromEdge(back, edge))) + isSideways, rotation: rotation_deg + turn, size: millimetres([across, deep]) };
  });
  const [{ rotation, size }] = ways.sort((a, b) => a.gap - b.gap);
  return { tool: 'add_item', args: { kind: FIXTURES[kind], at: millimetres([x, y]), rotation, width: size[0], depth: size[1] } };
}

/** With its fixtures, and the kinds of room that the survey gives. With no living room, its largest bedroom is one. */
export function fitted(flat) {
  const { rooms, fixtures } = drawing(flat.name);
  const points = flat.expect.filter(({ tool }) => tool === 'measure_room').map(({ args }) => args.room);
  const known = rooms.filter(({ type }) => ROOMS[type]).sort((a, b) => b.area - a.area).map(({ type, polygon }) => ({ kind: ROOMS[type], room: points.find((point) => contains(polygon.map(millimetres), point)) }));
  const largest = known.find(({ kind }) => kind === 'living') ?? known.find(({ kind }) => kind === 'bedroom');
  if (largest) largest.kind = 'living';
  const walls = rooms.flatMap(({ polygon }) => edges(polygon));
  const isIndoors = ({ kind, x, y }) => FIXTURES[kind] && rooms.some(({ polygon }) => contains(polygon, [x, y]));
  return [...withOpenings(flat).flat(), ...known.filter(({ room }) => room).map((args) => ({ tool: 'edit_room', args })), ...fixtures.filter(isIndoors).map((each) => fixture(each, walls))];
}
