import { type Bitmap, filterOf } from '../../assets/bitmap.js';
import { Box } from '../../math/box.js';
import type { Instance } from '../../render/instance.js';
import { CustomPrimitive } from '../../render/primitive.js';
import type { RenderContext } from '../../render/primitive-type.js';
import type { AtlasRegion } from '../../render/texture-page.js';
import type { PaintedCache } from '../../scene/detail.js';
import * as Dirty from '../../scene/dirty.js';
import type { PickRay } from '../../scene/pick-ray.js';
import type { PaintValues } from '../../scene/primitives.js';
import type { Mesh, MeshCall, MeshDrawer, MeshSource } from './mesh.js';

export class MeshPrimitive extends CustomPrimitive implements Mesh {
  declare readonly node: MeshSource;
  calls: readonly MeshCall[] = [];
  mirrored = false;
  planar = false;
  /** What its node took when it last described it, in order. */
  pictures: AtlasRegion[] = [];
  private rekeyed = false;

  constructor(
    instance: Instance,
    readonly drawer: MeshDrawer,
    readonly part: number,
    private readonly context: RenderContext,
  ) {
    super(instance);
  }

  override get hitByShape(): boolean {
    return false;
  }

  override get live(): boolean {
    return this.drawer.live ?? false;
  }

  get painted(): PaintedCache {
    return this.context.painted;
  }

  describe(dirty: number): boolean {
    if (!(dirty & (Dirty.Geometry | Dirty.Paint))) return false;
    const { calls, pictures, layers } = this;
    this.pictures = [];
    this.rekeyed = false;
    this.drawer.describe(this);
    for (const region of pictures) region.users--;
    return this.rekeyed || this.calls !== calls || this.layers !== layers;
  }

  /** The box of a node that gives light holds all that this reaches. */
  override contentBounds(): Box {
    const { node } = this;
    return node.scene.lights.has(node as never) ? node.extent(new Box()) : super.contentBounds();
  }

  release(): void {
    for (const region of this.pictures) region.users--;
  }

  paintWith(paint: PaintValues, alpha: boolean, defaultDepthTest: boolean, fades = false): void {
    this.rekeyed = this.setPaint(this.context.keys, paint, alpha, defaultDepthTest, true, fades);
  }

  take(bitmap: Bitmap, premultiplied: boolean, alone: boolean): AtlasRegion {
    const filter = filterOf(bitmap, this.transform.viewport.pixelArt);
    const region = this.context.textures.acquire(bitmap, premultiplied, alone ? filter : null);
    this.pictures.push(region);
    return region;
  }

  raycast(ray: PickRay): void {
    this.drawer.raycast(this, ray);
  }
}
