import type { Rgba } from '../../frame/frame.js';

/** One page that holds a render texture. */
export interface KeptPage {
  readonly texture: number;
  /** If it has mipmaps, which must be made again: whether its sampler mixes two levels. */
  readonly trilinear: boolean | undefined;
}

/** Copies a picture onto pages, with at least as much alpha as colour, as a canvas shows it. */
export interface KeepCommand {
  readonly kind: 'keep';
  /** The target of a view, as it was just resolved. In an upload, it is another page, or `NONE`. */
  readonly source: number;
  readonly fromPage: boolean;
  /** With no source, the colour that fills them. */
  readonly fill?: Rgba;
  readonly pages: readonly KeptPage[];
}
