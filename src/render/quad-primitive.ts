import { DEPTH_STEPS } from '../frame/tables.js';
import type { Box } from '../math/box.js';
import { type Color, rgbOf } from '../math/color.js';
import { copy, identity } from '../math/matrix.js';
import * as Dirty from '../scene/dirty.js';
import * as Follows from '../scene/follows.js';
import type { Modulation } from '../scene/modulation.js';
import type { PickRay } from '../scene/pick-ray.js';
import { type PaintValues, QUADS, type QuadSource, type Rasterization } from '../scene/primitives.js';
import { Quad, type QuadSink, snapQuad } from '../scene/quad.js';
import { type Instance, LISTED, REBASED, RESCALED, RESTEPPED } from './instance.js';
import { InstanceFootprint } from './instance-footprint.js';
import { NO_POSE } from './pose-table.js';
import { Primitive } from './primitive.js';
import { NO_SLOT } from './quad-store.js';
import type { QuadWriter } from './quad-writer.js';
import type { TexturePage } from './texture-page.js';
import type { ViewTransform } from './view-transform.js';

/** The quads of one `QuadSource` in one view. They lie in a chain of slots in the `QuadStore`. */
export class QuadPrimitive extends Primitive {
  declare readonly node: QuadSource;
  // Set by `describe`.
  /** Whether `transform` is its node's own. Otherwise its node's pose places it. */
  ownsTransform = false;
  protected blank = true;
  /** Whether its quads must be made again, whatever else has changed. */
  protected outdated = true;

  // Set by the writer.
  firstSlot = NO_SLOT;
  quadCount = 0;
  pose = NO_POSE;
  /** The placement that its records hold. */
  placement = 0;
  /** The texture that its last quad reads. */
  page: TexturePage | null = null;
  /** The bits of each `ShaderClass` that it has ever had, so that a material which comes and goes with an animation leaves the batches as they are. */
  classes = 0;
  /** Whether the GPU had no room for it. */
  refused = false;
  /** The colour and the modulation that its records were written with. */
  color: Color = 0;
  modulation: Modulation | undefined = undefined;
  /** The parameters that its quads share, if they do, and where those are. */
  style: readonly number[] | null = null;
  styleTexel = 0;
  /** What its quads were made for, if they depend on the view. */
  rasterization: Rasterization | undefined = undefined;

  constructor(
    instance: Instance,
    protected readonly writer: QuadWriter,
  ) {
    super(instance);
  }

  override get drawn(): boolean {
    return !this.blank && !this.refused && this.opacity > 0;
  }

  override get posed(): boolean {
    return !this.ownsTransform;
  }

  override get follows(): number {
    const { rasterization } = this;
    if (!rasterization) return this.awaited ? Follows.Window : Follows.Nothing;
    const { scale, scaleX, scaleY } = this.node.values;
    // The steps that it hears of are those of the transform that places it.
    const isScaled = !this.ownsTransform && (Math.abs(scale * scaleX) !== 1 || Math.abs(scale * scaleY) !== 1);
    return rasterization.follows | (isScaled ? Follows.Scale : 0);
  }

  protected override get type(): string {
    return QUADS;
  }

  describe(dirty: number): boolean {
    if (!(dirty & (Dirty.Geometry | Dirty.Paint | Dirty.Transform))) return false;
    const { node, instance, ownsTransform, blank, cover } = this;
    const paint = this.findPaint();
    const alpha = paint.alpha ?? true;
    const rekeyed = this.setPaint(
      this.writer.keys,
      paint,
      alpha,
      paint.blend === 'normal' && !alpha,
      paint.lit ?? instance.space.modulation?.tint.lit ?? false,
      node.fades,
    );
    this.ownsTransform = instance.own !== null && (!instance.parent || node.ownsTransform);
    if (!(dirty & Dirty.Geometry) && this.ownsTransform === ownsTransform) return rekeyed;
    this.outdated = true;
    this.cover = node.cover;
    this.transform = this.findTransform();
    this.blank = !node.valid || this.findBlank();
    return rekeyed || this.blank !== blank || this.ownsTransform !== ownsTransform || this.cover !== cover;
  }

  override realise(dirty: number): boolean {
    const { writer } = this;
    if (this.outdated || dirty & (Dirty.Transform | REBASED)) writer.place(this, (dirty & REBASED) !== 0);
    if (dirty & Dirty.Paint && this.modulation !== this.instance.space.modulation) writer.rewriter!.remodulate(this);
    if (!this.outdated && !this.isStale(dirty) && this.touchUp(dirty)) return false;
    if (Dirty.has(dirty, Dirty.Description) && this.rasterization?.pictures)
      for (const key of this.rasterization.pictures) writer.painted.retire(key);
    this.outdated = false;
    this.awaited = this.findAwaited();
    return writer.write(this, !this.awaited && this.node.valid);
  }

  override retint(): boolean {
    // A carrier holds how dense its riders' pictures are.
    if (!this.isRepaintable || this.instance.parent!.ride) return false;
    this.writer.repaint(this);
    return true;
  }

  emitQuads(sink: QuadSink): Rasterization | undefined {
    return this.node.emitQuads(sink);
  }

  release(): void {
    this.writer.release(this);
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
    this.emitQuads({ quad, footprint: new InstanceFootprint().of(this.instance), painted: this.writer.painted, add });
  }

  protected findPaint(): PaintValues {
    return this.node.paint;
  }

  protected findBlank(): boolean {
    return this.node.blank;
  }

  protected findTransform(): ViewTransform {
    return this.ownsTransform ? this.instance.own! : this.instance.parent!;
  }

  protected findAwaited(): Box | null {
    return (this.ownsTransform && !this.blank && this.writer.rewriter?.awaitedBy(this)) || null;
  }

  private get isRepaintable(): boolean {
    return !this.ownsTransform && !this.rasterization && this.quadCount === 1 && !!this.node.repaintable;
  }

  private isStale(dirty: number): boolean {
    const { awaited, rasterization } = this;
    if (awaited) return this.writer.rewriter!.isSeen(this, awaited);
    if (dirty & REBASED && this.ownsTransform) return true;
    if (!rasterization) return false;
    const { follows } = this;
    // A transform tells by itself when it is drawn at another size. A pose does not.
    const mayBe =
      follows & Follows.Window ||
      dirty & (follows & Follows.Scale ? RESCALED : RESTEPPED) ||
      (!this.ownsTransform && dirty & LISTED);
    if (!mayBe) return false;
    const { pacer } = this.writer;
    const footprint = this.writer.footprint.of(this.instance);
    if (!rasterization.isStale(footprint)) return !!pacer?.isDue(this);
    return !(rasterization.canWait?.(footprint) && pacer?.postpones(this));
  }

  /** Takes in a change of colour, opacity, scale or style. Returns false if its quads must be made again for that. */
  private touchUp(dirty: number): boolean {
    const { writer } = this;
    if (this.awaited || !(dirty & (Dirty.Paint | Dirty.Style))) return true;
    if (!this.ownsTransform) {
      if (this.isRepaintable) writer.repaint(this);
      return this.isRepaintable;
    }
    // A transform of its own holds its opacity and its scale.
    if (!(dirty & Dirty.Style) && this.paint.color === this.color) return true;
    return !!writer.rewriter?.restyle(this);
  }
}
