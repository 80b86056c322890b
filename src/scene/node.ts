import { aNumber, badValue } from '../assets/rules.js';
import { Box, type Bounds } from '../math/box.js';
import { clamp01 } from '../math/color.js';
import * as matrix from '../math/matrix.js';
import type { Clock } from './clock.js';
import { boxOf, type InputValues } from './inputs.js';
import type { Moves } from './moves.js';
import type { Flat, Grouping, Primitive } from './primitives.js';
import type { Scene } from './scene.js';
import type { Space } from './space.js';
import type { BLOCK_BITS } from './table.js';
import { warn } from './warn.js';

// What a change to a node makes stale.
/** Its primitives. */
export const LOOK = 1;
/** Its space, and so all under it. */
export const SPACE = 2;
/** The draw order. */
export const ORDER = 4;
/** Its sort key, and nothing else that the order depends on. Only a move does this: see `onMove`. */
export const KEY = 8;
/** The colour, opacity and scale of its one quad, and no more of its look. */
export const RETOUCH = 16;
/** Whether its quads suit the size and turn that it is drawn at. Only a move does this: see `watchesMoves`. */
export const FIT = 32;

/** The props of every node, but for `x`, `y` and `rotation`, which have fields of their own. */
export interface NodeValues {
  z: number;
  rotationX: number;
  rotationY: number;
  scale: number;
  scaleX: number;
  scaleY: number;
  scaleZ: number;
  opacity: number;
  visible: boolean;
  priority: string | undefined;
  name: string | undefined;
  attachTo?: string | undefined;
}

/** As JSX gives it, not yet checked. */
type Position = Readonly<Partial<Record<'x' | 'y' | 'rotation', unknown>>>;

/** Larger numbers overflow the GPU's floats once they are multiplied, so they count as not finite. */
const TOO_LARGE = 1e15;
export const isDrawable = (value: number): boolean => Math.abs(value) < TOO_LARGE;

type BlockBits = typeof BLOCK_BITS;

/** An angle as quarter turns in -2..2, which a 32-bit float holds well, and right angles exactly. */
export function quarterTurns(radians: number): number {
  const quarters = radians * (2 / Math.PI);
  // Doubles near 3e16 are 4 apart, so the sum rounds to whole turns. With `Math.round`, a move takes a tenth longer.
  return quarters - (quarters + 3e16 - 3e16);
}

const NO_PRIMITIVES: readonly Primitive[] = [];
const scratch = /* @__PURE__ */ new Box();

/** One element of a scene, and what a ref holds. */
export class SceneNode<Values extends NodeValues = NodeValues> {
  // The fields that moving a node touches come first, to share a cache line.
  /** The scene's. */
  private readonly moves: Moves;
  /** The slot that `x`, `y` and `rotation` write straight into, or -1. */
  slot = -1;
  /** What else a move makes stale. */
  onMove = 0;
  /** The round of `moves` that it last gave notice in. */
  movedIn = 0;
  // NaN tells the engine from the start that these hold fractions. Otherwise it reshapes every node at its first move,
  // and keeps the numbers far from it in memory.
  protected ownX = NaN;
  protected ownY = NaN;
  protected ownRotation = NaN;
  /** The props that hold a number that is not finite, and whether that hides the children too. */
  private broken: Map<string, boolean> | null = null;

  readonly scene: Scene;
  /** How many of the props that React last gave were defined, its position aside. */
  propCount = 0;

  values: Values;
  /** Whether other nodes may have the very same `values`, so that it must copy them before it changes one. */
  sharesValues = false;

  /**
   * Its one quad, where the order needs to know nothing else of it: it is shown, with no priority, z or children. That
   * spares three cache misses for each such node. Any change to its place in the order, but for its key, clears it.
   */
  plain: Flat | null = null;
  up: SceneNode | null = null;
  first: SceneNode | null = null;
  last: SceneNode | null = null;
  next: SceneNode | null = null;
  previous: SceneNode | null = null;

  mounted = false;
  /** Hidden by React, under Suspense or Activity. */
  suspended = false;
  /** Why it is in the scene's list of nodes to describe again: `LOOK`, `RETOUCH`, or 0 if it is not. */
  queued = 0;
  /** Whether it has come since the last frame, and the order does not know of it. */
  arriving = false;
  space: Space | null = null;
  primitives = NO_PRIMITIVES;
  grouping: Grouping | null = null;
  input: InputValues | null = null;
  /** Its place in tree order, as of the last reordering. */
  sequence = 0;

  /** The name of its element, as in JSX. */
  declare readonly element: string;

  constructor(scene: Scene, values: Values) {
    this.moves = scene.moves;
    this.ownX = this.ownY = this.ownRotation = 0;
    this.scene = scene;
    this.values = values;
  }

  // The setters repeat themselves on purpose: once many kinds of node have been moved, shared helpers make a loop of
  // moves several times slower. They spell out their constants, which a bundler may turn into variables, and square
  // where `Math.abs` would be a call. Keep them short: unless the engine inlines all three, it allocates their numbers,
  // and the fewer their instructions, the more nodes the processor fetches from memory at once.

  get x(): number {
    return this.ownX;
  }

  set x(value: number) {
    if (typeof value !== 'number' || !(value * value < 1e30) || this.broken) value = this.admit('x', value);
    this.ownX = value;
    const { slot, moves } = this;
    if (slot >= 0) moves.data[slot << 2] = value;
    const news = slot >> (4 satisfies BlockBits) !== moves.open || this.onMove !== 0;
    if (news && this.movedIn !== moves.round && (slot >= 0 || this.onMove !== 0)) moves.add(this);
  }

  get y(): number {
    return this.ownY;
  }

  set y(value: number) {
    if (typeof value !== 'number' || !(value * value < 1e30) || this.broken) value = this.admit('y', value);
    this.ownY = value;
    const { slot, moves } = this;
    if (slot >= 0) moves.data[(slot << 2) | 1] = value;
    const news = slot >> (4 satisfies BlockBits) !== moves.open || this.onMove !== 0;
    if (news && this.movedIn !== moves.round && (slot >= 0 || this.onMove !== 0)) moves.add(this);
  }

  get rotation(): number {
    return this.ownRotation;
  }

  set rotation(value: number) {
    if (typeof value !== 'number' || !(value * value < 1e30) || this.broken) value = this.admit('rotation', value);
    this.ownRotation = value;
    const { slot, moves } = this;
    if (slot >= 0) moves.data[(slot << 2) | 2] = quarterTurns(value);
    const news = slot >> (4 satisfies BlockBits) !== moves.open || this.onMove !== 0;
    if (news && this.movedIn !== moves.round && (slot >= 0 || this.onMove !== 0)) moves.add(this);
  }

  /**
   * The three setters in one, for those of its props that differ from `before`. Returns false, perhaps after some, if
   * the setters must do it, as when a value is amiss.
   */
  reposition(before: Position, { x, y, rotation }: Position): boolean {
    if (this.broken) return false;
    const { slot, moves } = this;
    const { data } = moves;
    let moved = false;
    if (x !== before.x) {
      if (typeof x !== 'number' || !isDrawable(x)) return false;
      this.ownX = x;
      if (slot >= 0) data[slot * 4] = x;
      moved = true;
    }
    if (y !== before.y) {
      if (typeof y !== 'number' || !isDrawable(y)) return false;
      this.ownY = y;
      if (slot >= 0) data[slot * 4 + 1] = y;
      moved = true;
    }
    if (rotation !== before.rotation) {
      if (typeof rotation !== 'number' || !isDrawable(rotation)) return false;
      this.ownRotation = rotation;
      if (slot >= 0) data[slot * 4 + 2] = quarterTurns(rotation);
      moved = true;
    }
    const news = slot >> (4 satisfies BlockBits) !== moves.open || this.onMove !== 0;
    if (moved && news && this.movedIn !== moves.round && (slot >= 0 || this.onMove !== 0)) moves.add(this);
    return true;
  }

  /** The slow way into the three setters above. */
  protected admit(name: string, value: unknown): number {
    value ??= 0;
    if (typeof value !== 'number') throw this.refuse(name, value, aNumber.expected);
    this.noteFinite(name, value, isDrawable(value), true);
    return value;
  }

  /** As in JSX, for messages. */
  get label(): string {
    const { name } = this.values;
    return `<${this.element}${name === undefined ? '' : ` name=${JSON.stringify(name)}`}>`;
  }

  refuse(name: string, value: unknown, expected: string): Error {
    return badValue(`<${this.element}>`, name, value, expected);
  }

  /** Reports, once, a value that turns out to be wrong after it was accepted. */
  complain(name: string, value: unknown, expected: string): void {
    this.scene.reportOnce(this.refuse(name, value, expected).message);
  }

  noteFinite(name: string, value: unknown, finite: boolean, inherited: boolean): void {
    if (finite === !this.broken?.has(name)) return;
    if (finite) {
      this.broken!.delete(name);
      if (this.broken!.size === 0) this.broken = null;
    } else {
      (this.broken ??= new Map()).set(name, inherited);
      const subject = `${this.element} ${name}`;
      if (this.scene.firstWarning(subject)) {
        warn(this.refuse(name, value, 'That is not finite, or is too large, so it is not drawn.').message);
      }
    }
    this.touch(LOOK | SPACE | ORDER);
  }

  /** Marks what a change has made stale. */
  touch(change: number): void {
    if (this.mounted && change !== 0) this.scene.touch(this, change);
  }

  /** Whether it and all under it are left out of the picture. */
  get hidden(): boolean {
    const { values, broken } = this;
    if (this.suspended || !values.visible || values.opacity <= 0) return true;
    if (broken) for (const inherited of broken.values()) if (inherited) return true;
    return false;
  }

  /** Whether neither it nor an ancestor is hidden. */
  get shown(): boolean {
    return !this.hidden && (this.up?.shown ?? true);
  }

  /** Whether React has hidden it or an ancestor, which stops its time. */
  get asleep(): boolean {
    return this.suspended || (this.up?.asleep ?? false);
  }

  get nearestClock(): Clock {
    return this.up?.nearestClock ?? this.scene.clock;
  }

  /** Whether every number it was given can be drawn. */
  get sound(): boolean {
    return this.broken === null;
  }

  get brokenProps(): string[] {
    return [...(this.broken?.keys() ?? [])];
  }

  /** What about it only a browser can draw, in words. */
  get needsGpu(): string | undefined {
    return undefined;
  }

  get ownOpacity(): number {
    return clamp01(this.values.opacity);
  }

  /** Whether `x`, `y`, `z`, `rotation` and scale do not say all about where it is. */
  get tilted(): boolean {
    const { rotationX, rotationY, attachTo } = this.values;
    return rotationX !== 0 || rotationY !== 0 || attachTo !== undefined;
  }

  get isCamera(): boolean {
    return false;
  }

  /** Whether a change of its own `x`, `y` or `rotation` can call for other quads. */
  get watchesMoves(): boolean {
    return false;
  }

  /** The text that it shows. */
  get caption(): string | undefined {
    return undefined;
  }

  /** Whether it is part of how its parent looks. */
  get shapesParent(): boolean {
    return false;
  }

  /** Appends its own transform to `m`. */
  place(m: matrix.Matrix): void {
    const { z, rotationX, rotationY, scale, scaleX, scaleY, scaleZ, attachTo } = this.values;
    if (attachTo !== undefined) this.up?.attach(this, attachTo, m);
    matrix.translate(m, this.ownX, this.ownY, z);
    matrix.rotateZ(m, this.ownRotation);
    matrix.rotateY(m, rotationY);
    matrix.rotateX(m, rotationX);
    matrix.scale(m, scale * scaleX, scale * scaleY, scale * scaleZ);
  }

  // For elements to override.

  /** A camera appends its transform to `m`, but for its position. */
  aim(_m: matrix.Matrix, _withPerspective: boolean): void {}
  /** A model appends to `m` where one of its parts is. */
  attach(child: SceneNode, part: string, _m: matrix.Matrix): void {
    child.complain('attachTo', part, 'Only a child of a <Model> can be attached.');
  }
  /** What a ref reads for a prop that was not given, where the element works that out: a size, say. */
  implied(_name: string): unknown {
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
  onChange(name: string, old: unknown): void {
    if (name !== 'opacity') return;
    // Opacity decides what is hidden at 0, and what is solid at 1.
    const { opacity } = this.values;
    const hides = Math.min(opacity, old as number) <= 0;
    if (hides || (Math.max(opacity, old as number) >= 1 && this.plain?.solid !== false)) this.touch(ORDER);
  }
  /** Sets `out` to the box of what it draws itself, in its own space. */
  extent(out: Box): Box {
    return out.clear();
  }

  /** Whether a point of its own plane is in the shape that the pointer hits. */
  covers(x: number, y: number): boolean {
    return this.extent(scratch).contains(x, y);
  }

  /** From its own space onto the canvas. It is worked out in `out`, unless the node has it at hand. */
  matrixToCanvas(out = matrix.identity()): Readonly<matrix.Matrix> {
    this.scene.updateSpaces();
    if (this.space) return this.space.matrix;
    this.place(matrix.copy(out, this.up?.matrixToCanvas(out) ?? matrix.IDENTITY));
    return out;
  }

  /** Adds the box of what it draws itself on the canvas. */
  addOwnBounds(out: Box): Box {
    const extent = this.extent(new Box());
    return extent.empty || !this.sound ? out : out.addProjected(extent, this.matrixToCanvas());
  }

  private addBounds(out: Box): Box {
    this.addOwnBounds(out);
    const area = this.primitives.length === 0 && this.input?.hitArea;
    if (typeof area === 'object') out.addProjected(boxOf(area), this.matrixToCanvas());
    for (let child = this.first; child; child = child.next)
      if (!child.hidden && !child.grouping?.stencil) child.addBounds(out);
    return out;
  }

  // The rest is public: see `SceneNodeMethods`.

  get parent(): SceneNode | null {
    return this.up === this.scene.root ? null : this.up;
  }

  getBounds(): Bounds {
    const box = this.addBounds(new Box());
    return box.empty ? { ...this.toCanvas(0, 0), width: 0, height: 0 } : box.toBounds();
  }

  toLocal(x: number, y: number): matrix.Point {
    return matrix.unproject(this.matrixToCanvas(), x, y);
  }

  toCanvas(x: number, y: number): matrix.Point {
    const point = matrix.project(this.matrixToCanvas(), x, y);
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
