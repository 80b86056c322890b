import { BLEND_MODES, type Pass } from '../../frame/blend-modes.js';
import { Box } from '../../math/box.js';
import { grow } from '../../math/clip.js';
import { type Matrix, multiply } from '../../math/matrix.js';
import { QuadPrimitive } from '../../render/quad-primitive.js';
import type { QuadWriter } from '../../render/quad-writer.js';
import type { TransformNode } from '../../render/transforms.js';
import * as Dirty from '../../scene/dirty.js';
import type { PickRay } from '../../scene/pick-ray.js';
import type { PaintValues } from '../../scene/primitives.js';
import type { Quad, QuadSink } from '../../scene/quad.js';
import type { TransformSource } from '../../scene/transform.js';
import type { PartSet, PartSource, QuadPart } from './part.js';

const onCanvas = /* @__PURE__ */ new Box();

/** In logical pixels: how far snapping may move a quad. */
const SLACK = 2;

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
    node: PartSource,
    writer: QuadWriter,
    private readonly part: QuadPart,
    private readonly space: TransformNode,
  ) {
    super(node, writer);
  }

  override get sortOrigin(): number {
    return this.part.sortOrigin;
  }

  override get blendPass(): Pass {
    return BLEND_MODES[this.node.paint.blend].pass;
  }

  protected override findPaint(): PaintValues {
    const { blend } = this.part;
    return blend === 'normal' ? this.node.paint : { ...this.node.paint, blend };
  }

  override update(dirty: number): boolean {
    const { part } = this;
    const stale = this.version !== part.version || this.node.nearestClock.time >= this.until;
    if (!stale) return (dirty & Dirty.Paint) !== 0 && super.update(Dirty.Paint);
    this.version = part.version;
    this.until = part.nextChange();
    return super.update(Dirty.Geometry);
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

  protected override findTransform(): TransformNode {
    return this.space;
  }
}

/** The first primitive of a `PartSource`. It keeps one for each part linked after itself. */
export class PartsPrimitive extends QuadPrimitive {
  declare readonly node: PartSource;
  private set: PartSet | undefined;
  private parts: readonly QuadPart[] | undefined;
  private readonly primitives = new Map<QuadPart, PartPrimitive>();
  private readonly spaces = new Map<TransformSource, TransformNode>();

  override update(dirty: number): boolean {
    const rekeyed = super.update(dirty);
    if (dirty & Dirty.Geometry) {
      this.set?.close();
      this.set = this.node.openParts(this.transform);
      this.dropAllBut([]);
      this.parts = undefined;
    }
    const parts = this.set!.current();
    if (parts === this.parts) return rekeyed;
    this.parts = parts;
    this.dropAllBut(parts);
    const primitives = parts.map((part) => this.primitives.get(part) ?? this.create(part));
    this.next = primitives[0] ?? null;
    for (let i = 0; i < primitives.length; i++) primitives[i]!.next = primitives[i + 1] ?? null;
    return true;
  }

  /** The store releases the rest of the chain. */
  override release(): void {
    super.release();
    this.set?.close();
    for (const space of this.spaces.values()) this.writer.transforms.release(space);
  }

  private dropAllBut(parts: readonly QuadPart[]): void {
    const { primitives, spaces } = this;
    const kept = new Set(parts);
    for (const [part, primitive] of primitives) if (!kept.has(part) && primitives.delete(part)) primitive.release();
    for (const [node, space] of spaces)
      if (!parts.some((part) => this.set!.spaceOf(part) === node) && spaces.delete(node))
        this.writer.transforms.release(space);
  }

  private create(part: QuadPart): PartPrimitive {
    const primitive = new PartPrimitive(this.node, this.writer, part, this.spaceOf(part));
    this.primitives.set(part, primitive);
    return primitive;
  }

  private spaceOf(part: QuadPart): TransformNode {
    const space = this.set!.spaceOf(part);
    const { transforms } = this.writer;
    if (space && !this.spaces.has(space)) {
      this.spaces.set(space, transforms.create(space, this.transform));
      transforms.recompute(this.spaces.get(space)!);
    }
    return space ? this.spaces.get(space)! : this.transform;
  }
}
