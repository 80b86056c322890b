import type { Sampling } from './bitmap.js';
import type { Frame } from './texture.js';

// What the readers of every format of atlas give.

export interface PackedFrame {
  readonly name: string;
  /** Its `slice` is in texels. */
  readonly frame: Frame;
  readonly seconds?: number | undefined;
  /** Its animation and its place in that, where the format numbers its frames. */
  readonly sequence?: readonly [name: string, index: number] | undefined;
  /** Where other frames may reach into its rectangle: x and y of the corners of the triangles that are its own. */
  readonly outline?: readonly number[] | undefined;
}

/** One image of a file, and the frames on it. */
export interface AtlasPage {
  readonly image: string | undefined;
  readonly normalMap?: string | undefined;
  readonly scale: number;
  /** How its file says to sample it. The options of a load come first. */
  readonly sampling?: Sampling;
  readonly frames: readonly PackedFrame[];
}
