import { aNumber, badValue } from '../validate/rules.js';
import { createGeometry, type Geometry } from './geometry.js';
import type { Vector } from './model.js';

/** A grid of `columns` by `rows` cells, which `at` bends into shape. Seen from its front, u goes right and v down. */
interface Patch {
  columns: number;
  rows: number;
  at(u: number, v: number): { position: readonly number[]; normal: readonly number[] };
}

function stitch(patches: Patch[]): Geometry {
  const shape = { positions: [] as number[], normals: [] as number[], uvs: [] as number[], indices: [] as number[] };
  for (const patch of patches) {
    const { columns, rows } = patch;
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        const here = shape.positions.length / 3;
        const below = here + columns + 1;
        if (row < rows && column < columns) shape.indices.push(here, below, here + 1, here + 1, below, below + 1);
        const { position, normal } = patch.at(column / columns, row / rows);
        shape.positions.push(...position);
        shape.normals.push(...normal);
        shape.uvs.push(column / columns, row / rows);
      }
    }
  }
  return createGeometry(shape);
}

function face(normal: Vector, right: Vector, down: Vector, distance = 0.5): Patch {
  const at = (u: number, v: number) =>
    normal.map((n, i) => n * distance + right[i]! * (u - 0.5) + down[i]! * (v - 0.5));
  return { columns: 1, rows: 1, at: (u, v) => ({ position: at(u, v), normal }) };
}

function checkSides(subject: string, sides: Record<string, number>): void {
  for (const [name, value] of Object.entries(sides)) {
    if (!aNumber.accepts(value)) throw badValue(subject, name, value, aNumber.expected);
  }
}

let cube: Geometry | undefined;
let ball: Geometry | undefined;
let square: Geometry | undefined;

/** A centred box. Each face shows the whole texture. */
export function box(width: number, height = width, depth = width): Geometry {
  checkSides('box()', { width, height, depth });
  cube ??= stitch([
    face([0, 0, 1], [1, 0, 0], [0, 1, 0]),
    face([0, 0, -1], [-1, 0, 0], [0, 1, 0]),
    face([1, 0, 0], [0, 0, -1], [0, 1, 0]),
    face([-1, 0, 0], [0, 0, 1], [0, 1, 0]),
    face([0, -1, 0], [1, 0, 0], [0, 0, 1]),
    face([0, 1, 0], [1, 0, 0], [0, 0, -1]),
  ]);
  return { asset: cube.asset, scale: [width, height, depth] };
}

/** A centred sphere. The middle of the texture faces the viewer. */
export function sphere(radius: number): Geometry {
  checkSides('sphere()', { radius });
  const at = (u: number, v: number) => {
    const ring = Math.sin(v * Math.PI);
    const normal = [-ring * Math.sin(u * 2 * Math.PI), -Math.cos(v * Math.PI), -ring * Math.cos(u * 2 * Math.PI)];
    return { position: normal, normal };
  };
  ball ??= stitch([{ columns: 48, rows: 24, at }]);
  return { asset: ball.asset, scale: [radius, radius, radius] };
}

/** A centred rectangle that faces the viewer. Its back is not drawn. */
export function plane(width: number, height = width): Geometry {
  checkSides('plane()', { width, height });
  square ??= stitch([face([0, 0, 1], [1, 0, 0], [0, 1, 0], 0)]);
  return { asset: square.asset, scale: [width, height, 1] };
}
