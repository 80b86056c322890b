import type { Viewport } from '../frame/frame.js';
import { type Bounds, type BoundsOptions, Box, isDrawable } from '../math/box.js';
import { clamp01 } from '../math/color.js';
import * as matrix from '../math/matrix.js';
import { aNumber, badValue } from '../validate/rules.js';
import { warn } from '../validate/warn.js';
import { type Billboard, faceCamera } from './billboard.js';
import { boundsOf, isVisual } from './bounds.js';
import type { CameraMatrices } from './camera-matrices.js';
import { type Changes, NO_HANDLE, POSE_SIZE, type PoseField } from './changes.js';
import type { Clock } from './clock.js';
import * as Dirty from './dirty.js';
import type { Grouping } from './grouping.js';
import type { InputValues } from './input-values.js';
import { rolesOf } from './roles.js';
import type { Scene } from './scene.js';
import { Transform } from './transform.js';
import type { View } from './view.js';

/** The props of every node, but for those of its pose: `x`, `y` and `rotation`. */
export interface NodeValues {
  z: number;
  rotationX: number;
  rotationY: number;
  skewX: number;
  skewY: number;
  scale: number;
  scaleX: number;
  scaleY: number;
  scaleZ: number;
  opacity: number;
  visible: boolean;
  priority: string | undefined;
  name: string | undefined;
  attachTo?: string | undefined;
  billboard?: Billboard;
  castShadow?: boolean;
}

const POSE_NAMES = ['x', 'y', 'rotation'] as const;

const scratch = /* @__PURE__ */ new Box();

/** One element of a scene, and what a ref holds. It has the tree, its props and its events, and nothing of how it is drawn. */
export class SceneNode<Values extends NodeValues = NodeValues> {
  /** Names it in the scene's `Changes`, while it is mounted. */
  handle = NO_HANDLE;
  private readonly changes: Changes<SceneNode>;
  /** The props that hold a number that is not finite, and whether that hides the children too. */
  invalid: Map<string, boolean> | null = null;
  /** Its pose while it is not mounted. The scene's `Changes` holds it otherwise. */
  private detachedPose: number[] | null = [0, 0, 0];
  /** How many of the props that React last gave were defined, its pose aside. */
  propCount = 0;

  parentNode: SceneNode | null = null;
  firstChild: SceneNode | null = null;
  lastChild: SceneNode | null = null;
  nextSibling: SceneNode | null = null;
  previousSibling: SceneNode | null = null;

  /** Hidden by React, under Suspense or Activity. */
  suspended = false;
  /** Rises from each sibling to the next. */
  siblingOrder = 0;
  grouping: Grouping | null = null;
  input: InputValues | null = null;
  /** Set if its children are drawn in a view of their own. */
  view: View | null = null;

  /** The name of its element, as in JSX. */
  declare readonly element: string;

  constructor(
    readonly scene: Scene,
    /** It holds only the props that were given, and inherits the defaults, so that a large world stays small. See `copyOf`. */
    readonly values: Values,
  ) {
    this.changes = scene.changes;
  }

  get mounted(): boolean {
    return this.handle !== NO_HANDLE;
  }

  get x(): number {
    return this.getPose(0);
  }

  set x(value: number) {
    this.setPose(0, value);
  }

  get y(): number {
    return this.getPose(1);
  }

  set y(value: number) {
    this.setPose(1, value);
  }

  get rotation(): number {
    return this.getPose(2);
  }

  set rotation(value: number) {
    this.setPose(2, value);
  }

  protected getPose(field: PoseField): number {
    return this.handle === NO_HANDLE
      ? this.detachedPose![field]!
      : this.changes.poses[this.handle * POSE_SIZE + field]!;
  }

  protected setPose(field: PoseField, value: number): void {
    const usual = typeof value === 'number' && isDrawable(value) && this.invalid === null && this.handle !== NO_HANDLE;
    if (usual) this.changes.move(this.handle, field, value);
    else this.checkAndSetPose(field, value);
  }

  private checkAndSetPose(field: PoseField, given: unknown): void {
    const value = given ?? 0;
    if (typeof value !== 'number') throw this.propError(POSE_NAMES[field], value, aNumber.expected);
    this.noteFinite(POSE_NAMES[field], value, isDrawable(value), true);
    if (this.mounted) this.changes.move(this.handle, field, value);
    else this.detachedPose![field] = value;
  }

  /** Takes a handle. Only its scene calls this. */
  register(): void {
    const { changes } = this;
    this.handle = changes.add(this);
    for (let i = 0; i < POSE_SIZE; i++) changes.poses[this.handle * POSE_SIZE + i] = this.detachedPose![i]!;
    this.detachedPose = null;
  }

  /** Gives its handle back. Only its scene calls this. */
  unregister(): void {
    this.detachedPose = [this.getPose(0), this.getPose(1), this.getPose(2)];
    this.changes.remove(this.handle);
    this.handle = NO_HANDLE;
  }

  /** Takes `Dirty` bits. */
  markDirty(dirty: number): void {
    if (!this.mounted) return;
    this.scene.layout?.note(this, dirty);
    if (dirty !== Dirty.None) this.changes.mark(this.handle, dirty);
  }

  /** As in JSX, for messages. */
  get label(): string {
    const { name } = this.values;
    return `<${this.element}${name === undefined ? '' : ` name=${JSON.stringify(name)}`}>`;
  }

  propError(name: string, value: unknown, expected: string): Error {
    return badValue(`<${this.element}>`, name, value, expected);
  }

  /** Reports, once, a value that turns out to be wrong after it was accepted. */
  reportInvalid(name: string, value: unknown, expected: string): void {
    this.scene.reportOnce(this.propError(name, value, expected).message);
  }

  /** Records whether a prop's numbers can be drawn. While they cannot, it is hidden, and if `inherited`, so are its children. */
  noteFinite(name: string, value: unknown, finite: boolean, inherited: boolean): void {
    if (finite === !this.invalid?.has(name)) return;
    if (finite) {
      this.invalid!.delete(name);
      if (this.invalid!.size === 0) this.invalid = null;
    } else {
      (this.invalid ??= new Map()).set(name, inherited);
      if (this.scene.firstWarning(`${this.element} ${name}`)) {
        warn(this.propError(name, value, 'That is not finite, or is too large, so it is not drawn.').message);
      }
    }
    this.markDirty(Dirty.All);
  }

  /** Whether every number it was given can be drawn. */
  get valid(): boolean {
    return this.invalid === null;
  }

  /** Whether it and all under it are left out of the picture. */
  get hidden(): boolean {
    const { values, invalid } = this;
    if (this.suspended || !values.visible || values.opacity <= 0) return true;
    if (invalid) for (const inherited of invalid.values()) if (inherited) return true;
    return false;
  }

  /** Whether neither it nor an ancestor is hidden. */
  get shown(): boolean {
    return !this.hidden && (this.parentNode?.shown ?? true);
  }

  /** Whether React has hidden it or an ancestor, which stops its time. */
  get asleep(): boolean {
    return this.suspended || (this.parentNode?.asleep ?? false);
  }

  get nearestClock(): Clock {
    return this.parentNode?.nearestClock ?? this.scene.clock;
  }

  /** The view that it is drawn in. */
  get nearestView(): View {
    return this.view ?? this.parentNode?.nearestView ?? this.scene.canvas;
  }

  get viewport(): Viewport {
    return this.nearestView.viewport;
  }

  get ownOpacity(): number {
    return clamp01(this.values.opacity);
  }

  /** Whether `x`, `y`, `z`, `rotation` and scale do not say all about where it is. */
  get tilted(): boolean {
    const { rotationX, rotationY, skewX, skewY } = this.values;
    return rotationX !== 0 || rotationY !== 0 || skewX !== 0 || skewY !== 0 || this.placedByParent || !!this.turning;
  }

  /** How its own space turns toward the camera. */
  get turning(): Billboard | undefined {
    return this.values.billboard;
  }

  /** Whether its parent has a say in where it is, by a layout or an attachment. */
  get placedByParent(): boolean {
    return this.values.attachTo !== undefined || (!!this.parentNode && !!rolesOf(this.parentNode).placeChild);
  }

  /** Appends its own transform to `m`. With a camera, `m` leads into the world of that. */
  applyTransform(m: matrix.Matrix, camera?: CameraMatrices | null): void {
    const { z, attachTo } = this.values;
    const parent = this.parentNode && rolesOf(this.parentNode);
    if (attachTo !== undefined && parent?.applyAttachment) parent.applyAttachment(this, attachTo, m);
    else if (attachTo !== undefined && parent)
      this.reportInvalid('attachTo', attachTo, 'Only a child of a <Model> can be attached.');
    parent?.placeChild?.(this, m);
    matrix.translate(m, this.x, this.y, z);
    if (this.turning) faceCamera(m, this.turning, camera);
    matrix.rotateZ(m, this.rotation);
    this.applyTiltAndScale(m);
  }

  /** Appends the part of its transform that comes after its position and `rotation`. */
  applyTiltAndScale(m: matrix.Matrix): void {
    const { rotationX, rotationY, skewX, skewY, scale, scaleX, scaleY, scaleZ } = this.values;
    matrix.rotateY(m, rotationY);
    matrix.rotateX(m, rotationX);
    matrix.skew(m, skewX, skewY);
    matrix.scale(m, scale * scaleX, scale * scaleY, scale * scaleZ);
  }

  // For elements to override.

  /** Names the contract by which it is drawn: `QUADS`, or one that a feature has installed. */
  get primitiveType(): string | null {
    return null;
  }

  /** Whether what it draws, or the light that it gives, needs a matrix of its own. A parent has one anyway. */
  get ownsTransform(): boolean {
    return !!this.turning;
  }

  /** Whether it is part of how its parent looks, and is not drawn itself. */
  get shapesParent(): boolean {
    return false;
  }

  /** What a ref reads for a prop that was not given, where the element works that out: a size, say. */
  impliedValue(_name: string): unknown {
    return undefined;
  }

  /** Throws if its props do not go together. Runs when React has given it new ones. */
  check(): void {}

  /** Runs once it is in a scene, before its children are. */
  onMount(): void {}

  onUnmount(): void {}

  /** Runs when an asset that it was waiting for has come. It throws if its props do not go with that. */
  onAsset(): void {}

  /** Runs when a prop has changed while it is mounted. */
  onChange(_name: string, _old: unknown): void {}

  /** Sets `out` to the box of what it draws itself, in its own space. */
  extent(out: Box): Box {
    return out.clear();
  }

  /**
   * Sets `out` to a box that holds all that it draws itself, in its own space. It may be larger than need be, or
   * everywhere, and is asked of every node in a world. With `measured`, the node is near a view, and may take longer.
   */
  inkBounds(out: Box, _measured: boolean): Box {
    return this.extent(out);
  }

  /** Whether a point of its own plane is in the shape that the pointer hits, where `m` takes that plane onto the canvas. */
  covers(x: number, y: number, _m: Readonly<matrix.Matrix>): boolean {
    return this.extent(scratch).contains(x, y);
  }

  /** Adds the box of what it draws itself, given the matrix from its own space onto the canvas. */
  addOwnBounds(out: Box, m: Readonly<matrix.Matrix>): Box {
    const extent = this.extent(new Box());
    return extent.empty || !this.valid ? out : out.addProjected(extent, m);
  }

  /** Where it is in the view that it is mounted in, by the props as they are now. */
  transformOnCanvas(): Transform {
    this.scene.layout?.run();
    return this.computeTransform();
  }

  private computeTransform(): Transform {
    if (this.view) return new Transform(this, this.view).compute();
    return new Transform(this, (this.parentNode ?? this.scene.root).computeTransform()).compute();
  }

  // The rest is public: see `SceneNodeMethods`.

  get parent(): SceneNode | null {
    return this.parentNode === this.scene.root ? null : this.parentNode;
  }

  getLocalBounds(options?: BoundsOptions): Bounds {
    this.scene.layout?.run();
    return boundsOf(this, new Transform(this, this.nearestView), isVisual('getLocalBounds()', options)).toBounds();
  }

  getBounds(options?: BoundsOptions): Bounds {
    const box = boundsOf(this, this.transformOnCanvas(), isVisual('getBounds()', options));
    return box.empty ? { ...this.toCanvas(0, 0), width: 0, height: 0 } : box.toBounds();
  }

  toLocal(x: number, y: number): matrix.Point {
    return matrix.unproject(this.transformOnCanvas().matrix, x, y);
  }

  toCanvas(x: number, y: number): matrix.Point {
    const point = matrix.project(this.transformOnCanvas().matrix, x, y);
    return { x: point.x, y: point.y };
  }

  setPointerCapture(pointerId: number): void {
    if (typeof pointerId !== 'number') throw badValue('setPointerCapture()', 'pointerId', pointerId, aNumber.expected);
    if (this.mounted) this.scene.inputs.captures.set(pointerId, this);
  }

  releasePointerCapture(pointerId: number): void {
    if (this.hasPointerCapture(pointerId)) this.scene.inputs.captures.delete(pointerId);
  }

  hasPointerCapture(pointerId: number): boolean {
    return this.scene.inputs.captures.get(pointerId) === this;
  }

  focus(): void {
    this.scene.inputs.focus?.(this);
  }
}
