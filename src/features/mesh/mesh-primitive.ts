import { type Bitmap, filterOf } from '../../assets/bitmap.js';
import { Box } from '../../math/box.js';
import { copy, determinant, identity, IDENTITY, type Matrix } from '../../math/matrix.js';
import { snapOrigin } from '../../math/pixel-grid.js';
import type { Instance } from '../../render/instance.js';
import { CustomPrimitive } from '../../render/primitive.js';
import type { RenderContext } from '../../render/primitive-type.js';
import type { AtlasRegion } from '../../render/texture-page.js';
import type { PaintedCache } from '../../scene/detail.js';
import * as Dirty from '../../scene/dirty.js';
import * as Follows from '../../scene/follows.js';
import type { PickRay } from '../../scene/pick-ray.js';
import type { PaintValues } from '../../scene/primitives.js';
import type { Mesh, MeshCall, MeshDrawer, MeshSource } from './mesh.js';
import { NO_ROW, type RigidTable } from './rigid-table.js';

const OWN_CHANGES = Dirty.Geometry | Dirty.Paint | Dirty.Transform;

const scratch = /* @__PURE__ */ identity();

/** One mesh in one view. If its node has no transform, that node's pose places it, and it need not hear of a move. */
export class MeshPrimitive extends CustomPrimitive implements Mesh {
  declare readonly node: MeshSource;
  calls: readonly MeshCall[] = [];
  mirrored = false;
  planar = false;
  /** What its node took when it last described it, in order. */
  pictures: AtlasRegion[] = [];
  /** Whether its vertices are mirrored within `transform`, by its instances or by its node. */
  mirrors = false;
  /** Its row in the `RigidTable`. */
  row = NO_ROW;
  private rekeyed = false;

  constructor(
    instance: Instance,
    readonly drawer: MeshDrawer,
    readonly part: number,
    private readonly context: RenderContext,
    private readonly rigids: RigidTable,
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

  override get posed(): boolean {
    return !this.instance.own;
  }

  override get follows(): number {
    return this.posed ? Follows.Nothing : Follows.Window;
  }

  get insideOut(): boolean {
    return determinant(this.transform.view) < 0 !== this.mirrors;
  }

  describe(dirty: number): boolean {
    if (!(dirty & OWN_CHANGES)) return false;
    const { mirrors } = this;
    const changed = (dirty & (Dirty.Geometry | Dirty.Paint)) !== 0 && this.redescribe();
    if (this.layers === 0) return changed;
    if (this.posed) this.node.applyTiltAndScale(copy(scratch, IDENTITY));
    this.mirrors = (this.posed && determinant(scratch) < 0) !== this.mirrored;
    return changed || this.mirrors !== mirrors;
  }

  override realise(dirty: number): boolean {
    if (!(dirty & (OWN_CHANGES | Dirty.Picture))) return false;
    const { row } = this;
    // Under `pixelArt`, where it is depends on the zoom.
    const rigid = this.layers > 0 && this.posed && !this.transform.viewport.pixelArt && this.drawer.rigidOf?.(this);
    if (!rigid) this.releaseRow();
    else {
      if (row === NO_ROW) this.row = this.rigids.allocate();
      this.rigids.write(this, rigid);
    }
    return this.row !== row;
  }

  placeIn(outer: Readonly<Matrix>, out: Matrix): Matrix {
    const { node, transform } = this;
    copy(out, outer);
    if (!this.posed) return out;
    node.applyTransform(out);
    if (transform.viewport.pixelArt && transform.flat) snapOrigin(out, outer, node.x, node.y, transform.matrix);
    return out;
  }

  /** The box of a node that gives light holds all that this reaches. */
  override contentBounds(): Box {
    const { node } = this;
    return node.scene.lights.has(node as never) ? node.extent(new Box()) : super.contentBounds();
  }

  release(): void {
    for (const region of this.pictures) region.users--;
    this.releaseRow();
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

  private redescribe(): boolean {
    const { calls, pictures, layers, planar } = this;
    this.pictures = [];
    this.rekeyed = false;
    this.drawer.describe(this);
    for (const region of pictures) region.users--;
    return this.rekeyed || this.calls !== calls || this.layers !== layers || this.planar !== planar;
  }

  private releaseRow(): void {
    if (this.row !== NO_ROW) this.rigids.release(this.row);
    this.row = NO_ROW;
  }
}
