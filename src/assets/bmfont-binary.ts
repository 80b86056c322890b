import type { Fields } from './fields.js';
import type { FontRecords } from './font-records.js';

// BMFont's binary form, version 3: blocks that each have a type, a length and little-endian fields.

type Layout = Readonly<Record<string, readonly [offset: number, type: 'Uint8' | 'Uint16' | 'Int16' | 'Int32']>>;

// prettier-ignore
const CHAR: Layout = {
  id: [0, 'Int32'], x: [4, 'Uint16'], y: [6, 'Uint16'], width: [8, 'Uint16'], height: [10, 'Uint16'],
  xoffset: [12, 'Int16'], yoffset: [14, 'Int16'], xadvance: [16, 'Int16'], page: [18, 'Uint8'], chnl: [19, 'Uint8'],
};
const KERNING: Layout = { first: [0, 'Int32'], second: [4, 'Int32'], amount: [8, 'Int16'] };
const BLOCKS = { info: 1, common: 2, pages: 3, chars: 4, kerning: 5 };
/** The bit of `packed`. Writers count the bits from either end, and the others are unused. */
const PACKED = 0x81;

function blocksOf(bytes: ArrayBuffer): Map<number, DataView> {
  const file = new DataView(bytes);
  const blocks = new Map<number, DataView>();
  for (let at = 4; at < file.byteLength;) {
    const length = at + 5 <= file.byteLength ? file.getUint32(at + 1, true) : Infinity;
    if (at + 5 + length > file.byteLength) throw new Error('it is cut short');
    blocks.set(file.getUint8(at), new DataView(bytes, at + 5, length));
    at += 5 + length;
  }
  return blocks;
}

function recordsOf(block: DataView | undefined, size: number, layout: Layout): Fields[] {
  return Array.from({ length: Math.floor((block?.byteLength ?? 0) / size) }, (_, index) =>
    Object.fromEntries(
      Object.entries(layout).map(([name, [offset, type]]) => [name, block![`get${type}`](index * size + offset, true)]),
    ),
  );
}

const stringsOf = (block: DataView | undefined, from: number): string[] =>
  block && block.byteLength > from
    ? new TextDecoder()
        .decode(new Uint8Array(block.buffer, block.byteOffset + from, block.byteLength - from))
        .split('\0')
    : [];

export function readBinaryFont(bytes: ArrayBuffer): FontRecords {
  const [version] = new Uint8Array(bytes, 3);
  if (version !== 3) throw new Error(`it is version ${version} of BMFont's binary form, and only 3 is read`);
  const blocks = blocksOf(bytes);
  const [info] = recordsOf(blocks.get(BLOCKS.info), 14, { size: [0, 'Int16'] });
  const common = recordsOf(blocks.get(BLOCKS.common), 15, {
    lineHeight: [0, 'Uint16'],
    base: [2, 'Uint16'],
    bits: [10, 'Uint8'],
  });
  return {
    info: [{ ...info, face: stringsOf(blocks.get(BLOCKS.info), 14)[0] }],
    common: common.map(({ lineHeight, base, bits }) => ({
      lineHeight,
      base,
      packed: ((bits as number) & PACKED) !== 0,
    })),
    page: stringsOf(blocks.get(BLOCKS.pages), 0)
      .filter(Boolean)
      .map((file, id) => ({ id, file })),
    char: recordsOf(blocks.get(BLOCKS.chars), 20, CHAR),
    kerning: recordsOf(blocks.get(BLOCKS.kerning), 10, KERNING),
    distanceField: [],
  };
}
