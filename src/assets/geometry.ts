import { Box } from '../math/box.js';
import { toLinear } from '../math/color.js';
import { IDENTITY } from '../math/matrix.js';
import { aBoolean, badValue, checkOptions, isRecord, rule, type Rules } from '../validate/rules.js';
import { GpuArray } from './gpu-array.js';
import { MATTE, ModelAsset, type Attributes, type Surface, type Vector } from './model.js';
import { Pose } from './pose.js';

/** A shape for `<Model geometry>`. Built-in ones are compared by value, so they can be written inline. */
export interface Geometry {
  /** @internal */
  readonly asset: ModelAsset;
  /** Stretches the shape along x, y and z. All boxes are one cube, so they share a draw call. */
  readonly scale: Vector;
}

/** The options of `createGeometry`. */
export interface GeometryOptions {
  /** x, y and z of each vertex, in scene axes: y is down. */
  positions: ArrayLike<number>;
  /** Three for each triangle, counter-clockwise as seen from its front. By default, the vertices in order. */
  indices?: ArrayLike<number> | undefined;
  /** Three for each vertex. Without them, faces are flat. */
  normals?: ArrayLike<number> | undefined;
  /** Two for each vertex. (0, 0) is the texture's top left. */
  uvs?: ArrayLike<number> | undefined;
  /** Three or four for each vertex: sRGB and alpha, from 0 to 1. */
  colors?: ArrayLike<number> | undefined;
  /** Whether back faces are drawn too. */
  doubleSided?: boolean | undefined;
}

export const isGeometry = (value: unknown): value is Geometry => isRecord(value) && value.asset instanceof ModelAsset;

const someNumbers = /* @__PURE__ */ rule<ArrayLike<number>>(
  'an array of finite numbers',
  (value) => (Array.isArray(value) || ArrayBuffer.isView(value)) && (value as number[]).every(Number.isFinite),
);

const RULES: Rules<GeometryOptions> = {
  positions: someNumbers,
  indices: someNumbers,
  normals: someNumbers,
  uvs: someNumbers,
  colors: someNumbers,
  doubleSided: aBoolean,
};

/** Makes a shape of one's own. The arrays are copied. */
export function createGeometry(options: GeometryOptions): Geometry {
  checkOptions('createGeometry()', options, RULES);
  const refuse = (name: keyof GeometryOptions, expected: string) =>
    badValue('createGeometry()', name, options[name], expected);
  const { positions, normals, uvs, colors, doubleSided = false } = options;
  if (!positions || positions.length % 3 !== 0) throw refuse('positions', 'Expected three numbers for each vertex.');
  const count = positions.length / 3;
  const read = (name: 'positions' | 'normals' | 'uvs' | 'colors', size: number) => {
    if (options[name]!.length === count * size) return new GpuArray(Float32Array.from(options[name]!), size);
    throw refuse(name, `Expected ${size} numbers for each of the ${count} vertices.`);
  };
  const attributes: Attributes = { position: read('positions', 3) };
  if (normals) attributes.normal = read('normals', 3);
  if (uvs) attributes.uv = read('uvs', 2);
  if (colors) {
    const tint = (attributes.tint = read('colors', colors.length === count * 4 ? 4 : 3));
    tint.data = tint.data.map((value, i) => (i % tint.size < 3 ? toLinear(value) : value));
  }
  const indices = options.indices ? Uint32Array.from(options.indices) : new Uint32Array(count).map((_, i) => i);
  if (indices.length % 3 !== 0 || indices.some((index) => index >= count)) {
    throw refuse(
      options.indices ? 'indices' : 'positions',
      `Expected three of the ${count} vertices for each triangle.`,
    );
  }

  const material = { ...MATTE, doubleSided };
  const surfaces: Surface[] = [
    { material, attributes, primitive: 'triangles', indices: new GpuArray(indices, 1), morphs: null },
  ];
  const bones = [{ part: 0, bind: IDENTITY, box: new Box() }];
  const skeleton = { parents: [-1], names: new Map(), rest: Float32Array.of(0, 0, 0, 0, 0, 0, 1, 1, 1, 1), bones };
  const rest = new Pose(skeleton).tighten(surfaces);
  return { asset: new ModelAsset({ surfaces, skeleton, rest, lights: [], flipsY: false }), scale: [1, 1, 1] };
}
