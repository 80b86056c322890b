import { show } from '../validate/rules.js';
import type { AtlasPage, PackedFrame } from './atlas-page.js';
import { isTrue, numberIn, type Fields } from './fields.js';
import { elementsIn, readXml } from './xml.js';

// The XML of Starling and Sparrow, which Kenney's sheets and Adobe Animate use too.

export function readStarling(text: string): AtlasPage[] {
  const root = readXml(text);
  if (root.name !== 'TextureAtlas') throw new Error(`its root is <${root.name}>, so it is not a Starling atlas`);
  const all = elementsIn(root, 'SubTexture').map(({ attributes }) => attributes);
  const sequences = sequencesOf(all.map(nameOf));
  const pivots = new Map<string, Fields>();
  const frames = all.map((own, i) => {
    const sequence = sequences[i];
    // Animate gives a pivot only where it changes.
    const fields = { ...pivots.get(sequence?.[0] ?? ''), ...own };
    if (sequence) pivots.set(sequence[0], { pivotX: fields.pivotX, pivotY: fields.pivotY });
    return { ...readFrame(fields), sequence };
  });
  if (frames.length === 0) throw new Error('it has no <SubTexture>, so it is not a Starling atlas');
  return [
    { image: root.attributes.imagePath || undefined, scale: numberIn(root.attributes, 'scale', 'its root', 1), frames },
  ];
}

const nameOf = ({ name }: Fields) => (typeof name === 'string' ? name : '');

/**
 * The frames of an animation are its name and a number. Animate's numbers have four digits, so any before those are part
 * of the name, as in `attack20000`, unless they are only ever zeros that pad it.
 */
function sequencesOf(names: readonly string[]): PackedFrame['sequence'][] {
  const parts = names.map((name) => /^(.*\D|)(\d*?)(\d{1,4})(?:\.[a-z]+)?$/is.exec(name.slice(0, 256)) ?? []);
  const numbered = new Set(parts.filter(([, , more]) => Number(more) > 0).map(([, stem]) => stem));
  return parts.map(([, stem = '', more = '', digits]) => {
    const name = numbered.has(stem) && more ? stem + more : stem.replace(/[\s_/-]$/, '');
    return name === '' ? undefined : [name, Number(digits)];
  });
}

function readFrame(fields: Fields): PackedFrame {
  const name = nameOf(fields);
  const read = (field: string, fallback?: number) => numberIn(fields, field, `frame ${show(name)}`, fallback);
  const [width, height] = [read('width'), read('height')];
  const turns = Number(isTrue(fields.rotated));
  const fullWidth = read('frameWidth', 0) || (turns ? height : width);
  const fullHeight = read('frameHeight', 0) || (turns ? width : height);
  const pivot =
    (fields.pivotX ?? fields.pivotY) === undefined
      ? undefined
      : ([read('pivotX', 0) / fullWidth, read('pivotY', 0) / fullHeight] as const);
  const [trimX, trimY] = [0 - read('frameX', 0), 0 - read('frameY', 0)];
  return {
    name,
    frame: { x: read('x'), y: read('y'), width, height, turns, fullWidth, fullHeight, trimX, trimY, pivot },
  };
}
