import type { ReactNode } from 'react';
import type { SceneNode } from '../elements/common.js';
import type { DrawItem } from '../render/draw-list.js';
import type { PictureOptions } from '../runtime/export.js';
import type { RootOptions } from '../runtime/options.js';
import type { Stats } from '../runtime/stage.js';

/** The options of `toBlob`. */
export interface BlobOptions extends PictureOptions {
  /** `'image/png'` by default. All browsers also write `'image/jpeg'`, and most `'image/webp'`. */
  type?: string | undefined;
  /** From 0 to 1, for JPEG and WebP. */
  quality?: number | undefined;
}

/** A scene on a canvas. */
export interface Root {
  /** Commits synchronously, and throws an error that no boundary catches. */
  render(element: ReactNode): void;
  /** Moves the clock, runs the `useFrame` callbacks, commits the state that they set, and draws one frame. */
  advance(seconds: number): void;
  /** Resolves when no load that the scene started is pending, and the result is drawn. Rejects if one failed. */
  ready(): Promise<void>;
  /** The current picture: device pixels, top row first, straight alpha. */
  readPixels(options?: PictureOptions): ImageData;
  /** The same as a file, which is a PNG unless told. */
  toBlob(options?: BlobOptions): Promise<Blob>;
  /** What is drawn, in order. */
  drawList(): DrawItem[];
  /** Of the last frame. */
  stats(): Stats;
  /** The nodes at a point of the canvas, last drawn first. */
  hitTest(x: number, y: number): SceneNode[];
  /** Changes the options given. One given as `undefined` returns to its default. */
  configure(options: RootOptions): void;
  /** Runs every clean-up, frees every GPU resource and gives the context back. */
  unmount(): void;
}
