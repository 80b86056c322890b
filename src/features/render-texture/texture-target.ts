import type { Bitmap } from '../../assets/bitmap.js';
import type { Rgba } from '../../frame/frame.js';
import type { Instance } from '../../render/instance.js';
import type { SceneNode } from '../../scene/node.js';
import type { View } from '../../scene/view.js';
import type { PixelSink } from './command.js';

/** A view that is drawn into a bitmap. */
export interface TextureTarget {
  /** Errors name it. */
  readonly node: SceneNode;
  /** Nothing is drawn unless it is. */
  readonly shown: boolean;
  readonly view: View;
  readonly bitmap: Bitmap;
  /** Set if nothing else shows its bitmap. */
  readonly shownBy?: Instance;
  /** Whether drawing it twice leaves another picture than drawing it once. */
  readonly accumulates?: boolean;
  /** If it accumulates, what the bitmap starts as. Each new list starts it again. */
  readonly blank?: Rgba;
  /** The scene's `commits` when it was last told to start again. What those left to paint is then moot. */
  readonly clearedAfter?: number;
  /** Set while someone waits for the pixels of its bitmap. */
  readonly reader?: PixelSink | undefined;
}
