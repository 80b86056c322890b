import type { Texture } from '../../assets/texture.js';
import type { Box } from '../../math/box.js';
import type { SceneNode } from '../../scene/node.js';
import type { NormalMapped, PaintValues } from '../../scene/primitives.js';

// What an element implements in order to be drawn as flat triangles that may change in every frame.

/** The `primitiveType` of a `TriangleSource`. */
export const TRIANGLES = 'triangles';

export interface Triangles {
  /** x and y of each vertex, in its node's plane. */
  readonly positions: ArrayLike<number>;
  /** u and v of each, from 0 to 1 over the texture. */
  readonly uvs: ArrayLike<number>;
  /** Straight RGBA of each, from 0 to `fullColor`. */
  readonly colors: ArrayLike<number> | undefined;
  readonly fullColor: number;
  /** Three to a triangle, and all in range. */
  readonly indices: ArrayLike<number>;
  /** Rises when `indices` may have changed in place. */
  readonly indexEdits: number;
  /** `null` is plain white. */
  readonly texture: Texture | null;
  readonly bounds: Box;
}

/** It must set `ownsTransform`, and mark its geometry dirty when its arrays change. */
export interface TriangleSource extends SceneNode, NormalMapped {
  readonly paint: PaintValues;
  /** `null` while there is nothing to draw. */
  readonly triangles: Triangles | null;
}
