import type { Command, Mutable, TargetInfo } from '../frame/frame.js';
import { List } from '../math/pool.js';
import type { PassSetup } from './frame-writer.js';
import type { GraphPass } from './pass-graph.js';

/** Somewhere that a view draws. */
export class RenderTarget {
  readonly info: Mutable<TargetInfo>;
  /** The scratch target for the captures that are drawn onto this one, once there has been one. */
  scratch: RenderTarget | null = null;
  /** The pass that its commands go to, once it has been opened in this frame. */
  pass: GraphPass | null = null;

  /** The placement of the capture being drawn into it, and how far that is from its place on the canvas. */
  placement = 0;
  offsetX = 0;
  offsetY = 0;
  /** How many of its backdrops are in use. */
  backdrops = 0;

  /** The slots of its quads that are not side by side in the index buffer, and where they are put in that. */
  readonly looseSlots = new List<number>();
  firstLoose = 0;

  constructor(
    id: number,
    role: TargetInfo['role'],
    /** That of its view. */
    readonly setup: PassSetup,
  ) {
    this.info = { id, role, width: 0, height: 0, depth: false, opaque: false, damage: null };
  }

  get isScratch(): boolean {
    return this.info.role === 'scratch';
  }

  get commands(): List<Command> {
    return this.pass!.commands;
  }
}
