import { Bitmap } from '../../assets/bitmap.js';
import type { PaintedCache } from '../../scene/detail.js';
import { clearCanvas, LEAST_SIZE } from './canvas.js';

// The labels of one frame lie side by side on a few sheets. Each is painted only as it goes to the GPU, in one upload.

/** A sheet stays for as long as any label on it does, so none is large. */
const { width: WIDEST, height: HIGHEST } = LEAST_SIZE;

/** A bitmap that is filled in rows. */
export class Sheet {
  readonly bitmap: Bitmap;
  private readonly labels: (() => void)[] = [];
  private x = 0;
  private y = 0;
  private bottom = 0;

  constructor(width: number, height: number) {
    this.bitmap = new Bitmap({ data: [], width, height }, { filter: 'linear' }, 'A line of text');
    this.bitmap.paint = () => {
      const context = clearCanvas(width, height);
      for (const paint of this.labels) paint();
      return context;
    };
  }

  /** `paint` draws on the shared canvas, and leaves its state as it was. */
  add(paint: () => void): void {
    this.labels.push(paint);
  }

  /** The corner of a clear place of this size, if it has one. */
  take(width: number, height: number): Place | undefined {
    const wraps = this.x + width > this.bitmap.width;
    const [x, y] = wraps ? [0, this.bottom] : [this.x, this.y];
    if (x + width > this.bitmap.width || y + height > this.bitmap.height) return undefined;
    [this.x, this.y, this.bottom] = [x + width, y, Math.max(this.bottom, y + height)];
    return { sheet: this, x, y };
  }
}

export interface Place {
  readonly sheet: Sheet;
  readonly x: number;
  readonly y: number;
}

/** For each root, the sheet that is being filled, and the texels that have been asked for in its frame. */
const open = /* @__PURE__ */ new WeakMap<PaintedCache, { frame: number; texels: number; sheet?: WeakRef<Sheet> }>();

export const placeAlone = (width: number, height: number): Place => new Sheet(width, height).take(width, height)!;

/** Each sheet has room for twice as much as the frame has needed so far, so one label takes no more than itself. */
export function placeFor(painted: PaintedCache, width: number, height: number): Place {
  if (width > WIDEST || height > HIGHEST / 2) return placeAlone(width, height);
  if (open.get(painted)?.frame !== painted.frames) open.set(painted, { frame: painted.frames, texels: 0 });
  const known = open.get(painted)!;
  const room = known.texels * 2;
  known.texels += width * height;
  const place = known.sheet?.deref()?.take(width, height);
  if (place) return place;
  const across = Math.min(Math.max(Math.ceil(room / height), width), WIDEST);
  const sheet = new Sheet(across, Math.min(Math.max(Math.round(room / across / height), 1) * height, HIGHEST));
  known.sheet = new WeakRef(sheet);
  return sheet.take(width, height)!;
}
