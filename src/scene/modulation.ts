import { channelOf, clamp01, multiplyRgb, rgbOf } from '../math/color.js';
import type { PaintValues } from './primitives.js';
import { sameValue } from './prop.js';

/** What is done to a colour: it is multiplied by `color`, and then mixed toward `flashColor`. Both are `0xRRGGBB`. */
export interface Tint {
  readonly color: number;
  readonly flash: number;
  readonly flashColor: number;
  /** Whether lights fall on what does not say so itself. */
  readonly lit?: boolean | undefined;
}

export const tintOf = (paint: Pick<PaintValues, keyof Tint>): Tint => ({
  color: rgbOf(paint.color),
  flash: clamp01(paint.flash),
  flashColor: rgbOf(paint.flashColor),
  lit: paint.lit,
});

/** What groups do to the colours of all that is in them. */
export class Modulation {
  constructor(readonly tint: Tint) {}

  /** One that does `tint`. It is `known`, if that does. */
  static of(tint: Tint, known: Modulation | undefined): Modulation {
    return sameValue(tint, known?.tint) ? known! : new Modulation(tint);
  }

  /** One that does this, and then `outer`. It is `known`, if that does. */
  within(outer: Modulation | undefined, known: Modulation | undefined): Modulation {
    return outer ? Modulation.of(outer.after(this.tint), known) : this;
  }

  /** The tint that does `inner`, and then this. */
  after(inner: Tint): Tint {
    const outer = this.tint;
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
}
