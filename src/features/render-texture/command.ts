import type { ResourceId, Rgba } from '../../frame/frame.js';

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
  /** Set if the picture cannot be drawn again. A back end that may lose it is to read it within a second. */
  readonly backup?: Omit<ReadCommand, 'kind'>;
}

/** Takes premultiplied RGBA, top row first. */
export type PixelSink = (data: Uint8ClampedArray<ArrayBuffer>) => void;

/** An upload that reads the top left of a page at once. */
export interface ReadCommand {
  readonly kind: 'read';
  readonly texture: number;
  readonly width: number;
  readonly height: number;
  readonly sink: ResourceId<PixelSink>;
}
