import type { DrawConfig, Elements, PrimitiveType, Regl } from 'regl';

// regl generates code for each shape of command, which a strict Content Security Policy forbids at run time. So all our
// draws go through one command, whose code can be generated when the package is built. Its uniforms and attributes are
// numbered slots. A program's own go into those, and regl is told of the slots whatever the driver says.

/** The types of uniform, as GL names them, and how many of each a program may have. */
const CAPACITY = { SAMPLER_2D: 26, FLOAT_MAT4: 6, FLOAT_MAT3: 2, FLOAT_VEC4: 8, FLOAT_VEC2: 5, FLOAT: 4, INT: 4 };

export type SlotType = keyof typeof CAPACITY;

export const UNIFORM_SLOTS = /* @__PURE__ */ Object.entries(CAPACITY).flatMap(([type, count]) =>
  Array<SlotType>(count).fill(type as SlotType),
);
export const ATTRIBUTE_SLOTS = 10;

/** Which vertices a draw has. */
export interface Vertices {
  readonly primitive: PrimitiveType;
  readonly elements: Elements | null;
  readonly offset: number;
  readonly count: number;
  /** Or `NOT_INSTANCED`. */
  readonly instances: number;
}

export const NOT_INSTANCED = -1;

export interface DrawProps {
  /** Stands for a program's sources. */
  readonly key: string;
  vertices: Vertices;
  /** The value in each slot of the uniforms, and of the attributes. */
  readonly u: unknown[];
  readonly a: unknown[];
}

export function drawConfig(regl: Regl): DrawConfig {
  const prop = (path: string) => regl.prop(path as never) as never;
  const slots = (list: 'u' | 'a', length: number) =>
    Object.fromEntries(Array.from({ length }, (_, i) => [list + i, prop(`${list}[${i}]`)]));
  return {
    vert: prop('key'),
    frag: prop('key'),
    uniforms: slots('u', UNIFORM_SLOTS.length),
    attributes: slots('a', ATTRIBUTE_SLOTS),
    primitive: prop('vertices.primitive'),
    elements: prop('vertices.elements'),
    offset: prop('vertices.offset'),
    count: prop('vertices.count'),
    instances: prop('vertices.instances'),
  };
}
