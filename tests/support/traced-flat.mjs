// A model's reading of plans/raster/one-flat-solid-walls.png, in that picture's pixels.
export const PIXELS = [2187, 1640];
export const DIMENSION = { from: [629, 1379], to: [1712, 1379], length: 12000 };

const WALLS = [
  [[708, 418], [1596, 414], 25],
  [[1596, 414], [1597, 781], 25],
  [[1597, 781], [708, 786], 13],
  [[708, 418], [709, 1209], 25],
  [[709, 1209], [928, 1209], 24],
  [[928, 1209], [928, 1091], 15],
  [[928, 1091], [1191, 1089], 15],
  [[1191, 1089], [1191, 784], 15],
  [[1089, 416], [1089, 784], 16],
  [[973, 785], [973, 1091], 15],
  [[709, 937], [973, 935], 12],
  [[1597, 484], [1718, 484], 12],
  [[1718, 484], [1719, 766], 12],
  [[1719, 766], [1597, 766], 12],
  [[1036, 455], [1078, 455], 46],
];

// Kind, one jamb (a door's hinged one), the other, and the room that it opens into.
const OPENINGS = [
  ['door', [1156, 1089], [1069, 1090], 'Flur'],
  ['door', [1078, 784], [1001, 784], 'Zimmer 1'],
  ['door', [1177, 783], [1103, 784], 'Zimmer 2'],
  ['door', [973, 800], [973, 863], 'WC'],
  ['door', [973, 1007], [973, 1082], 'Küche'],
  ['door', [1596, 494], [1596, 567], 'Zimmer 2'],
  ['window', [1596, 570], [1597, 722]],
  ['window', [708, 486], [708, 728]],
  ['window', [708, 824], [708, 909]],
  ['window', [709, 1020], [709, 1112]],
];

// Name, kind, a point inside, and the printed area.
export const ROOMS = [
  ['Zimmer 1', 'bedroom', [900, 600], 15.5],
  ['Zimmer 2', 'living', [1340, 600], 20.9],
  ['WC', 'bathroom', [845, 850], 4.2],
  ['Küche', 'kitchen', [845, 1060], 7.1],
  ['Flur', 'hall', [1080, 935], 7.3],
  ['Balkon', 'balcony', [1663, 625], 3.3],
];

/** Where a pixel is on the plan, by the mapping that get_tracing_image describes. */
export const onPlan = ({ left, top, width, height }, [x, y]) => [left + (x / PIXELS[0]) * width, top - (y / PIXELS[1]) * height].map(Math.round);

export function tracingCalls(picture) {
  const at = (pixel) => onPlan(picture, pixel);
  const size = (pixels) => Math.round((pixels * picture.width) / PIXELS[0]);
  const wall = ([from, to, thickness]) => ({ tool: 'add_wall', args: { from: at(from), to: at(to), thickness: size(thickness) } });
  const room = ([name, kind, inside]) => ({ tool: 'edit_room', args: { room: at(inside), name, kind } });
  const opening = ([kind, a, b, into], index) => {
    const place = { at: at([(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]), width: size(Math.hypot(a[0] - b[0], a[1] - b[1])) };
    return { tool: 'add_opening', args: { kind, ...place, ...(into && { opens_into: into, hinge_near: at(a), entrance: index === 0 }) } };
  };
  return [...WALLS.map(wall), ...ROOMS.map(room), ...OPENINGS.map(opening)];
}
