// Writes the smallest files of other programs' formats.
import { crc32, deflateRawSync, deflateSync } from 'node:zlib';

const big = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer).swap32();
const little = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);

/** A white picture. */
export function png(width, height) {
  const chunk = (type, data) => ((body) => Buffer.concat([big(data.length), body, big(crc32(body))]))(Buffer.concat([Buffer.from(type), data]));
  const row = Buffer.alloc(1 + Math.ceil(width / 8), 255).fill(0, 0, 1);
  const header = Buffer.concat([big(width, height), Buffer.from([1, 0, 0, 0, 0])]);
  return Buffer.concat([big(0x89504e47, 0x0d0a1a0a), chunk('IHDR', header), chunk('IDAT', deflateSync(Buffer.alloc(row.length * height, row))), chunk('IEND', Buffer.alloc(0))]);
}

/** A Sweet Home 3D file: a zip that holds Home.xml. */
export function sh3d(xml) {
  const [name, packed] = [Buffer.from('Home.xml'), deflateRawSync(xml)];
  const entry = Buffer.concat([Buffer.from([20, 0, 0, 0, 8, 0]), little(0x210000, crc32(xml), packed.length, Buffer.byteLength(xml), name.length)]);
  const file = Buffer.concat([little(0x04034b50), entry, name, packed]);
  const directory = Buffer.concat([little(0x02014b50), Buffer.from([20, 0]), entry, Buffer.alloc(14), name]);
  return Buffer.concat([file, directory, little(0x06054b50, 0, 0x10001, directory.length, file.length), Buffer.alloc(2)]);
}

/** The Home.xml of what `get_plan` lists, with `more` inside it. */
export function homeXml({ walls, openings = [], items = [] }, more = '') {
  const wall = ({ from, to, thickness }) => `<wall xStart="${from[0] / 10}" yStart="${-from[1] / 10}" xEnd="${to[0] / 10}" yEnd="${-to[1] / 10}" thickness="${thickness / 10}"/>`;
  const piece = (tag, { kind, at, width, depth, height }, angle) => `<${tag} name="${kind}" x="${at[0] / 10}" y="${-at[1] / 10}" width="${width / 10}" depth="${depth / 10}" height="${height / 10}" angle="${-angle}"/>`;
  const opening = (each) => {
    const { from, to, thickness } = walls.find(({ id }) => id === each.wall);
    return piece('doorOrWindow', { ...each, depth: thickness }, Math.atan2(to[1] - from[1], to[0] - from[0]));
  };
  const parts = [...walls.filter(({ thickness }) => thickness).map(wall), ...openings.map(opening), ...items.map((item) => piece('pieceOfFurniture', item, (item.rotation * Math.PI) / 180))];
  return `<home wallHeight="250">${parts.join('')}${more}</home>`;
}

export const group = (...pairs) => pairs.map(([code, value]) => `${code}\n${value}\n`).join('');
export const line = (layer, [x1, y1, x2, y2]) => group([0, 'LINE'], [8, layer], [10, x1], [20, y1], [11, x2], [21, y2]);
export const section = (name, body) => group([0, 'SECTION'], [2, name]) + body + group([0, 'ENDSEC']);
export const outline = (layer, corners) => corners.map((from, index) => line(layer, [...from, ...corners[(index + 1) % corners.length]])).join('');
