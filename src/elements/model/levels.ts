import type { ModelData } from '../../assets/model.js';
import type { Matrix } from '../../math/matrix.js';

/** For each axis of a model, where along it lie the faces that are square to it and that look its way, or the other. */
type Planes = { forward: number[]; backward: number[] }[];

const known = /* @__PURE__ */ new WeakMap<ModelData, Planes>();

function planesOf({ surfaces, rest }: ModelData): Planes {
  const triangles = surfaces.filter(({ primitive }) => primitive === 'triangles');
  const deformed = triangles.map((surface) => rest.deform(surface));
  return [0, 1, 2].map((axis) => {
    const [forward, backward] = [new Set<number>(), new Set<number>()];
    for (const [i, { indices, material }] of triangles.entries()) {
      const at = (corner: number, offset: number) => deformed[i]![indices.data[corner]! * 3 + ((axis + offset) % 3)]!;
      for (let a = 0; a + 2 < indices.length; a += 3) {
        if (at(a, 0) !== at(a + 1, 0) || at(a, 0) !== at(a + 2, 0)) continue;
        const area =
          (at(a + 1, 1) - at(a, 1)) * (at(a + 2, 2) - at(a, 2)) - (at(a + 1, 2) - at(a, 2)) * (at(a + 2, 1) - at(a, 1));
        if (area > 0 || (area < 0 && material.doubleSided)) forward.add(at(a, 0));
        if (area < 0 || (area > 0 && material.doubleSided)) backward.add(at(a, 0));
      }
    }
    return { forward: [...forward], backward: [...backward] };
  });
}

/** Adds the depths of a model's faces, at rest, that look at the screen. `m` takes the model into a camera's view. */
export function addFacingLevels(model: ModelData, m: Readonly<Matrix>, levels: number[]): void {
  if (Number(m[2] !== 0) + Number(m[6] !== 0) + Number(m[10] !== 0) !== 1) return;
  const axis = m[2] !== 0 ? 0 : m[6] !== 0 ? 1 : 2;
  const slope = m[axis * 4 + 2]!;
  if (!known.has(model)) known.set(model, planesOf(model));
  const { forward, backward } = known.get(model)![axis]!;
  // Counter-clockwise with y up is clockwise with y down.
  for (const at of slope > 0 === model.flipsY ? forward : backward) levels.push(at * slope + m[14]);
}
