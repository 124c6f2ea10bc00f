/** A square of furnished rooms, 25 m² each, with a door in each one's south and west wall. */
export function floor(side) {
  const calls = [];
  const add = (tool, args) => calls.push({ tool, args });
  for (let line = 0; line <= side; line++) {
    add('add_wall', { from: [0, line * 5000], to: [side * 5000, line * 5000] });
    add('add_wall', { from: [line * 5000, 0], to: [line * 5000, side * 5000] });
  }
  for (let room = 0; room < side * side; room++) {
    const [x, y] = [(room % side) * 5000, Math.floor(room / side) * 5000];
    add('edit_room', { room: [x + 2500, y + 2500], name: `Room ${room}` });
    if (y || !room) add('add_opening', { kind: 'door', at: [x + 2500, y], width: 1000, entrance: !room });
    if (x) add('add_opening', { kind: 'door', at: [x, y + 2500], width: 1000 });
    add('add_item', { kind: 'desk', at: [x + 900, y + 4600] });
    add('add_item', { kind: 'armchair', at: [x + 4200, y + 4200], rotation: 315 });
    add('add_item', { kind: 'bookcase', at: [x + 600, y + 220], rotation: 180 });
    add('add_item', { kind: 'plant', at: [x + 4500, y + 500] });
  }
  return calls;
}
