import { channelOf, clamp01, multiplyRgb, rgbOf } from '../math/color.js';
import type { PaintValues } from './primitives.js';

/** What is done to a colour: it is multiplied by `color`, and then mixed toward `flashColor`. Both are `0xRRGGBB`. */
export interface Modulation {
  readonly color: number;
  readonly flash: number;
  readonly flashColor: number;
  /** Whether lights fall on what does not say so itself. */
  readonly lit: boolean | undefined;
}

export const modulationOf = (paint: Pick<PaintValues, 'color' | 'flash' | 'flashColor' | 'lit'>): Modulation => ({
  color: rgbOf(paint.color),
  flash: clamp01(paint.flash),
  flashColor: rgbOf(paint.flashColor),
  lit: paint.lit,
});

/** One that does `inner`, and then `outer`. */
export function modulate(inner: Modulation, outer: Modulation): Modulation {
  const kept = inner.flash * (1 - outer.flash);
  const flash = kept + outer.flash;
  const tinted = multiplyRgb(inner.flashColor, outer.color);
  let flashColor = 0;
  for (let i = 0; flash > 0 && i < 3; i++) {
    const channel = (channelOf(tinted, i) * kept + channelOf(outer.flashColor, i) * outer.flash) / flash;
    flashColor = flashColor * 256 + Math.round(channel * 255);
  }
  return { color: multiplyRgb(inner.color, outer.color), flash, flashColor, lit: inner.lit ?? outer.lit };
}
