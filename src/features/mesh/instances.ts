import { GpuArray } from '../../assets/gpu-array.js';
import { BLEND_MODES } from '../../frame/blend-modes.js';
import { ROW_TEXELS } from '../../frame/tables.js';
import { channelOf, clamp01, rgbOf } from '../../math/color.js';
import { type Matrix, storeRows } from '../../math/matrix.js';
import type { PaintValues } from '../../scene/primitives.js';

/** Texels that are written afresh for each frame. */
export class FloatStream extends GpuArray<Float32Array> {
  constructor() {
    super(new Float32Array(0), 4);
  }

  restart(): void {
    this.length = 0;
    this.version++;
  }

  /** Makes room for at least this many floats, and gives where they start. It may replace `data`. */
  append(floats: number): number {
    const at = this.length;
    this.length += (floats + 3) & ~3;
    if (this.length > this.data.length) {
      const { data } = this;
      (this.data = new Float32Array(Math.max(2 ** Math.ceil(Math.log2(this.length)), ROW_TEXELS * 4))).set(data);
    }
    return at;
  }
}

/** The floats of an instance's record, which starts with three rows of its matrix into the world. */
export const INSTANCE = {
  size: 28,
  /** Red, green, blue and opacity. */
  color: 12,
  /** The flash colour, and how far it is mixed in. */
  flash: 16,
  /** Its placement, whether it adds, whether it is lit, and its `alphaTest` or `noTest`. */
  rules: 20,
  /** Three floats that are the element's own. */
  own: 24,
  /** How far its depth is set back, so that it loses a tie. */
  setback: 27,
  noTest: -2,
} as const;

/** Takes the instances of the meshes in one frame. */
export class Instances {
  readonly records = new FloatStream();
  /** For what does not fit in a record, such as a pose. */
  readonly extras = new FloatStream();
  /** Set by the encoder for the instances to come. */
  placement = 0;
  setback = 0;

  get count(): number {
    return this.records.length / INSTANCE.size;
  }

  restart(): void {
    this.records.restart();
    this.extras.restart();
  }

  /** Returns where the record starts in `records.data`. */
  add(world: Readonly<Matrix>, paint: PaintValues, rgb: number, opacity: number, lit: boolean): number {
    const at = this.records.append(INSTANCE.size);
    const { data } = this.records;
    writeRecord(data, at, world, paint, rgb, opacity, lit);
    data[at + INSTANCE.rules] = this.placement;
    data[at + INSTANCE.setback] = this.setback;
    return at;
  }
}

/** Writes all of a record that comes from its element's props. */
export function writeRecord(
  data: Float32Array | Float64Array,
  at: number,
  matrix: Readonly<Matrix>,
  paint: PaintValues,
  rgb: number,
  opacity: number,
  lit: boolean,
): void {
  const flash = rgbOf(paint.flashColor);
  storeRows(matrix, data, at);
  for (let i = 0; i < 3; i++) {
    data[at + INSTANCE.color + i] = channelOf(rgb, i);
    data[at + INSTANCE.flash + i] = channelOf(flash, i);
  }
  data[at + INSTANCE.color + 3] = opacity;
  data[at + INSTANCE.flash + 3] = clamp01(paint.flash);
  data[at + INSTANCE.rules + 1] = BLEND_MODES[paint.blend].adds ? 1 : 0;
  data[at + INSTANCE.rules + 2] = lit ? 1 : 0;
  data[at + INSTANCE.rules + 3] = paint.alphaTest ?? INSTANCE.noTest;
}
