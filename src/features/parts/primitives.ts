import { BLEND_MODES, type Pass } from '../../frame/blend-modes.js';
import { Box } from '../../math/box.js';
import { grow } from '../../math/clip.js';
import { type Matrix, multiply } from '../../math/matrix.js';
import { type Instance, MOVED, REBASED } from '../../render/instance.js';
import { QuadPrimitive } from '../../render/quad-primitive.js';
import type { QuadWriter } from '../../render/quad-writer.js';
import { ViewTransform } from '../../render/view-transform.js';
import * as Dirty from '../../scene/dirty.js';
import * as Follows from '../../scene/follows.js';
import type { PickRay } from '../../scene/pick-ray.js';
import type { PaintValues } from '../../scene/primitives.js';
import { copyOf } from '../../scene/prop.js';
import type { Quad, QuadSink } from '../../scene/quad.js';
import type { TransformSource } from '../../scene/transform.js';
import { SLACK } from '../../scene/view.js';
import type { PartSet, PartSource, QuadPart } from './part.js';

const onCanvas = /* @__PURE__ */ new Box();

/** A ray takes upright quads. This makes one that is turned a unit square, and gives the matrix that then places it. */
function straighten({ corners: c }: Quad, m: Readonly<Matrix>): Readonly<Matrix> {
  if (c[5] === c[1] && c[8] === c[0]) return m;
  const [x, y] = [c[0]!, c[1]!];
  const own: Matrix = [c[4]! - x, c[5]! - y, 0, 0, c[8]! - x, c[9]! - y, 0, 0, 0, 0, 1, 0, x, y, 0, 1];
  for (let i = 0; i < 4; i++) c.set([i & 1, i >> 1], i * 4);
  return multiply(own, m, own);
}

class PartPrimitive extends QuadPrimitive {
  private version = NaN;
  /** When it next looks different. */
  private until = Infinity;

  constructor(
    instance: Instance,
    writer: QuadWriter,
    private readonly part: QuadPart,
    private readonly space: ViewTransform,
  ) {
    super(instance, writer);
  }

  override get sortOrigin(): number {
    return this.part.sortOrigin;
  }

  override get blendPass(): Pass {
    return BLEND_MODES[this.node.paint.blend].pass;
  }

  protected override findPaint(): PaintValues {
    const { blend } = this.part;
    return blend === 'normal' ? this.node.paint : { ...copyOf(this.node.paint), blend };
  }

  override describe(dirty: number): boolean {
    const { part } = this;
    const stale = this.version !== part.version || (this.until < Infinity && this.node.nearestClock.time >= this.until);
    if (!stale) return (dirty & Dirty.Paint) !== 0 && super.describe(Dirty.Paint);
    this.version = part.version;
    this.until = part.nextChange();
    return super.describe(Dirty.Geometry);
  }

  override realise(dirty: number): boolean {
    const { space } = this;
    return super.realise(
      space === this.instance.own || !(dirty & MOVED) ? dirty : (dirty & ~REBASED) | (space.rebased ? REBASED : 0),
    );
  }

  override matrixIn(): Readonly<Matrix> {
    return this.space.matrix;
  }

  protected override findAwaited(): null {
    return null;
  }

  protected override findBlank(): boolean {
    return false;
  }

  override emitQuads(sink: QuadSink): undefined {
    this.part.emitQuads(sink);
  }

  override covers(x: number, y: number): boolean {
    return this.part.covers(x, y);
  }

  override raycast(ray: PickRay): void {
    onCanvas.clear().addProjected(this.part.bounds, this.space.matrix);
    if (!grow(onCanvas, SLACK).contains(ray.x, ray.y)) return;
    super.raycast({ ...ray, quad: (quad, m, color, opacity) => ray.quad(quad, straighten(quad, m), color, opacity) });
  }

  protected override findTransform(): ViewTransform {
    return this.space;
  }
}

/** The first primitive of a `PartSource`. It keeps one for each part linked after itself. */
export class PartsPrimitive extends QuadPrimitive {
  declare readonly node: PartSource;
  private set: PartSet | undefined;
  private parts: readonly QuadPart[] | undefined;
  private readonly primitives = new Map<QuadPart, PartPrimitive>();
  private readonly spaces = new Map<TransformSource, ViewTransform>();

  override get follows(): number {
    return Follows.Window;
  }

  override describe(dirty: number): boolean {
    const rekeyed = super.describe(dirty);
    if (dirty & Dirty.Geometry) {
      this.set?.close();
      this.set = this.node.openParts(this.transform);
      this.dropAllBut([]);
      this.parts = undefined;
    }
    if (dirty & MOVED) for (const space of this.spaces.values()) space.recompute(true);
    const parts = this.set!.current();
    if (parts === this.parts) return rekeyed;
    this.parts = parts;
    this.dropAllBut(parts);
    const primitives = parts.map((part) => this.primitives.get(part) ?? this.create(part));
    this.next = primitives[0] ?? null;
    for (let i = 0; i < primitives.length; i++) primitives[i]!.next = primitives[i + 1] ?? null;
    return true;
  }

  /** It has no quads of its own. */
  override realise(): boolean {
    for (const space of this.spaces.values()) this.writer.transforms.store(space);
    return false;
  }

  /** Whoever calls this releases the rest of the chain too. */
  override release(): void {
    this.set?.close();
    for (const space of this.spaces.values()) this.writer.transforms.release(space);
  }

  private dropAllBut(parts: readonly QuadPart[]): void {
    const { primitives, spaces } = this;
    const kept = new Set(parts);
    for (const [part, primitive] of primitives) if (!kept.has(part) && primitives.delete(part)) primitive.release();
    for (const [source, space] of spaces)
      if (!parts.some((part) => this.set!.spaceOf(part) === source) && spaces.delete(source))
        this.writer.transforms.release(space);
  }

  private create(part: QuadPart): PartPrimitive {
    const primitive = new PartPrimitive(this.instance, this.writer, part, this.spaceOf(part));
    this.primitives.set(part, primitive);
    return primitive;
  }

  private spaceOf(part: QuadPart): ViewTransform {
    const source = this.set!.spaceOf(part);
    if (source && !this.spaces.has(source)) {
      this.spaces.set(source, new ViewTransform(source, this.transform));
      this.spaces.get(source)!.recompute(true);
    }
    return source ? this.spaces.get(source)! : this.transform;
  }
}
