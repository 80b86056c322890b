import type { Bitmap } from '../../assets/bitmap.js';
import type { GpuArray } from '../../assets/gpu-array.js';
import type { Matrix, Point } from '../../math/matrix.js';
import type { PaintedCache } from '../../scene/detail.js';
import type { SceneNode } from '../../scene/node.js';
import type { PickRay } from '../../scene/pick-ray.js';
import type { PaintValues } from '../../scene/primitives.js';
import type { Transform } from '../../scene/transform.js';
import type { Instances } from './instances.js';

// What an element implements in order to be drawn as meshes. It brings its shaders, so an app ships only those it uses.

/**
 * GLSL ES 3.00 with no header. The vertex shader calls `mat4 begin()` for its instance's matrix into the world, may
 * read `own` and `extra(texel)`, and ends with `place(world)`, or if it is `single`, for a corner of a flat thing,
 * with `placeFlat(origin, offset, size, upright)`. The fragment shader has `color` and `isLit`, and ends with
 * `finish(rgb, texelAlpha, alpha, alphaTest)`, or calls `keep(whether)` and sets `result` itself. Where one draw has the
 * vertices of several instances, the vertex shader first sets `member` to which one it is.
 */
export interface MeshProgram {
  /** Names its twin on the CPU, and holds the choices that it was written for. */
  readonly variant: { readonly name: string; readonly options: object };
  /**
   * Whether each draw has one instance, whose record then comes in uniforms. That spares each vertex nine
   * texture reads. Its `color` is constant.
   */
  readonly single?: boolean;
  /** Whether it calls `shade()` or `lightAt()`. It then has a variant for each kind of lighting. */
  readonly lit?: boolean;
  /** GLSL that comes before the lighting, in the fragment shader. */
  readonly prelude?: string;
  /** Set if `fragment` has `USER_CODE` in it: what an error says that the shader is of. It then has `cell()`. */
  readonly subject?: string | undefined;
  readonly vertex: string;
  readonly fragment: string;
}

/** One draw call, made for each instance. All calls of one program have the same names in their records. */
export interface MeshCall {
  readonly program: MeshProgram;
  readonly primitive: 'triangles' | 'lines' | 'points';
  /** An array stands for the same value at every vertex. */
  readonly attributes: Readonly<Record<string, GpuArray | readonly number[]>>;
  readonly uniforms: Readonly<Record<string, number | readonly number[] | GpuArray>>;
  /** For each sampler of a picture, its index among those that the mesh took. */
  readonly pictures: Readonly<Record<string, number>>;
  readonly indices: GpuArray;
  /** How many of the indices are drawn. */
  readonly count: number;
  readonly doubleSided: boolean;
  /** Whether a texel's alpha can discard a pixel. */
  readonly cuts: boolean;
}

/** Where a bitmap's pixels are on the GPU. It has no width while they cannot be drawn. */
export interface Picture {
  readonly page: object;
  readonly x: number;
  readonly y: number;
  /** In pixels. */
  readonly width: number;
}

export interface PictureSink {
  /** With `alone`, it fills a texture whose sampler filters and wraps as the bitmap asks. */
  take(bitmap: Bitmap, premultiplied: boolean, alone: boolean): Picture;
}

/** How a mesh that is one rigid instance differs from its copies, beside its node's transform and paint. */
export interface Rigid {
  /** What takes its vertices into its node's space. */
  readonly stretch: { readonly x: number; readonly y: number; readonly z: number };
  readonly lit: boolean;
}

/** The `primitiveType` of a `MeshSource`. */
export const MESHES = 'meshes';

/** One mesh of a node, which the node describes. */
export interface Mesh extends PictureSink {
  readonly node: MeshSource;
  readonly drawer: MeshDrawer;
  readonly painted: PaintedCache;
  /** Which of its node's meshes it is. */
  readonly part: number;
  /** What places it: its node's own transform, or else its parent's. */
  readonly transform: Transform & {
    /** A point of its space that is near the view. */
    readonly origin: Point;
    /** Sets `out` to take positions relative to that into the world, as shaders are given it. */
    rebasedWorld(out: Matrix): Matrix;
  };
  // As of the last `paintWith`.
  /** It has what the groups around its node do to its colours. */
  readonly paint: PaintValues;
  readonly alpha: boolean;
  /** Its node's, times what that inherits and the alpha of its colour. */
  readonly wholeOpacity: number;
  /** Whether its faces are turned inside out on the screen. */
  readonly insideOut: boolean;

  /** How many times it may cover one pixel. At 0 there is nothing to draw. */
  layers: number;
  /** Meshes that have the very same list are copies, and can share their draws. */
  calls: readonly MeshCall[];
  /** Whether its instances mirror it within its space. */
  mirrored: boolean;
  /** Whether it is made of flat things, among which the later one must win at equal depth. */
  planar: boolean;
  /** `alpha` says whether its texels' alpha counts. With `fades`, it is not solid even where that does not. */
  paintWith(paint: PaintValues, alpha: boolean, defaultDepthTest: boolean, fades?: boolean): void;
  /** Sets `out` to one of the matrices of `transform`, as one of its node's own space. */
  placeIn(outer: Readonly<Matrix>, out: Matrix): Matrix;
}

/** A node that is drawn by programs of its own. It must set `ownsTransform`, unless it goes by `placeIn`. */
export interface MeshSource extends SceneNode {
  readonly meshCount: number;
  createDrawer(): MeshDrawer;
}

/** Draws the meshes of one node in one view. */
export interface MeshDrawer {
  /** Set if it may draw something else in each frame, with no change to its node. */
  readonly live?: boolean;
  /** Has a result while a mesh is one instance, whose `own` floats are those of its copies. A change must mark its node. */
  rigidOf?(mesh: Mesh): Rigid | undefined;
  /** Fills in a mesh, when it is new or its node's geometry is dirty. */
  describe(mesh: Mesh): void;
  writeInstances(mesh: Mesh, instances: Instances): void;
  raycast(mesh: Mesh, ray: PickRay): void;
  /** Adds the depth, in its camera's view, of each plane in which it has faces that look straight at the screen. */
  addFacingLevels?(mesh: Mesh, levels: number[]): void;
}

/** Sets `out` to take a mesh's own space into the world, as shaders are given it. */
export function worldOf(mesh: Mesh, out: Matrix): Matrix {
  const { world, camera } = mesh.transform;
  mesh.placeIn(world, out);
  return camera ? camera.rebase(out) : out;
}
