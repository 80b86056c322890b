import type { Surface, Vector } from '../../assets/model.js';
import type { Pose } from '../../assets/pose.js';
import type { Texture } from '../../assets/texture.js';
import { mapAlphaAt } from '../../features/mesh/map-alpha.js';
import type { Mesh } from '../../features/mesh/mesh.js';
import { Box, Z_LIMIT } from '../../math/box.js';
import { identity, invert, type Matrix, type Point } from '../../math/matrix.js';
import type { PickRay } from '../../scene/pick-ray.js';

const box = /* @__PURE__ */ new Box();

/** Tells a ray of the triangles of one mesh of a model that it passes through. `m` takes the model onto the canvas. */
export function raycastModel(
  ray: PickRay,
  mesh: Mesh,
  surfaces: readonly Surface[],
  pose: Pose,
  m: Readonly<Matrix>,
  texture?: Texture,
): void {
  const own = surfaces.filter(({ material }) => (mesh.paint.alpha ?? material.alpha) === mesh.alpha);
  findFaces(ray, mesh.insideOut, own, pose, m, texture);
}

/** The nearest point of a model at a point of the canvas, in the space that `space` takes onto the canvas. */
export function pointOnModel(
  { x, y }: Point,
  mirrored: boolean,
  surfaces: readonly Surface[],
  pose: Pose,
  m: Readonly<Matrix>,
  space: Readonly<Matrix>,
): Vector | undefined {
  let z = -Infinity;
  findFaces({ x, y, face: (face) => (z = face.z <= Z_LIMIT ? Math.max(z, face.z) : z) }, mirrored, surfaces, pose, m);
  const back = invert(identity(), space);
  const along = (row: number) => back[row]! * x + back[4 + row]! * y + back[8 + row]! * z + back[12 + row]!;
  const point = [along(0) / along(3), along(1) / along(3), along(2) / along(3)] as const;
  return point.every(Number.isFinite) ? point : undefined;
}

function findFaces(
  ray: Omit<PickRay, 'quad'>,
  mirrored: boolean,
  surfaces: readonly Surface[],
  pose: Pose,
  m: Readonly<Matrix>,
  texture?: Texture,
): void {
  if (!box.clear().addProjected(pose.box, m).contains(ray.x, ray.y)) return;
  for (const surface of surfaces) {
    const { material, primitive, indices, attributes } = surface;
    if (primitive !== 'triangles') continue;
    const points = pose.deform(surface);
    const row = (vertex: number, i: number) =>
      m[i]! * points[vertex * 3]! +
      m[4 + i]! * points[vertex * 3 + 1]! +
      m[8 + i]! * points[vertex * 3 + 2]! +
      m[12 + i]!;
    // Measured from the ray before dividing by w, a triangle that reaches behind the eye needs no clipping.
    const xs = Float64Array.from({ length: points.length / 3 }, (_, vertex) => row(vertex, 0) - ray.x * row(vertex, 3));
    const ys = xs.map((_, vertex) => row(vertex, 1) - ray.y * row(vertex, 3));
    const cross = (from: number, to: number) => xs[from]! * ys[to]! - ys[from]! * xs[to]!;
    for (let i = 0; i + 2 < indices.length; i += 3) {
      // prettier-ignore
      const a = indices.data[i]!, b = indices.data[i + 1]!, c = indices.data[i + 2]!, p = cross(b, c), q = cross(c, a), r = cross(a, b);
      const sum = p + q + r;
      if (!(p / sum >= 0 && q / sum >= 0 && r / sum >= 0) || (sum > 0 !== mirrored && !material.doubleSided)) continue;
      const mix = (value: (vertex: number) => number) => (value(a) * p + value(b) * q + value(c) * r) / sum;
      const w = mix((vertex) => row(vertex, 3));
      if (w <= 0) continue;
      const map = texture?.frame ? null : (texture?.bitmap ?? material.map);
      const uv = (axis: number) => mix((vertex) => attributes.uv?.data[vertex * attributes.uv.size + axis] ?? 0);
      ray.face({
        z: mix((vertex) => row(vertex, 2)) / w,
        readAlpha: () => material.color[3]! * mapAlphaAt(map, uv(0), uv(1)),
        alphaTest: material.alphaTest,
      });
    }
  }
}
