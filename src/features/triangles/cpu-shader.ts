import { clamp01 } from '../../math/color.js';
import {
  newVertices,
  NormalReader,
  PageReader,
  VARYINGS,
  Vector,
  type MeshStage,
  type Texel,
  type Vertex,
} from '../mesh/cpu-stage.js';
import { INSTANCE } from '../mesh/instances.js';
import { MODE } from './shader.js';

/** The varyings are u and v, the tint, and the place in the world. */
const TINT = VARYINGS + 2;
const WORLD = TINT + 4;

/** `shader.ts` on the CPU. */
export function drawTriangles(stage: MeshStage): void {
  const { indices, call } = stage;
  const owner = stage.attribute('owner');
  const first = call.first ?? 0;
  for (let from = first, to = first; from < first + call.count; from = to) {
    const member = owner(indices[from]!, 0);
    while (to < first + call.count && owner(indices[to]!, 0) === member) to += 3;
    drawMember(stage.member(member), from, to);
  }
}

function wrapped(turns: number, wrap: number): number {
  if (wrap === 0) return clamp01(turns);
  return wrap === 1 ? turns - Math.floor(turns) : 1 - Math.abs(turns - 2 * Math.floor(turns / 2) - 1);
}

function drawMember(stage: MeshStage, from: number, to: number): void {
  const { record, lighting, polygon, indices } = stage;
  const [corner, tint] = [stage.attribute('corner'), stage.attribute('cornerTint')];
  const own = stage.extras.subarray(record[INSTANCE.own]! * 4);
  const is = (bit: number) => (own[8]! & bit) !== 0;
  const corners = newVertices(3, WORLD + 3) as [Vertex, Vertex, Vertex];
  const [varyings, world] = [new Float64Array(9), new Vector()];
  const reader = new PageReader(polygon, 0);
  const normals = new NormalReader(polygon, 0);
  const normalPage = own[10] ? stage.picture('normalPage') : undefined;
  reader.page = is(MODE.textured) ? stage.picture('page') : undefined;
  reader.nearest = is(MODE.nearest);
  reader.averaged = is(MODE.averaged);
  for (let i = 0; i < 4; i++) reader.texelBounds[i] = own[i]! + (i < 2 ? 0.5 : -0.5);

  function texelAlong(axis: number, at: number): number {
    if (!reader.page) return at;
    const size = own[6 + axis]! - own[4 + axis]!;
    return own[4 + axis]! + size * wrapped((at - own[4 + axis]!) / Math.max(size, 1), own[9]!);
  }

  function shade(x: number, y: number, out: Texel): boolean {
    reader.moveTo(x, y);
    const [u, v] = [texelAlong(0, reader.u), texelAlong(1, reader.v)];
    reader.read(u, v, reader.reduction, out);
    if (reader.page && (u < own[0]! - 0.01 || v < own[1]! - 0.01 || u > own[2]! + 0.01 || v > own[3]! + 0.01))
      out.fill(0);
    polygon.interpolate(x, y, varyings);
    const fade = clamp01(varyings[TINT - VARYINGS + 3]!);
    const coverage = Math.max(fade, 1e-6) * (is(MODE.alpha) ? Math.max(out[3], 1e-6) : 1);
    for (let i = 0; i < 3; i++)
      out[i]! *= (clamp01(varyings[TINT - VARYINGS + i]!) * record[INSTANCE.color + i]!) / coverage;
    if (stage.lit)
      lighting.shade(out, world.read(varyings, WORLD - VARYINGS), normals.normalAt(u, v, reader, lighting.faceNormal));
    return stage.finish(x, y, out, is(MODE.alpha), -1, fade);
  }

  for (let at = from; at < to; at += 3) {
    for (const [k, vertex] of corners.entries()) {
      const index = indices[at + k]!;
      for (let i = 0; i < 2; i++) vertex[VARYINGS + i] = corner(index, 2 + i);
      for (let i = 0; i < 4; i++) vertex[TINT + i] = tint(index, i);
      for (let i = 0; i < 3; i++)
        vertex[WORLD + i] =
          record[i * 4]! * corner(index, 0) + record[i * 4 + 1]! * corner(index, 1) + record[i * 4 + 3]!;
      stage.place(vertex, WORLD, is(MODE.facing));
    }
    if (!stage.begin(...corners)) continue;
    reader.restart();
    if (stage.lit) lighting.setFace(...corners, WORLD);
    normals.setFace(corners, WORLD, lighting.faceNormal, normalPage, stage.extras.subarray(own[10]! * 4));
    stage.fill({ shade });
  }
}
