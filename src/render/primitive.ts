import { BLEND_MODES, type Pass } from '../frame/blend-modes.js';
import type { Mutable } from '../frame/frame.js';
import { Box } from '../math/box.js';
import { alphaOf } from '../math/color.js';
import { identity, type Matrix } from '../math/matrix.js';
import type { Filters } from '../scene/filters.js';
import * as Follows from '../scene/follows.js';
import { tintOf } from '../scene/modulation.js';
import type { SceneNode } from '../scene/node.js';
import type { PickRay } from '../scene/pick-ray.js';
import type { PaintValues } from '../scene/primitives.js';
import { copyOf } from '../scene/prop.js';
import type { BatchKey, BatchKeys } from './batch-key.js';
import type { Instance } from './instance.js';
import type { ViewTransform } from './view-transform.js';

const wanted: Mutable<BatchKey> = {
  type: '',
  blend: 'normal',
  solid: false,
  depthTest: false,
  depthWrite: undefined,
  needsCamera: false,
  shader: undefined,
};

/** An item that is not a group: what the builder holds for something that a node draws. */
export abstract class Primitive {
  /** The node's next primitive. A model has one for each pass that it may need. */
  next: Primitive | null = null;

  readonly node: SceneNode;
  /** What places it: its node's own transform, or else its parent's. */
  transform: ViewTransform;

  // Set by `describe`.
  key!: BatchKey;
  paint!: PaintValues;
  /** Whether its texels' alpha counts. */
  alpha = true;
  /** The alpha of its colour. */
  opacity = 1;
  /** How many times it may cover one pixel. At 0 there is nothing to draw in this view. */
  layers = 0;
  /** Set for one that covers the canvas, before or after all else in its list. */
  cover: 'under' | 'over' | undefined = undefined;
  /** Set for one that shows what is behind it through these, wherever it has quads. */
  backdropFilters: Filters | undefined = undefined;

  // Set by `realise`.
  /** Set while it has nothing to draw until this box of its own space touches the view. It then follows only that. */
  awaited: Box | null = null;

  // Set by the sorter.
  priority = 0;
  pass: Pass = 'alpha';
  bucket = 0;
  sortKey = 0;
  /** Its z on the canvas, or NaN where that is not the same all over. */
  level = 0;

  constructor(readonly instance: Instance) {
    this.node = instance.node;
    this.transform = instance.space;
  }

  /** Names what encodes it. */
  protected get type(): string {
    return this.node.primitiveType!;
  }

  /** Whether it is in the order, if its node is shown. */
  get drawn(): boolean {
    return this.layers > 0 && this.opacity > 0;
  }

  /** Whether its node's pose places it in `transform`, which then has neither the node's scale nor its opacity. */
  get posed(): boolean {
    return false;
  }

  /** Its node's, times what that inherits and the alpha of its colour. */
  get wholeOpacity(): number {
    const { opacity, node, transform } = this;
    return opacity * (this.posed ? node.ownOpacity * transform.opacity : transform.wholeOpacity);
  }

  /** Its pass, unless it is solid. */
  get blendPass(): Pass {
    return BLEND_MODES[this.key.blend].pass;
  }

  get writesDepth(): boolean {
    return this.key.depthWrite ?? this.pass === 'solid';
  }

  /** Whether it draws by its `paint`. Nothing can be assumed of a user's own commands. */
  get predictable(): boolean {
    return true;
  }

  /** Whether the pointer hits it where its node `covers` a point, and not where its triangles are. */
  get hitByShape(): boolean {
    return true;
  }

  /** The y, in its node's space, that it is sorted at. */
  get sortOrigin(): number {
    return 0;
  }

  /** With `hitByShape`: whether a point of its node's plane is in its shape. */
  covers(x: number, y: number, m: Readonly<Matrix>): boolean {
    return this.node.covers(x, y, m);
  }

  /** Catches up with all that the order needs of its node, given the `Dirty` bits. Returns whether that may change its place. */
  abstract describe(dirty: number): boolean;

  /** Catches up with all that the GPU needs. A survey never calls this. Returns whether that changes its batch. */
  realise(_dirty: number): boolean {
    return false;
  }

  /** Takes in a `Dirty.Tint` at once, if it can. */
  retint?(): boolean;

  /** What of its view it must hear of, as `Follows` bits. */
  get follows(): number {
    return Follows.Window;
  }

  /** Its pass, given whether all that it inherits is opaque. */
  passWhen(opaque: boolean): Pass {
    return opaque && this.key.solid && this.key.blend === 'normal' ? 'solid' : this.blendPass;
  }

  /** From its own space onto the canvas. It may be worked out in `out`. */
  matrixIn(out: Matrix): Readonly<Matrix> {
    return this.instance.matrixIn(out);
  }

  /** Gives back all that it holds. */
  abstract release(): void;

  /** Tells a ray of its quads and faces, in drawing order. */
  abstract raycast(ray: PickRay): void;

  /** Its z on the canvas, as the depth buffer sees it, if it faces the screen. */
  findLevel(): number {
    return NaN;
  }

  /** Takes on a paint, and returns whether its key or its being drawn has changed. */
  protected setPaint(
    keys: BatchKeys,
    paint: PaintValues,
    alpha: boolean,
    defaultDepthTest: boolean,
    needsCamera: boolean,
    fades = false,
  ): boolean {
    const { key, opacity } = this;
    this.paint = paint;
    this.alpha = alpha;
    this.opacity = alphaOf(paint.color);
    wanted.type = this.type;
    wanted.blend = paint.blend;
    wanted.solid = !alpha && !fades && this.opacity === 1;
    wanted.depthTest = paint.depthTest ?? (defaultDepthTest || this.instance.space.inBillboard);
    wanted.depthWrite = paint.depthWrite;
    wanted.needsCamera = needsCamera;
    wanted.shader = paint.shader?.variant;
    this.key = keys.intern(wanted);
    return this.key !== key || opacity > 0 !== this.opacity > 0;
  }
}

const onCanvas = /* @__PURE__ */ new Box();
const contents = /* @__PURE__ */ new Box();
const placed = /* @__PURE__ */ identity();

/** A primitive that is not quads. A batch keeps a list of such. */
export abstract class CustomPrimitive extends Primitive {
  /** Whether it may draw something else in each frame, with no change to its node. */
  get live(): boolean {
    return !this.predictable;
  }

  /** Whether it can leave a mark in this frame. A draw that cannot is not made. */
  get touchesWindow(): boolean {
    return this.addBoundsTo(onCanvas.clear()).overlaps(this.transform.window);
  }

  /** Its `paint` has what the groups around it do to its colours. */
  protected override setPaint(
    keys: BatchKeys,
    paint: PaintValues,
    ...rest: [boolean, boolean, boolean, boolean?]
  ): boolean {
    const { modulation } = this.instance.space;
    const rekeyed = super.setPaint(keys, paint, ...rest);
    if (modulation) this.paint = { ...copyOf(paint), ...modulation.after(tintOf(paint)) };
    return rekeyed;
  }

  /** Adds the logical pixels that it covers in this frame. */
  addBoundsTo(out: Box): Box {
    return out.addProjected(this.contentBounds(), this.matrixIn(placed));
  }

  /** What it covers in this frame, in its node's space. The box is reused by the next call. */
  contentBounds(): Box {
    return this.node.inkBounds(contents, true);
  }
}
