import { DEPTH_STEPS } from '../frame/tables.js';
import { rgbOf, type Color } from '../math/color.js';
import { copy, identity } from '../math/matrix.js';
import * as Dirty from '../scene/dirty.js';
import type { PickRay } from '../scene/pick-ray.js';
import type { Paint, QuadSource } from '../scene/primitives.js';
import { Quad, snapQuad, type QuadSink } from '../scene/quad.js';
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
  /** Its node's, as of the last update. */
  fitsTo: QuadSource['fitsTo'] = undefined;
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

  update(dirty: number): boolean {
    const { node, writer, ownsTransform, layers, cover } = this;
    const paint = this.findPaint();
    const alpha = paint.alpha ?? true;
    const rekeyed = this.setPaint(writer.keys, paint, alpha, paint.blend === 'normal' && !alpha, paint.lit ?? false);
    if (!(dirty & Dirty.Geometry) && node.repaintable && !ownsTransform && this.quadCount === 1) {
      writer.repaint(this);
      return rekeyed;
    }
    // A transform of its own holds its opacity and its scale.
    if (!(dirty & Dirty.Geometry) && ownsTransform && this.recolor()) return rekeyed;
    this.color = paint.color;
    this.cover = node.cover;
    this.ownsTransform = node.ownsTransform;
    this.transform = this.findTransform();
    writer.write(this);
    return rekeyed || !this.layers !== !layers || this.ownsTransform !== ownsTransform || this.cover !== cover;
  }

  emitQuads(sink: QuadSink): void {
    this.node.emitQuads(sink);
  }

  protected findPaint(): Paint {
    return this.node.paint;
  }

  protected findTransform(): TransformNode {
    const { transforms } = this.writer;
    return this.ownsTransform ? transforms.of(this.node)! : transforms.around(this.node);
  }

  /** Returns whether its quads are right without being made again. */
  private recolor(): boolean {
    const { style } = this.node;
    return style && this.style ? this.writer.restyle(this, style) : this.paint.color === this.color;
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
