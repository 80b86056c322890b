import { Box } from '../math/box.js';
import { alphaOf, type Color } from '../math/color.js';
import type { Drawing } from './drawing.js';
import type { Filters } from './filters.js';
import type { Call, Instances, Picture, PictureSink } from './mesh.js';
import type { SceneNode } from './node.js';
import type { Pin } from './pin.js';
import { BLENDS, type Blend, type Pass, type Sort } from './priorities.js';
import type { QuadSink } from './quad.js';
import type { ShaderUse, ShaderVariant } from './shader.js';

/** The props that say how an item blends and meets depth. */
export interface Paint {
  blend: Blend;
  alpha: boolean | undefined;
  alphaTest: number | undefined;
  color: Color;
  flash: number;
  flashColor: Color;
  lit: boolean | undefined;
  depthTest: boolean | undefined;
  depthWrite: boolean | undefined;
  shader?: ShaderUse | undefined;
}

/** What makes a node a unit or a translucent. Masks and effects are translucents too. */
export interface Grouping {
  readonly sort: Sort | undefined;
  readonly translucent: boolean;
  readonly isolate: boolean;
  readonly flatten: boolean;
  readonly blend: Blend;
  readonly depthWrite: boolean | undefined;
  readonly mask?: { readonly invert: boolean };
  /** Set for the shape of a mask, which is in no list of items. */
  readonly stencil?: true;
  readonly filters?: Filters | undefined;
}

/** One item that is not a group. Its node makes it, and the planner fills in the rest. */
abstract class Leaf {
  // What the order depends on. The planner reorders when one of these changes.
  blend: Blend = 'normal';
  /** Whether it is in the solid pass when all that it inherits is opaque. */
  solid = false;
  depthTest = false;
  /** Left undefined, it follows the pass. */
  depthWrite: boolean | undefined = undefined;
  /** How many times it may cover one pixel. At 0 there is nothing to draw. */
  layers = 0;
  /** Set for an item that covers the canvas, before or after all else in its list. */
  cover: 'under' | 'over' | null = null;
  /** Whether it is placed by its node's own space, and not within its parent's. */
  ownSpace = false;
  /** Whether it is a flat item that lights fall on. */
  lit = false;
  /** The same in one number, as of the last `noteOrder`. */
  protected noted = -1;

  paint!: Paint;
  /** Whether its texels' alpha counts. */
  alpha = true;
  /** The alpha of its colour. */
  opacity = 1;

  // Its place in the order.
  priority = 0;
  pass: Pass = 'alpha';
  band = 0;
  key = 0;
  /** Its z on the canvas, or NaN where that is not the same all over. */
  level = 0;
  /** How many leaves are drawn before it. */
  rank = 0;

  constructor(readonly node: SceneNode) {}

  /** Whether it is in the order, if its node is shown. */
  get drawn(): boolean {
    return this.layers > 0 && this.opacity > 0;
  }

  setPaint(paint: Paint, alpha: boolean, defaultDepthTest: boolean): void {
    this.paint = paint;
    this.alpha = alpha;
    this.blend = paint.blend;
    this.opacity = alphaOf(paint.color);
    this.solid = !alpha && this.opacity === 1;
    this.depthTest = paint.depthTest ?? defaultDepthTest;
    this.depthWrite = paint.depthWrite;
  }

  /** Whether something that the order depends on has changed since the last call. */
  noteOrder(): boolean {
    const { noted, depthWrite } = this;
    // prettier-ignore
    this.noted =
      BLENDS.indexOf(this.blend) | (+this.solid << 2) | (+this.depthTest << 3) | (depthWrite === undefined ? 16 : +depthWrite << 5) |
      (+this.ownSpace << 6) | (+this.lit << 7) | (+(this.opacity > 0) << 8) | (this.layers << 9);
    return this.noted !== noted;
  }
}

/** A node that is drawn as quads in its plane z = 0. */
export interface FlatSource extends SceneNode {
  readonly paint: Paint;
  /** Whether it may make more than one quad. */
  readonly composite: boolean;
  /** How many of its quads may cover one pixel. */
  readonly layers: number;
  /** Whether it covers all of its extent and no more, with no texel that lets anything through. */
  readonly filled?: boolean;
  layOut(sink: QuadSink): void;
  /** Whether it makes the same quads as a node that has the very same `values`. With this, nodes share those. */
  looksLike?(other: this): boolean;
}

export class Flat extends Leaf {
  readonly kind = 'flat';
  declare readonly node: FlatSource;
  /** How many quads it has, and the lasting slot of the first. The planner knows which slot follows which. */
  quads = 0;
  slot = -1;
  /** The placement that its records hold. */
  placement = 0;
  shader: ShaderVariant | undefined = undefined;
  /** The texture that its last quad reads. */
  page: object | undefined = undefined;
  /** In how many frames it has taken an upload of its own, by moving. */
  moves = 0;
  /** Whether `Retouches` has seen its quad as it was last laid out. */
  retouchable = false;

  /** Takes on all that laying out has told of another. */
  imitate(other: Flat): void {
    this.setPaint(other.paint, other.alpha, other.depthTest);
    this.lit = other.lit;
    this.layers = other.layers;
    this.noted = other.noted;
    this.page = other.page;
  }

  /** Whether the two, as plain siblings, go into one run that is in no capture. */
  isTwinOf(other: Flat | null | undefined): boolean {
    return (
      other?.noted === this.noted && other.page === this.page && other.shader === this.shader && other.placement === 0
    );
  }
}

/** A node that is drawn by programs of its own, in its own space. */
export interface MeshSource extends SceneNode {
  /** Fills in the mesh, after the node's look has changed. */
  describe(mesh: Mesh, pictures: PictureSink): void;
  /** Brings the mesh's `ink` up to date for this frame. */
  prepare(mesh: Mesh): void;
  writeInstances(mesh: Mesh, instances: Instances): void;
  pierce(mesh: Mesh, pin: Pin): void;
  /** Adds the depth, in its camera's view, of each plane in which it has faces that look straight at the screen. */
  addFacingLevels?(levels: number[]): void;
}

export class Mesh extends Leaf {
  readonly kind = 'mesh';
  declare readonly node: MeshSource;
  override ownSpace = true;
  /** What it covers, in its node's space. */
  readonly ink = new Box();
  /** Meshes that have the very same list are copies, and can share their draws. */
  calls: readonly Call[] = [];
  /** What `describe` took, in order. */
  pictures: readonly Picture[] = [];
  /** Whether its instances mirror it within its space. */
  mirrored = false;
  /** Whether it is made of flat things, among which the later one must win at equal depth. */
  flat = false;
  /** The user's own commands, in place of `calls`. */
  drawing: Drawing | null = null;
}

export type Primitive = Flat | Mesh;
