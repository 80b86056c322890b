import { axisLength } from '../../math/matrix.js';
import type { ModelData, Surface } from '../model.js';
import type { Pose } from '../pose.js';

type Lights = ModelData['lights'];

const SAMPLES = 512;
/** The share of a model's area that gets no more than full light. The rest lies right beside a light. */
const METERED = 0.9;
/** The shader's limit on the gain of a light that is very near. */
const NEAREST_GAIN = 100;

/**
 * Dims a file's lights, all alike, as a camera's exposure would. They are in lux and candela, so daylight is tens of
 * thousands, where 1 shows a surface in its own colour. Lights that are not too bright stay as they are.
 */
export function expose(lights: Lights, surfaces: readonly Surface[], rest: Pose): Lights {
  const points = lights.some(({ kind }) => kind === 'point') ? samplePoints(surfaces, rest) : [];
  const lightAt = (point: number[] | undefined) =>
    lights.reduce((sum, { kind, power, part, range }) => {
      if (kind !== 'point' || !point) return sum + Math.max(...power);
      const m = rest.matrices[part]!;
      const distance = Math.hypot(point[0]! - m[12], point[1]! - m[13], point[2]! - m[14]) / (axisLength(m, 0) || 1);
      return distance > range ? sum : sum + Math.max(...power) * Math.min(distance ** -2, NEAREST_GAIN);
    }, 0);
  const levels = points.map(lightAt).filter((level) => level > 0);
  const white = levels.sort((a, b) => a - b)[Math.floor(levels.length * METERED)] ?? lightAt(undefined);
  return white > 1
    ? lights.map((light) => ({ ...light, power: light.power.map((channel) => channel / white) }))
    : lights;
}

/** Points that are spread evenly over a model's area. */
function samplePoints(surfaces: readonly Surface[], rest: Pose): number[][] {
  const meshes = surfaces
    .filter(({ primitive }) => primitive === 'triangles')
    .map((surface) => ({ positions: rest.deform(surface), indices: surface.indices }));

  /** Visits each triangle as a corner, two edges from it, and its area. */
  function forEachTriangle(visit: (corner: number[], u: number[], v: number[], area: number) => void): void {
    // prettier-ignore
    const corner = [0, 0, 0], u = [0, 0, 0], v = [0, 0, 0];
    const cross = (i: number, j: number) => u[i]! * v[j]! - u[j]! * v[i]!;
    for (const { positions, indices } of meshes) {
      for (let i = 0; i + 2 < indices.length; i += 3) {
        for (let axis = 0; axis < 3; axis++) {
          corner[axis] = positions[indices.data[i]! * 3 + axis]!;
          u[axis] = positions[indices.data[i + 1]! * 3 + axis]! - corner[axis]!;
          v[axis] = positions[indices.data[i + 2]! * 3 + axis]! - corner[axis]!;
        }
        visit(corner, u, v, Math.hypot(cross(1, 2), cross(2, 0), cross(0, 1)) / 2);
      }
    }
  }

  let total = 0;
  forEachTriangle((_corner, _u, _v, area) => (total += area));
  const points: number[][] = [];
  let passed = 0;
  forEachTriangle((corner, u, v, area) => {
    for (passed += area; points.length + 0.5 < (passed / total) * SAMPLES;) {
      // The R2 sequence fills a square evenly, and the square is folded onto the triangle.
      const [s, t] = [(points.length * 0.7548776662) % 1, (points.length * 0.569840291) % 1];
      const [a, b] = s + t > 1 ? [1 - s, 1 - t] : [s, t];
      points.push(corner.map((at, axis) => at + a * u[axis]! + b * v[axis]!));
    }
  });
  return points;
}
