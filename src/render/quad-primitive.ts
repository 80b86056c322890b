import { DEPTH_STEPS } from '../frame/tables.js';
import { Box } from '../math/box.js';
import { grow } from '../math/clip.js';
import { type Color, rgbOf } from '../math/color.js';
import { copy, identity } from '../math/matrix.js';
import * as Dirty from '../scene/dirty.js';
import type { PickRay } from '../scene/pick-ray.js';
import { type PaintValues, QUADS, type QuadSource, type Rasterization } from '../scene/primitives.js';
import { Quad, type QuadSink, snapQuad } from '../scene/quad.js';
import { rolesOf } from '../scene/roles.js';
import { Primitive } from './primitive.js';
import { NO_SLOT } from './quad-store.js';
import type { QuadWriter } from './quad-writer.js';
import type { TexturePage } from './texture-page.js';
import type { TransformNode } from './transforms.js';

/** The quads of one `QuadSource`. They lie in a chain of slots in the `QuadStore`. */
export class QuadPrimitive extends Primitive {
  declare readonly node: QuadSource;
  firstSlot = NO_SLOT;
  quadCount = 0;
  /** Whether `transform` is its node's own. Otherwise its node's pose places it. */
  ownsTransform = false;
  /** The placement that its records hold. */
  placement = 0;
  /** The texture that its last quad reads. */
  page: TexturePage | null = null;
  /** Whether it has ever had one, so that a material which comes and goes with an animation leaves the batches as they are. */
  hasMaterials = false;
  /** What its quads were made for, if they depend on the view. */
  rasterization: Rasterization | undefined = undefined;
  /** Set while it is off the view, and so has no quads: the box that must come into view first. */
  awaited: Box | null = null;
  /** The list of `PrimitiveStore` that it is in. */
  fitsTo: 'scale' | 'view' | undefined = undefined;
  private blank = true;
  /** Whether the GPU had no room for it. */
  refused = false;
  /** The colour that its records were written with. */
  color: Color = 0;
  /** The parameters that its quads share, if they do, and where those are. */
  style: readonly number[] | null = null;
  styleTexel = 0;

  constructor(
    node: QuadSource,
    protected readonly writer: QuadWriter,
  ) {
    super(node, writer.transforms.around(node));
  }

  override get drawn(): boolean {
    return !this.blank && !this.refused && this.opacity > 0;
  }

  protected override get type(): string {
    return QUADS;
  }

  update(dirty: number): boolean {
    const { node, writer, ownsTransform, blank, cover } = this;
    const paint = this.findPaint();
    const alpha = paint.alpha ?? true;
    const rekeyed = this.setPaint(writer.keys, paint, alpha, paint.blend === 'normal' && !alpha, paint.lit ?? false);
    if (!(dirty & Dirty.Geometry) && ownsTransform === node.ownsTransform && this.touchUp(dirty)) return rekeyed;
    if (dirty & Dirty.Geometry) for (const key of this.rasterization?.pictures ?? []) writer.painted.retire(key);
    this.cover = node.cover;
    this.ownsTransform = node.ownsTransform;
    this.transform = this.findTransform();
    this.blank = !node.valid || this.findBlank();
    this.rasterize();
    return rekeyed || this.blank !== blank || this.ownsTransform !== ownsTransform || this.cover !== cover;
  }

  rasterize(): void {
    const ink =
      this.ownsTransform && this.type === this.node.primitiveType ? this.node.inkBounds(new Box(), true) : null;
    this.awaited = ink && !this.blank && !this.isInView(ink) ? ink : null;
    this.color = this.paint.color;
    this.writer.write(this);
  }

  isInView(ink: Box): boolean {
    const { matrix, window } = this.transform;
    return (
      this.node.inSight &&
      grow(new Box().addProjected(ink, matrix), rolesOf(this.node).screenReach ?? 0).overlaps(window)
    );
  }

  protected findBlank(): boolean {
    return this.node.blank;
  }

  emitQuads(sink: QuadSink): Rasterization | undefined {
    return this.node.emitQuads(sink);
  }

  protected findPaint(): PaintValues {
    return this.node.paint;
  }

  protected findTransform(): TransformNode {
    const { transforms } = this.writer;
    return this.ownsTransform ? transforms.of(this.node)! : transforms.around(this.node);
  }

  /** Takes in a change of colour, opacity, scale or style. Returns false if its quads must be made again for that. */
  private touchUp(dirty: number): boolean {
    const { node, writer, rasterization } = this;
    if (this.awaited || !(dirty & (Dirty.Paint | Dirty.Style))) return true;
    if (!this.ownsTransform) {
      const canRepaint = !!node.repaintable && !rasterization && this.quadCount === 1;
      if (canRepaint) writer.repaint(this);
      return canRepaint;
    }
    // A transform of its own holds its opacity and its scale.
    if (!(dirty & Dirty.Style) && this.paint.color === this.color) return true;
    const style = this.style && rasterization?.restyle?.();
    return !!style && writer.restyle(this, style);
  }

  release(): void {
    this.writer.store.releaseChain(this.firstSlot);
  }

  override findLevel(): number {
    if (this.cover) return 0;
    const { facing, matrix: m } = this.transform;
    if (!facing) return NaN;
    const z = this.ownsTransform ? 0 : this.node.values.z;
    const w = m[11] * z + m[15];
    return w > 0 ? Math.round(((m[10] * z + m[14]) / w) * DEPTH_STEPS) / DEPTH_STEPS : Infinity;
  }

  raycast(ray: PickRay): void {
    const { node, transform, cover, ownsTransform } = this;
    const { scale, scaleX, scaleY } = node.values;
    const quad = Object.assign(new Quad(), { color: rgbOf(this.paint.color) });
    function add(): void {
      const m = cover ? identity() : copy(identity(), transform.matrix);
      if (!cover && !ownsTransform) {
        node.applyTransform(m);
        if (transform.viewport.pixelArt)
          snapQuad(quad, m, transform.matrix, node.x, node.y, scale * scaleX, scale * scaleY);
      }
      ray.quad(quad, m, quad.color, quad.opacity);
    }
    this.emitQuads({ quad, footprint: this.writer.footprint.of(node), painted: this.writer.painted, add });
  }
}
