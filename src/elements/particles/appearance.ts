import { alphaOf, channelOf, rgbOf, type Color } from '../../math/color.js';
import { PARTICLE, type Motion } from './motion.js';

/** Lists of values that a particle passes through, evenly spaced from its birth to its death. */
export interface OverLife {
  /** Colours from birth to death, evenly spaced, which multiply `color`. */
  colorOverLife?: readonly Color[] | undefined;
  /** Numbers from birth to death, evenly spaced, which multiply `size`. */
  sizeOverLife?: readonly number[] | undefined;
  /** Numbers from birth to death, evenly spaced, which multiply `opacity`. */
  opacityOverLife?: readonly number[] | undefined;
}

/** How a particle's frame is chosen: by its age, by chance, or by the index that it was given. */
export type FrameBy = 'life' | 'random' | 'index';

const columnsFor = (length: number) => ({
  x: new Float32Array(length),
  y: new Float32Array(length),
  z: new Float32Array(length),
  rotation: new Float32Array(length),
  scale: new Float32Array(length),
  opacity: new Float32Array(length),
  color: new Int32Array(length),
  frame: new Uint16Array(length),
});

const SIZE = 0;
const OPACITY = 1;
const RED = 2;
const ALPHA = 5;

/** Works out how each particle looks now, as columns. */
export class Appearance {
  columns = columnsFor(0);
  /** Of the scales that were last worked out. */
  largest = 0;
  /** Whether a particle is ever less than opaque. */
  fades = false;
  frameBy: FrameBy = 'life';
  frameCount = 1;
  /** What a particle's `size` is measured against. */
  naturalSize = 1;
  private curves: Float64Array[] = [];
  private readonly now = new Float64Array(ALPHA + 1);

  setCurves({ colorOverLife = [0xffffff], sizeOverLife = [1], opacityOverLife = [1] }: OverLife): void {
    const channels = [0, 1, 2].map((channel) => colorOverLife.map((color) => channelOf(rgbOf(color), channel)));
    const alphas = colorOverLife.map(alphaOf);
    this.curves = [sizeOverLife, opacityOverLife, ...channels, alphas].map((stops) => Float64Array.from(stops));
    this.fades = [...opacityOverLife, ...alphas].some((value) => value < 1);
  }

  /** Returns whether the columns are new ones. */
  reserve(capacity: number): boolean {
    if (capacity <= this.columns.x.length) return false;
    this.columns = columnsFor(capacity);
    return true;
  }

  update({ data, count }: Motion): void {
    const { curves, now, frameBy, frameCount, naturalSize } = this;
    const { x, y, z, rotation, scale, opacity, color, frame } = this.columns;
    let largest = 0;
    for (let c = 0; c < curves.length; c++) now[c] = curves[c]![0]!;
    for (let i = 0, at = 0; i < count; i++, at += PARTICLE.size) {
      const share = Math.min(data[at + PARTICLE.age]! / data[at + PARTICLE.life]!, 1 - 1e-9);
      for (let c = 0; c < curves.length; c++) {
        const stops = curves[c]!;
        if (stops.length === 1) continue;
        const along = share * (stops.length - 1);
        const stop = along | 0;
        now[c] = stops[stop]! + (stops[stop + 1]! - stops[stop]!) * (along - stop);
      }
      const width = data[at + PARTICLE.width]!;
      const pick = data[at + PARTICLE.pick]!;
      const own = data[at + PARTICLE.color]! | 0;
      x[i] = data[at]!;
      y[i] = data[at + 1]!;
      z[i] = data[at + 2]!;
      rotation[i] = data[at + PARTICLE.angle]!;
      scale[i] = now[SIZE]! * (width < 0 ? 1 : width / naturalSize);
      opacity[i] = now[OPACITY]! * now[ALPHA]!;
      color[i] =
        (((own >> 16) * now[RED]! + 0.5) << 16) |
        ((((own >> 8) & 255) * now[RED + 1]! + 0.5) << 8) |
        ((own & 255) * now[RED + 2]! + 0.5);
      frame[i] = frameBy === 'index' ? pick : (frameBy === 'life' ? share : pick) * frameCount;
      largest = Math.max(largest, Math.abs(scale[i]!));
    }
    this.largest = largest;
  }
}
