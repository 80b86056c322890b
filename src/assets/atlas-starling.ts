import { show } from '../validate/rules.js';
import type { AtlasPage, PackedFrame } from './atlas-page.js';
import { isTrue, numberIn, type Fields } from './fields.js';
import { elementsIn, readXml } from './xml.js';

// The XML of Starling and Sparrow, which Kenney's sheets and Adobe Animate use too.

export function readStarling(text: string): AtlasPage[] {
  const root = readXml(text);
  if (root.name !== 'TextureAtlas') throw new Error(`its root is <${root.name}>, so it is not a Starling atlas`);
  const frames = elementsIn(root, 'SubTexture').map(({ attributes }) => readFrame(attributes));
  if (frames.length === 0) throw new Error('it has no <SubTexture>, so it is not a Starling atlas');
  return [
    { image: root.attributes.imagePath || undefined, scale: numberIn(root.attributes, 'scale', 'its root', 1), frames },
  ];
}

function readFrame(fields: Fields): PackedFrame {
  const name = typeof fields.name === 'string' ? fields.name : '';
  const read = (field: string, fallback?: number) => numberIn(fields, field, `frame ${show(name)}`, fallback);
  const [width, height] = [read('width'), read('height')];
  const turns = Number(isTrue(fields.rotated));
  const fullWidth = read('frameWidth', 0) || (turns ? height : width);
  const fullHeight = read('frameHeight', 0) || (turns ? width : height);
  const pivot =
    'pivotX' in fields ? ([read('pivotX') / fullWidth, read('pivotY', 0) / fullHeight] as const) : undefined;
  const [trimX, trimY] = [0 - read('frameX', 0), 0 - read('frameY', 0)];
  // The frames of an animation are its name and a number.
  const [, stem, digits] = /^(.*?\D)(\d{1,9})(?:\.[a-z]+)?$/is.exec(name.slice(0, 256)) ?? [];
  return {
    name,
    frame: { x: read('x'), y: read('y'), width, height, turns, fullWidth, fullHeight, trimX, trimY, pivot },
    sequence: stem === undefined ? undefined : [stem.replace(/[\s_/-]$/, ''), Number(digits)],
  };
}
