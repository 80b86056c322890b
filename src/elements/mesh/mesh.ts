import { trianglesFeature } from '../../features/triangles/index.js';
import type { ValuesOf } from '../../scene/prop.js';
import type { NodeOf, TreeProps } from '../common.js';
import { defineElement, type SceneElement } from '../element.js';
import type { PaintDefaults } from '../paint.js';
import {
  MAX_VERTICES,
  numberList,
  TrianglesNode,
  trianglesProps,
  type Shape,
  type TrianglesMethods,
  type TrianglesProps,
} from './triangles-node.js';

export interface MeshProps extends TrianglesProps, TreeProps<MeshNode> {
  /** The x and y of each vertex. */
  positions: ArrayLike<number>;
  /** The u and v of each, from 0 to 1 over `src`. It needs them if it has a `src`. */
  uvs?: ArrayLike<number> | undefined;
  /** Three vertices for each triangle, drawn in this order. @default the vertices in threes */
  indices?: ArrayLike<number> | undefined;
  /** Straight red, green, blue and alpha for each vertex: from 0 to 1, or to 255 in an array of bytes. */
  colors?: ArrayLike<number> | undefined;
}

export interface MeshNode extends NodeOf<MeshProps, PaintDefaults | 'alpha'>, TrianglesMethods {}

const meshProps = () => ({
  ...trianglesProps(),
  positions: numberList(),
  uvs: numberList(),
  indices: numberList(),
  colors: numberList(),
});

type MeshValues = ValuesOf<ReturnType<typeof meshProps>>;
type Fault = readonly [name: 'positions' | 'uvs' | 'indices' | 'colors', expected: string];

function faultOf({ src, normalMap, positions, uvs, indices, colors }: MeshValues): Fault | undefined {
  if (!positions || positions.length % 2 !== 0) return ['positions', 'Expected an x and a y for each vertex.'];
  const count = positions.length / 2;
  if (uvs ? uvs.length !== count * 2 : (src ?? normalMap) !== undefined)
    return ['uvs', `Expected ${count * 2} numbers: a u and a v for each of its ${count} vertices.`];
  if (colors && colors.length !== count * 4)
    return ['colors', `Expected ${count * 4} numbers: RGBA for each of its ${count} vertices.`];
  if ((indices?.length ?? count) % 3 !== 0) return ['indices', 'Expected three for each triangle.'];
  return undefined;
}

function strayIndexOf(indices: ArrayLike<number> | undefined, count: number): Fault | undefined {
  for (let i = 0; indices && i < indices.length; i++) {
    const index = indices[i]!;
    if (!(index >>> 0 === index && index < count))
      return ['indices', `Item ${i} is ${index}, which is not one of its ${count} vertices.`];
  }
  return undefined;
}

function excessOf({ positions, indices }: MeshValues): Fault | undefined {
  if (positions && positions.length > MAX_VERTICES * 2) return ['positions', `The limit is ${MAX_VERTICES} vertices.`];
  return indices && indices.length > MAX_VERTICES * 6
    ? ['indices', `The limit is ${MAX_VERTICES * 2} triangles.`]
    : undefined;
}

/** Indices that were found to be in range, and what they were made or checked for. */
interface Topology {
  readonly given: ArrayLike<number> | undefined;
  readonly edits: number;
  readonly vertexCount: number;
  readonly indices: ArrayLike<number>;
}

class MeshElement extends TrianglesNode<MeshValues> {
  private topology: Topology | undefined;

  override check(): void {
    const fault = !excessOf(this.values) && (faultOf(this.values) ?? this.checkTopology());
    if (fault) throw this.propError(fault[0], this.values[fault[0]], fault[1]);
  }

  /** Brings `topology` up to date, unless an index is out of range. */
  private checkTopology(): Fault | undefined {
    const { topology } = this;
    const edits = this.described.indexEdits;
    const given = this.values.indices;
    const vertexCount = this.values.positions!.length / 2;
    if (topology?.vertexCount === vertexCount && topology.given === given && topology.edits === edits) return undefined;
    const fault = strayIndexOf(given, vertexCount);
    if (!fault)
      this.topology = { given, edits, vertexCount, indices: given ?? new Uint32Array(vertexCount).map((_, i) => i) };
    return fault;
  }

  protected shapeWith(): Shape | null {
    const { values } = this;
    const fault = excessOf(values) ?? faultOf(values) ?? this.checkTopology();
    if (fault) {
      this.reportInvalid(fault[0], values[fault[0]], fault[1]);
      return null;
    }
    const positions = values.positions!;
    const { colors, uvs = positions } = values;
    const { indices } = this.topology!;
    const isBytes = (colors as Partial<Uint8Array> | undefined)?.BYTES_PER_ELEMENT === 1;
    return { positions, uvs, indices, colors, fullColor: isBytes ? 255 : 1 };
  }
}

/** Flat triangles with a picture, for things that bend. Both faces are drawn, and neighbouring meshes share draws. */
export const Mesh: SceneElement<MeshProps> = /* @__PURE__ */ defineElement(
  'Mesh',
  MeshElement,
  /* @__PURE__ */ meshProps(),
  [trianglesFeature],
);
