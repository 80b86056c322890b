import { isRecord, show } from '../validate/rules.js';
import { readTags } from './aseprite.js';
import type { Animation } from './atlas.js';
import type { AtlasPage } from './atlas-page.js';
import { fieldsOf, isTrue, listOf, numberIn, type Fields } from './fields.js';
import type { Frame, Texture } from './texture.js';

// The JSON of TexturePacker and Aseprite, which many other packers write too.

export interface NamedFrame {
  readonly name: string;
  readonly texture: Texture;
  readonly seconds?: number | undefined;
}

/** A frame of a polygon has at most this many triangles. */
const MAX_TRIANGLES = 4096;

export function pagesOf(json: Fields): AtlasPage[] {
  const pages = Array.isArray(json.textures)
    ? json.textures.map(fieldsOf)
    : [{ ...fieldsOf(json.meta), frames: json.frames }];
  return pages.map((page) => {
    const { image, frames, normal_map: inMeta, normalMap = inMeta } = page;
    if (!Array.isArray(frames) && !isRecord(frames)) {
      throw new Error('it has no "frames", so it is not an atlas from TexturePacker or Aseprite');
    }
    return {
      image: typeof image === 'string' && image !== '' ? image : undefined,
      normalMap: typeof normalMap === 'string' && normalMap !== '' ? normalMap : undefined,
      scale: numberIn(page, 'scale', 'its meta', 1),
      frames: Object.entries(frames).map(([key, value]) => {
        const fields = fieldsOf(value);
        const given = Array.isArray(frames) ? (fields.filename ?? fields.name) : key;
        const name = typeof given === 'string' || typeof given === 'number' ? String(given) : key;
        const owner = `frame ${show(name)}`;
        const seconds = numberIn(fields, 'duration', owner, 0) / 1000;
        const outline = outlineOf(fields, owner);
        return { name, frame: readFrame(fields, owner), seconds: seconds > 0 ? seconds : undefined, outline };
      }),
    };
  });
}

function outlineOf({ verticesUV, triangles }: Fields, owner: string): number[] | undefined {
  if (!Array.isArray(verticesUV) || !Array.isArray(triangles)) return undefined;
  if (triangles.length > MAX_TRIANGLES) throw new Error(`${owner} has more than ${MAX_TRIANGLES} triangles`);
  return triangles.flatMap((triangle) =>
    [0, 1, 2].flatMap((corner) => {
      const [x, y] = listOf(verticesUV[listOf(triangle)[corner] as number]);
      return ['x', 'y'].map((name) => numberIn({ x, y }, name, `a corner of ${owner}`));
    }),
  );
}

/** PixiJS's export gives the four borders, and Phaser's the rectangle between them. */
function sliceOf(fields: Fields, owner: string, fullWidth: number, fullHeight: number): number[] | undefined {
  const { borders, scale9Borders: middle, scale9Enabled = true } = fields;
  const read = (part: Fields, name: string) => Math.max(numberIn(part, name, owner, 0), 0);
  if (isRecord(borders)) return ['top', 'right', 'bottom', 'left'].map((name) => read(borders, name));
  if (!isRecord(middle) || !isTrue(scale9Enabled)) return undefined;
  const [x, y] = [read(middle, 'x'), read(middle, 'y')];
  return [y, fullWidth - x - read(middle, 'w'), fullHeight - y - read(middle, 'h'), x];
}

function readFrame(fields: Fields, owner: string): Frame {
  const read = (part: unknown, name: string, fallback?: number) => numberIn(fieldsOf(part), name, owner, fallback);
  const { frame, sourceSize, spriteSourceSize } = fields;
  const [width, height] = [read(frame, 'w'), read(frame, 'h')];
  const rotated = isTrue(fields.rotated);
  const pivot = fields.pivot ?? fields.anchor;
  const fullWidth = read(sourceSize, 'w', 0) || width;
  const fullHeight = read(sourceSize, 'h', 0) || height;
  // Some tools repeat the frame's place in spriteSourceSize when they have trimmed nothing.
  const whole = fullWidth === width && fullHeight === height;
  return {
    x: read(frame, 'x'),
    y: read(frame, 'y'),
    width: rotated ? height : width,
    height: rotated ? width : height,
    turns: Number(rotated),
    fullWidth,
    fullHeight,
    trimX: whole ? 0 : read(spriteSourceSize, 'x', 0),
    trimY: whole ? 0 : read(spriteSourceSize, 'y', 0),
    pivot: pivot ? [read(pivot, 'x'), read(pivot, 'y')] : undefined,
    slice: sliceOf(fields, owner, fullWidth, fullHeight),
  };
}

export function animationOf(frames: readonly NamedFrame[]): Animation {
  const textures = frames.map(({ texture }) => texture);
  if (frames.some(({ seconds }) => seconds === undefined)) return textures;
  return Object.defineProperty(textures, 'durations', { value: frames.map(({ seconds }) => seconds) });
}

/** TexturePacker's lists of names, which may reach into other files, and Aseprite's ranges of this file's frames. */
export function readAnimations(json: Fields, own: NamedFrame[], all: Map<string, NamedFrame>): [string, Animation][] {
  const listed = Object.entries(fieldsOf(json.animations)).map(([name, names]): [string, Animation] => {
    const frames = listOf(names).map((frame) => {
      if (all.has(String(frame))) return all.get(String(frame))!;
      throw new Error(`animation ${show(name)} has the frame ${show(frame)}, which is missing`);
    });
    return [name, animationOf(frames)];
  });
  const tags = readTags(
    fieldsOf(json.meta),
    own.map(({ name }) => name),
  );
  const tagged = tags.map(({ name, frames, loop }): [string, Animation] => {
    const animation = animationOf(frames.map((index) => own[index]!));
    return [name, loop ? animation : Object.defineProperty(animation, 'loop', { value: false })];
  });
  return [...listed, ...tagged];
}
