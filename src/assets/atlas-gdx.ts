import { show } from '../validate/rules.js';
import type { AtlasPage, PackedFrame } from './atlas-page.js';
import type { Sampling } from './bitmap.js';
import { isTrue, numberIn } from './fields.js';

// The text format of libGDX and Spine, in its old form (`xy`, `size`, `orig`, `offset`) and its new (`bounds`, `offsets`).

/** A line with a name, and the lines of `key: values` under it. */
interface Block {
  readonly name: string;
  readonly fields: Map<string, string[]>;
  /** A page is the first block, or follows an empty line. */
  readonly isPage: boolean;
}

function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  let isPage = true;
  for (const line of text.split(/\r\n?|\n/).map((each) => each.trim())) {
    const colon = line.indexOf(':');
    if (line === '') isPage = true;
    else if (colon >= 0) {
      const values = line.slice(colon + 1).split(',');
      blocks.at(-1)?.fields.set(
        line.slice(0, colon).trim(),
        values.map((value) => value.trim()),
      );
    } else {
      blocks.push({ name: line, fields: new Map(), isPage });
      isPage = false;
    }
  }
  return blocks;
}

export function readGdx(text: string): AtlasPage[] {
  const pages: (AtlasPage & { frames: PackedFrame[] })[] = [];
  for (const block of blocksOf(text)) {
    const { name, fields, isPage } = block;
    if (!isPage) pages.at(-1)!.frames.push(readRegion(block));
    else {
      const scale = numberIn({ scale: fields.get('scale')?.[0] }, 'scale', `page ${show(name)}`, 1);
      pages.push({ image: name, scale, sampling: samplingOf(block), frames: [] });
    }
  }
  if (pages.every(({ frames }) => frames.length === 0))
    throw new Error('it is not JSON or XML, and has no regions as an atlas of libGDX or Spine has');
  return pages;
}

/** A page that names no filter is nearest. A linear one is left to the canvas, so that `pixelArt` still holds. */
function samplingOf({ fields }: Block): Sampling {
  const [reducing = 'Nearest', enlarging = reducing] = fields.get('filter') ?? [];
  const nearest = /^nearest$/i.test(enlarging);
  return {
    filter: nearest ? 'nearest' : undefined,
    mipmaps: /^mipmap/i.test(reducing) || (nearest && /^linear$/i.test(reducing)),
    premultiplied: isTrue(fields.get('pma')?.[0]),
  };
}

function readRegion({ name, fields }: Block): PackedFrame {
  const owner = `region ${show(name)}`;
  /** One number, from the new form or else from the old. */
  const read = (key: string, at: number, oldKey = key, oldAt = at, fallback?: number) =>
    numberIn({ [key]: fields.get(key)?.[at] ?? fields.get(oldKey)?.[oldAt] }, key, owner, fallback);
  const [width, height] = [read('bounds', 2, 'size', 0), read('bounds', 3, 'size', 1)];
  const [fullWidth, fullHeight] = [
    read('offsets', 2, 'orig', 0, 0) || width,
    read('offsets', 3, 'orig', 1, 0) || height,
  ];
  const [rotate = 'false'] = fields.get('rotate') ?? [];
  // It counts anticlockwise.
  const turns = { false: 0, '0': 0, true: 3, '90': 3, '180': 2, '270': 1 }[rotate];
  if (typeof turns !== 'number') throw new Error(`${owner} has rotate ${show(rotate)}, which is not a quarter turn`);
  const index = read('index', 0, 'index', 0, -1);
  return {
    name: index < 0 ? name : `${name}_${index}`,
    sequence: index < 0 ? undefined : [name, index],
    frame: {
      x: read('bounds', 0, 'xy'),
      y: read('bounds', 1, 'xy'),
      width: turns & 1 ? height : width,
      height: turns & 1 ? width : height,
      turns,
      fullWidth,
      fullHeight,
      // The offsets are from the bottom left.
      trimX: read('offsets', 0, 'offset', 0, 0),
      trimY: fullHeight - height - read('offsets', 1, 'offset', 1, 0),
      slice: fields.has('split') ? [2, 1, 3, 0].map((at) => read('split', at)) : undefined,
    },
  };
}
