import type { Texture } from '../../assets/texture.js';
import { trianglesFeature } from '../../features/triangles/index.js';
import { flatten, type Points } from '../../math/path.js';
import * as Dirty from '../../scene/dirty.js';
import { isPoints, optional, type ValuesOf } from '../../scene/prop.js';
import { rule } from '../../validate/rules.js';
import type { NodeOf, TreeProps } from '../common.js';
import { defineElement, type SceneElement } from '../element.js';
import type { PaintDefaults } from '../paint.js';
import {
  isNumberList,
  MAX_VERTICES,
  type Shape,
  type TrianglesMethods,
  TrianglesNode,
  type TrianglesProps,
  trianglesProps,
} from './triangles-node.js';

export interface RopeProps extends TrianglesProps, TreeProps<RopeNode> {
  /** The line that the picture's middle follows, from its left edge to its right. */
  points: Points;
  /** One for all the points, or one for each. @default the picture's height */
  width?: number | ArrayLike<number> | undefined;
}

export interface RopeNode extends NodeOf<RopeProps, PaintDefaults | 'alpha'>, TrianglesMethods {}

const somePoints = /* @__PURE__ */ rule<Points>('points, as [x, y, x, y], [[x, y]] or [{ x, y }]', isPoints);
const someWidths = /* @__PURE__ */ rule<number | ArrayLike<number>>(
  'a number, or one for each point',
  (value) => typeof value === 'number' || isNumberList(value),
);

const ropeProps = () => ({
  ...trianglesProps(),
  points: { ...optional(somePoints, Dirty.Geometry), isFinite: () => true },
  width: optional(someWidths, Dirty.Geometry),
});

const BLANK_WIDTH = 32;
/** At a sharp bend, its sides reach at most this many times as far out as they do along a straight. */
const MITER_LIMIT = 2;
/** The two triangles between one point's vertices and the next's. */
const STRIP = [0, 1, 2, 2, 1, 3];

/** For each point, how far along the line it is. */
function distancesOf(points: ArrayLike<number>): Float64Array {
  const distances = new Float64Array(points.length / 2);
  for (let i = 1; i < distances.length; i++)
    distances[i] =
      distances[i - 1]! + Math.hypot(points[i * 2]! - points[i * 2 - 2]!, points[i * 2 + 1]! - points[i * 2 - 1]!);
  return distances;
}

/** A strip with two vertices for each point. The picture is spread by length, and points that coincide share a direction. */
function stripAlong(points: ArrayLike<number>, widthAt: (index: number) => number): Shape {
  const distances = distancesOf(points);
  const count = distances.length;
  const length = distances[count - 1] ?? 0;
  const [positions, uvs] = [new Float64Array(count * 4), new Float32Array(count * 4)];
  const directionOf = (from: number, to: number, axis: number) =>
    (points[to * 2 + axis]! - points[from * 2 + axis]!) / (distances[to]! - distances[from]!) || 0;
  for (let i = 0, before = -1, after = 0; i < count; i++) {
    if (distances[i]! > distances[i - 1]!) before = i - 1;
    while (after < count && !(distances[after]! > distances[i]!)) after++;
    const [inX, inY] =
      before < 0
        ? [directionOf(i, after, 0), directionOf(i, after, 1)]
        : [directionOf(before, i, 0), directionOf(before, i, 1)];
    const [x, y] =
      after < count ? [inX + directionOf(i, after, 0), inY + directionOf(i, after, 1)] : [inX * 2, inY * 2];
    const sum = Math.hypot(x, y);
    const [alongX, alongY] = sum > 1e-6 ? [x / sum, y / sum] : [inX, inY];
    const reach = (widthAt(i) / 2) * Math.min(2 / sum, MITER_LIMIT);
    const [middleX, middleY, u] = [points[i * 2]!, points[i * 2 + 1]!, distances[i]! / length || 0];
    positions.set(
      [middleX + alongY * reach, middleY - alongX * reach, middleX - alongY * reach, middleY + alongX * reach],
      i * 4,
    );
    uvs.set([u, 0, u, 1], i * 4);
  }
  const indices = new Uint32Array(Math.max(count - 1, 0) * 6).map((_, i) => Math.floor(i / 6) * 2 + STRIP[i % 6]!);
  return { positions, uvs, indices, colors: undefined, fullColor: 1 };
}

class RopeElement extends TrianglesNode<ValuesOf<ReturnType<typeof ropeProps>>> {
  override check(): void {
    const { points, width } = this.values;
    if (!points) throw this.propError('points', undefined, somePoints.expected);
    const fault = this.widthFault(flatten(points).length / 2);
    if (fault) throw this.propError('width', width, fault);
  }

  protected shapeWith(texture: Texture | null): Shape | null {
    const { width = texture?.height ?? BLANK_WIDTH } = this.values;
    const points = flatten(this.values.points ?? []);
    const fault = this.widthFault(points.length / 2);
    if (fault) this.reportInvalid('width', width, fault);
    else if (points.length > MAX_VERTICES)
      this.reportInvalid('points', '...', `The limit is ${MAX_VERTICES / 2} points.`);
    else return stripAlong(points, (index) => (typeof width === 'number' ? width : width[index]!));
    return null;
  }

  private widthFault(count: number): string | undefined {
    const { width } = this.values;
    return typeof width === 'object' && width.length !== count
      ? `Expected one for each of its ${count} points.`
      : undefined;
  }
}

/** A picture laid along a line, for tails, trails and chains. */
export const Rope: SceneElement<RopeProps> = /* @__PURE__ */ defineElement(
  'Rope',
  RopeElement,
  /* @__PURE__ */ ropeProps(),
  [trianglesFeature],
);
