import type { Command, Mutable, TargetInfo } from '../frame/frame.js';
import { List } from '../math/pool.js';

/** Somewhere that a view draws, and the commands that are waiting to be drawn there. */
export class RenderTarget {
  readonly info: Mutable<TargetInfo>;
  /** The scratch target for the captures that are drawn onto this one, once there has been one. */
  scratch: RenderTarget | null = null;

  /** The placement of the capture being drawn into it, and how far that is from its place on the canvas. */
  placement = 0;
  offsetX = 0;
  offsetY = 0;
  /** How many of its backdrops are in use. */
  backdrops = 0;

  /** Whether it has been cleared, and has not been resolved since. */
  open = false;
  readonly commands = new List<Command>();
  /** The slots of the waiting commands whose quads are not side by side in the index buffer. */
  readonly looseSlots = new List<number>();

  constructor(id: number, role: TargetInfo['role']) {
    this.info = { id, role, width: 0, height: 0, depth: false, opaque: false };
  }

  get isScratch(): boolean {
    return this.info.role === 'scratch';
  }
}
