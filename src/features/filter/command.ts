import type { BlendState } from '../../frame/blend-modes.js';
import type { DrawCommand, ShaderBinding } from '../../frame/commands.js';
import type { ResourceId } from '../../frame/frame.js';
import type { FilterProgram } from './program.js';

// The slots that passes read and draw into. The first is the command's source, and the rest are the back end's own.
export const SOURCE = 0;
/** A chain of any length goes back and forth between the source and this. */
export const SPARE = 1;
/** Two more, for pictures with half the texels or fewer. */
export const REDUCED = [2, 3] as const;
export const SLOTS = 4;
/** Stands for the target of the pass that the command is in, which is drawn into with the command's state. */
export const TARGET = -1;

/** The texels of the record of one rectangle of a draw. Rectangles are left, top, right and bottom. */
export const RECORD = {
  /** The texels that it draws. */
  area: 0,
  /** Scales and then offsets: from those to the canvas, and from the canvas to the texels that it reads. */
  toCanvas: 1,
  toSource: 2,
  /** The texels that it may read. */
  frame: 3,
  /** How far from each pixel it reads, in device pixels. */
  reach: 4,
  size: 5,
} as const;

/** If its program is `inPlane`, these follow, and in any case then its kernels' parameters. */
export const PLANE = {
  /** Three columns each. */
  toOwn: 0,
  toCanvas: 3,
  /** The x, y, width and height of the contents, in their own space. */
  bounds: 6,
  size: 7,
} as const;

/** One draw call, of a rectangle for each of some effects. */
export interface FilterDraw extends ShaderBinding {
  readonly program: ResourceId<FilterProgram>;
  /** Slots. */
  readonly from: number;
  readonly into: number;
  /** Unless it draws into the `TARGET`. */
  readonly blend: BlendState;
  /** For each of its kernels, the texture that it reads, or `NONE`. */
  readonly maps: readonly number[];
  /** The first texel of its records, and how many those are. */
  readonly first: number;
  readonly count: number;
  /** Names the element in errors. */
  readonly label: string;
}

/** Filters some rectangles of a picture. The results take their places there, or are drawn into the pass's target. */
export interface FilterCommand extends DrawCommand {
  readonly kind: 'filter';
  /** The target whose picture is the `SOURCE`, or with `backdrop`, that has it as one of its backdrops. */
  readonly source: number;
  readonly backdrop: number;
  /** The backdrop of the pass's target that a user's shader reads, or `NONE`. */
  readonly behind: number;
  /** The table of the records. */
  readonly table: number;
  /** By slot, how much of it is drawn into. */
  readonly sizes: readonly { readonly width: number; readonly height: number }[];
  readonly draws: readonly FilterDraw[];
}
