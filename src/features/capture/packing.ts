import type { Rgba } from '../../frame/frame.js';
import type { Box } from '../../math/box.js';
import type { PassContext } from '../../render/pass-builder.js';
import { RenderTarget } from '../../render/render-target.js';

/** A scratch target is this wide, and at most twice as high, unless the canvas is larger. */
const SCRATCH_SIZE = 1024;

const TRANSPARENT: Rgba = [0, 0, 0, 0];

/** Whether a picture and its mask fit side by side. */
export const fitsTwice = ({ left, right }: Box, canvasWidth: number): boolean =>
  2 * (right - left) <= Math.max(SCRATCH_SIZE, canvasWidth);

/** Where the next picture goes in a scratch target. */
interface Cursor {
  x: number;
  y: number;
  rowHeight: number;
}

/** Finds room for captures in scratch targets, in rows from left to right. */
export class ScratchPacker {
  private readonly cursors = new Map<RenderTarget, Cursor>();

  constructor(private readonly context: PassContext) {}

  /**
   * Finds room in the scratch target of `parent` for `columns` pictures of an area side by side, and aims it at the
   * first. If it is full, it is used again from the start.
   */
  pack(parent: RenderTarget, area: Box, columns: number): RenderTarget {
    const { encoder, frame, graph } = this.context;
    const target = (parent.scratch ??= new RenderTarget(frame.createId(), 'scratch', parent.setup));
    if (target.pass && this.takeRoom(target, area, columns)) return target;
    graph.open(target);
    this.cursors.set(target, { x: 0, y: 0, rowHeight: 0 });
    Object.assign(encoder.clear(target, null), { color: TRANSPARENT, depth: true });
    this.takeRoom(target, area, columns);
    return target;
  }

  /** Returns false if the target is full. An empty one takes any size. */
  private takeRoom(target: RenderTarget, area: Box, columns: number): boolean {
    const { deviceWidth, deviceHeight } = this.context.view.viewport;
    const cursor = this.cursors.get(target)!;
    const width = (area.right - area.left) * columns;
    const height = area.bottom - area.top;
    if (cursor.rowHeight > 0) {
      if (cursor.x + width > Math.max(SCRATCH_SIZE, deviceWidth)) {
        cursor.y += cursor.rowHeight;
        cursor.x = cursor.rowHeight = 0;
      }
      if (cursor.y + height > Math.max(SCRATCH_SIZE * 2, deviceHeight)) return false;
    }
    target.offsetX = cursor.x - area.left;
    target.offsetY = cursor.y - area.top;
    cursor.x += width;
    cursor.rowHeight = Math.max(cursor.rowHeight, height);
    target.info.width = Math.max(target.info.width, cursor.x);
    target.info.height = Math.max(target.info.height, cursor.y + height);
    return true;
  }
}
