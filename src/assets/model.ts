import type { Box } from '../math/box.js';
import type { Matrix } from '../math/matrix.js';
import type { Bitmap } from './bitmap.js';
import type { GpuArray } from './gpu-array.js';
import type { Pose } from './pose.js';

/** A direction or a place in three dimensions. */
export type Vector = readonly [x: number, y: number, z: number];

/** Its colours are amounts of light, and not sRGB. */
export interface SurfaceMaterial {
  readonly color: readonly number[];
  readonly map: Bitmap | null;
  readonly emissive: readonly number[];
  readonly emissiveMap: Bitmap | null;
  readonly metalness: number;
  readonly roughness: number;
  /** Its blue multiplies the metalness, and its green the roughness. */
  readonly metalRoughMap: Bitmap | null;
  readonly normalMap: Bitmap | null;
  readonly normalScale: number;
  /** Its red is the share of ambient light that arrives, as far as `occlusion` says. */
  readonly occlusionMap: Bitmap | null;
  readonly occlusion: number;
  readonly unlit: boolean;
  readonly doubleSided: boolean;
  readonly alpha: boolean;
  readonly alphaTest: number | undefined;
  /** Set for glass and its like, which makes `alpha` true. */
  readonly transmission: Transmission | null;
}

export interface Transmission {
  /** The share of light that passes through, times the red of `map`. */
  readonly factor: number;
  readonly map: Bitmap | null;
  /** Whether the alpha of the base colour counts too. */
  readonly blended: boolean;
}

export const MATTE: SurfaceMaterial = {
  color: [1, 1, 1, 1],
  map: null,
  emissive: [0, 0, 0],
  emissiveMap: null,
  metalness: 0,
  roughness: 1,
  metalRoughMap: null,
  normalMap: null,
  normalScale: 1,
  occlusionMap: null,
  occlusion: 1,
  unlit: false,
  doubleSided: false,
  alpha: false,
  alphaTest: undefined,
  transmission: null,
};

type Floats = GpuArray<Float32Array>;

export interface Attributes {
  position: Floats;
  /** Where it is absent or zero, faces are flat. */
  normal?: Floats;
  /** Its w says which way the bitangent lies. Where it is absent or zero, it follows from the normal map's u and v. */
  tangent?: Floats;
  /** The u and v of two textures each: base colour and emission, normals and metal-roughness, occlusion and transmission. */
  uv?: Floats;
  reliefUv?: Floats;
  shadeUv?: Floats;
  tint?: Floats;
  /** Indices of bones: four with `weights`, and else one. */
  bones?: Floats;
  weights?: Floats;
  /** The vertex's first texel in `morphs`, how many targets it has, and the index of their first weight. */
  morph?: Floats;
}

/** All of a model that has one material, joined up to be drawn at once. Front faces look counter-clockwise. */
export interface Surface {
  readonly material: SurfaceMaterial;
  readonly primitive: 'triangles' | 'lines' | 'points';
  readonly attributes: Attributes;
  readonly indices: GpuArray<Uint32Array>;
  /** For each vertex and target, a texel that moves its position and one that moves its normal. */
  readonly morphs: Floats | null;
}

/** What moves a set of vertices: a joint of a skin, or the part that holds a rigid mesh. */
export interface Bone {
  readonly part: number;
  /** From the vertices' space into the part's. */
  readonly bind: Readonly<Matrix>;
  /** Around the vertices that it moves, before `bind`. */
  readonly box: Box;
}

/** Numbers for each part in a pose: a translation, a quaternion and a scale. */
export const PART_SIZE = 10;
export const ROTATION = 3;
export const SCALE = 7;

/** A tree of parts, parents first. */
export interface Skeleton {
  readonly parents: readonly number[];
  readonly names: ReadonlyMap<string, number>;
  /** `PART_SIZE` numbers for each part, then the weights of all morph targets. */
  readonly rest: Float32Array;
  readonly bones: readonly Bone[];
}

/** The keys of one value of a pose. */
export interface Track {
  /** Where the value is in a pose, and how many numbers it has. */
  readonly at: number;
  readonly size: number;
  readonly rotation: boolean;
  readonly interpolation: 'STEP' | 'LINEAR' | 'CUBICSPLINE';
  readonly times: Float32Array;
  readonly values: Float32Array;
}

/** An animation of a model. */
export interface Clip {
  /** What `animation` calls it. */
  readonly name: string;
  /** In seconds. */
  readonly duration: number;
  /** @internal */
  readonly tracks: readonly Track[];
}

/** A light, at the origin of some space. */
export interface LightData {
  readonly kind: 'ambient' | 'directional' | 'point';
  /** The light that a white surface facing it gives back, in red, green and blue. */
  readonly power: readonly number[];
  /** The way that the light travels. */
  readonly direction: Vector;
  readonly range: number;
  /** Whether it weakens with the square of the distance, as a file's lights do. */
  readonly physical: boolean;
  /** The cosines of the angles at which a spot starts and ends. */
  readonly cone: readonly [inner: number, outer: number] | null;
  readonly shadows?: boolean;
  /** Of its source. */
  readonly radius?: number;
}

/** @internal */
export interface ModelData {
  readonly surfaces: readonly Surface[];
  readonly skeleton: Skeleton;
  readonly rest: Pose;
  readonly lights: readonly (LightData & { part: number })[];
  /** A glTF's y is up. */
  readonly flipsY: boolean;
}

/** A loaded glTF file. Any number of `<Model>` elements can show it, each in a pose of its own. */
export class ModelAsset {
  /** Its clips by name. One with no name goes by its index. */
  readonly animations: Readonly<Record<string, Clip>>;
  /** The names of its joints and parts, for `attachTo`. */
  readonly parts: readonly string[];
  /** @internal */
  readonly data: ModelData;

  /** @internal */
  constructor(data: ModelData, clips: readonly Clip[] = []) {
    this.data = data;
    this.animations = Object.fromEntries(clips.map((clip) => [clip.name, clip]));
    this.parts = [...data.skeleton.names.keys()];
  }
}
