import type { Bitmap } from '../../assets/bitmap.js';
import { frameOf, placementOf, storedBox, type Frame, type Texture } from '../../assets/texture.js';
import { Box } from '../../math/box.js';
import type { BareSink } from '../../scene/quad.js';
import { TILE, TRIM } from './materials.js';

/** One to four insets, in CSS order. */
export type Insets = number | readonly number[];

export interface PictureSettings {
  readonly alpha: boolean;
  readonly slice: Insets | undefined;
  readonly tile: boolean;
  readonly tileOffsetX: number;
  readonly tileOffsetY: number;
  readonly shader?: unknown;
}

/** One side of a patch: where it goes, and which texels of the upright, untrimmed picture it shows. */
class Span {
  start = 0;
  end = 0;
  from = 0;
  to = 0;
  /** The texels that repeat, if it is tiled. Otherwise the same as `from` and `to`, until those are cut. */
  low = 0;
  high = 0;
  /** The part of those that is stored. */
  first = 0;
  last = 0;

  /** `index` is 0 or 2 for a border, and 1 for the middle. Returns whether there is anything to show. */
  set(
    index: number,
    start: number,
    end: number,
    size: number,
    before: number,
    after: number,
    resolution: number,
    shrink: number,
  ): boolean {
    const unit = Math.sign(end - start) * shrink;
    this.start = index === 0 ? start : index === 1 ? start + before * unit : end - after * unit;
    this.end = index === 0 ? start + before * unit : index === 1 ? end - after * unit : end;
    this.low = index === 0 ? 0 : index === 1 ? before * resolution : size - after * resolution;
    this.high = index === 0 ? before * resolution : index === 1 ? size - after * resolution : size;
    // Borders that meet in the picture leave the middle the texels where they do.
    if (index === 1 && this.high <= this.low) this.high = (this.low = Math.max(Math.min(this.low, size) - 1, 0)) + 1;
    this.from = this.low;
    this.to = this.high;
    return this.start !== this.end;
  }

  repeat(offset: number, resolution: number): void {
    this.from = this.low - ((offset * resolution) % (this.high - this.low));
    this.to = this.from + Math.abs(this.end - this.start) * resolution;
  }

  /** Notes which texels are stored. Returns whether there are any. */
  store(trim: number, length: number): boolean {
    this.first = Math.max(this.low, trim);
    this.last = Math.min(this.high, trim + length);
    return this.first < this.last;
  }

  /** Cuts it down to the stored texels, and `margin` more. */
  cut(margin: number): void {
    const step = (this.end - this.start) / (this.to - this.from);
    const from = Math.max(this.first - margin, this.from);
    const to = Math.min(this.last + margin, this.to);
    this.start += (from - this.from) * step;
    this.end += (to - this.to) * step;
    this.from = from;
    this.to = to;
  }
}

const across = /* @__PURE__ */ new Span();
const down = /* @__PURE__ */ new Span();
const texelBounds = /* @__PURE__ */ new Box();
const period = /* @__PURE__ */ new Box();

/** Lays out a texture over an area, whose sides are swapped where it is mirrored. */
export function emitPicture(sink: BareSink, texture: Texture, area: Box, settings: PictureSettings): void {
  const { resolution } = texture;
  const frame = frameOf(texture);
  const { slice = frame.slice ?? 0, tile } = settings;
  const insets = typeof slice === 'number' ? NONE : slice;
  const top = typeof slice === 'number' ? slice : insets[0]!;
  const right = insets[1] ?? top;
  const bottom = insets[2] ?? top;
  const left = insets[3] ?? right;
  // As in CSS, borders that do not fit all shrink alike.
  const shrink = Math.min(
    1,
    Math.abs(area.right - area.left) / (left + right || 1e-9),
    Math.abs(area.bottom - area.top) / (top + bottom || 1e-9),
  );
  const { fullWidth: width, fullHeight: height } = frame;
  for (let patch = 0; patch < 9; patch++) {
    const column = patch % 3;
    const row = (patch - column) / 3;
    if (!across.set(column, area.left, area.right, width, left, right, resolution, shrink)) continue;
    if (!down.set(row, area.top, area.bottom, height, top, bottom, resolution, shrink)) continue;
    if (tile && column === 1) across.repeat(settings.tileOffsetX, resolution);
    if (tile && row === 1) down.repeat(settings.tileOffsetY, resolution);
    addPatch(sink, texture.bitmap, frame, tile && (column === 1 || row === 1), settings);
  }
}

const NONE: readonly number[] = [];

function addPatch(
  sink: BareSink,
  bitmap: Bitmap,
  frame: Frame,
  tiled: boolean,
  { alpha, shader }: PictureSettings,
): void {
  const { quad } = sink;
  const { width, height, turns, trimX, trimY } = frame;
  if (!across.store(trimX, turns & 1 ? height : width) || !down.store(trimY, turns & 1 ? width : height)) return;
  // A shader may draw in the clear margins that an atlas has trimmed off.
  if (!tiled && !(shader && alpha)) {
    across.cut(alpha ? 1 : 0);
    down.cut(alpha ? 1 : 0);
  }

  const placement = placementOf(frame);
  const { u, v, cos, sin } = placement;
  for (let i = 0; i < 4; i++) {
    const s = i & 1 ? across.to : across.from;
    const t = i & 2 ? down.to : down.from;
    const x = i & 1 ? across.end : across.start;
    quad.setCorner(i, x, i & 2 ? down.end : down.start, u + s * cos - t * sin, v + s * sin + t * cos);
  }
  storedBox(texelBounds, placement, across.first, down.first, across.last, down.last);
  storedBox(period, placement, across.low, down.low, across.high, down.high);
  const { left, top, right, bottom } = texelBounds;
  quad.setTexelBounds(bitmap, left, top, right, bottom, frame);
  const trimmed = left > period.left || top > period.top || right < period.right || bottom < period.bottom;
  quad.setMaterial(tiled ? TILE : trimmed && alpha ? TRIM : null);
  quad.addParams(period.left - left, period.top - top, period.right - period.left, period.bottom - period.top);
  quad.addParams(+(left > period.left), +(top > period.top), +(right < period.right), +(bottom < period.bottom));
  sink.add();
}
