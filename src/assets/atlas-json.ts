import { isRecord, show } from '../validate/rules.js';
import { readTags } from './aseprite.js';
import type { Animation } from './atlas.js';
import type { Bitmap } from './bitmap.js';
import { checkInside, fieldsOf, isTrue, listOf, numberIn, type Fields } from './fields.js';
import { Texture, type Frame } from './texture.js';

// The JSON of TexturePacker and Aseprite, which many other packers write too.

export interface NamedFrame {
  readonly name: string;
  readonly texture: Texture;
  readonly seconds: number | undefined;
}

/** One image of a file, and the frames on it. */
export interface PageJson {
  readonly image: string | undefined;
  readonly scale: number;
  readonly frames: [name: string, fields: Fields][];
}

export function pagesOf(json: Fields): PageJson[] {
  const pages = Array.isArray(json.textures)
    ? json.textures.map(fieldsOf)
    : [{ ...fieldsOf(json.meta), frames: json.frames }];
  return pages.map((page) => {
    const { image, frames } = page;
    if (!Array.isArray(frames) && !isRecord(frames)) {
      throw new Error('it has no "frames", so it is not an atlas from TexturePacker or Aseprite');
    }
    const scale = numberIn(page, 'scale', 'its meta', 1);
    if (scale <= 0) throw new Error(`its scale is ${scale}, and must be above 0`);
    return {
      image: typeof image === 'string' && image !== '' ? image : undefined,
      scale,
      frames: Object.entries(frames).map(([key, value]) => {
        const fields = fieldsOf(value);
        const name = Array.isArray(frames) ? (fields.filename ?? fields.name) : key;
        return [typeof name === 'string' || typeof name === 'number' ? String(name) : key, fields];
      }),
    };
  });
}

export function readFrames({ frames }: PageJson, bitmap: Bitmap, image: string, resolution: number): NamedFrame[] {
  return frames.map(([name, fields]) => {
    const owner = `frame ${show(name)}`;
    const frame = readFrame(fields, owner);
    checkInside(owner, frame, bitmap, image);
    const seconds = numberIn(fields, 'duration', owner, 0) / 1000;
    return { name, texture: new Texture(bitmap, resolution, frame), seconds: seconds > 0 ? seconds : undefined };
  });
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
    rotated,
    fullWidth,
    fullHeight,
    trimX: whole ? 0 : read(spriteSourceSize, 'x', 0),
    trimY: whole ? 0 : read(spriteSourceSize, 'y', 0),
    pivot: pivot ? [read(pivot, 'x'), read(pivot, 'y')] : undefined,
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
