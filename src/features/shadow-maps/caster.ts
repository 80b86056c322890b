import type { Bitmap } from '../../assets/bitmap.js';
import { Box } from '../../math/box.js';
import type { Matrix } from '../../math/matrix.js';
import type { SceneNode } from '../../scene/node.js';
import type { Fades } from '../lights/fades.js';
import type { Instances } from '../mesh/instances.js';
import type { MeshCall } from '../mesh/mesh.js';

/** Copies of one model have the very same. */
export interface DepthCalls {
  /** Their programs end with `PACK_DEPTH`. */
  readonly calls: readonly MeshCall[];
  readonly pictures: readonly { readonly bitmap: Bitmap; readonly premultiplied: boolean }[];
}

/** A node that casts by its triangles. */
export interface SolidCaster extends SceneNode {
  /** It has none while there is nothing to draw. */
  readonly depthCalls: DepthCalls | undefined;
  /** `world` takes the node into the world. */
  writeCaster(world: Readonly<Matrix>, opacity: number, instances: Instances): void;
}

/** One of those in its world. A change makes it another object. */
export class Caster {
  /** In its own space. */
  readonly extent: Box;

  constructor(
    readonly node: SolidCaster,
    readonly calls: DepthCalls,
    readonly world: Readonly<Matrix>,
    readonly fades: Fades,
    readonly revision: number,
  ) {
    this.extent = node.extent(new Box());
  }
}
