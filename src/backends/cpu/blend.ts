import { OVER, type BlendFactor } from '../../frame/blend-modes.js';
import type { DrawState } from '../../frame/commands.js';
import { ROUND_UP, type Texel } from './raster.js';

/** Blends a colour into the four bytes at `at`. */
export type Blender = (source: Readonly<Texel>, bytes: Uint8ClampedArray, at: number) => void;

const over: Blender = (source, bytes, at) => {
  const left = 1 - source[3];
  for (let i = 0; i < 4; i++) bytes[at + i] = source[i]! * 255 + bytes[at + i]! * left + ROUND_UP;
};

type Factor = (source: number, destination: number, alpha: number, constant: number, alphaThere: number) => number;

const FACTORS: Record<BlendFactor, Factor> = {
  zero: () => 0,
  one: () => 1,
  'one minus src alpha': (_, __, alpha) => 1 - alpha,
  'one minus src color': (source) => 1 - source,
  'dst color': (_, destination) => destination,
  'one minus dst alpha': (_, __, ___, ____, alphaThere) => 1 - alphaThere,
  'constant alpha': (_, __, ___, constant) => constant,
};

/** GL's blend function and equation. */
export function blenderOf({ blend, blendConstant }: Pick<DrawState, 'blend' | 'blendConstant'>): Blender {
  if (blend === OVER) return over;
  if (!blend.writesColor) return () => {};
  const { srcRGB, dstRGB, srcAlpha, dstAlpha } = blend.func;
  const ofSource = [srcRGB, srcRGB, srcRGB, srcAlpha].map((name) => FACTORS[name]);
  const ofDestination = [dstRGB, dstRGB, dstRGB, dstAlpha].map((name) => FACTORS[name]);
  const sign = blend.equation.rgb === 'add' ? 1 : -1;
  return (source, bytes, at) => {
    const alphaThere = bytes[at + 3]! / 255;
    for (let i = 0; i < 4; i++) {
      const s = source[i]!;
      const d = bytes[at + i]! / 255;
      const kept = d * ofDestination[i]!(s, d, source[3], blendConstant, alphaThere);
      bytes[at + i] =
        (kept + s * ofSource[i]!(s, d, source[3], blendConstant, alphaThere) * (i < 3 ? sign : 1)) * 255 + ROUND_UP;
    }
  };
}
