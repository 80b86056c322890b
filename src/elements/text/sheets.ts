import { Bitmap } from '../../assets/bitmap.js';
import { createContext2d } from '../../assets/canvas.js';
import type { PaintedCache } from '../../scene/detail.js';

// The labels of one frame are painted side by side on a few canvases, each of which goes to the GPU in one upload.

/** A sheet stays for as long as any label on it does, so none is large. */
const [WIDEST, HIGHEST] = [1024, 256];

/** A canvas that is filled in rows. */
export class Sheet {
  readonly context: CanvasRenderingContext2D;
  readonly bitmap: Bitmap;
  /** What its context was last given, which is slow to give again. */
  font = '';
  private x = 0;
  private y = 0;
  private bottom = 0;

  constructor(width: number, height: number) {
    this.context = createContext2d(width, height);
    this.bitmap = new Bitmap(this.context.canvas, { filter: 'linear' }, 'A line of text');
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
