import { VARYINGS, Vector, type MeshStage, type Vertex } from '../../features/mesh/cpu-stage.js';
import { INSTANCE } from '../../features/mesh/instances.js';
import type { Features } from './shader.js';

/** Where each varying starts, counted from the first. */
// prettier-ignore
export const VARYING = {
  uv: 0, emissiveUv: 2, normalUv: 4, metalRoughUv: 6, occlusionUv: 8, transmissionUv: 10, world: 12, facing: 15, tinted: 18, rightward: 22, count: 26,
} as const;

const UVS = ['uv', 'reliefUv', 'shadeUv'] as const;

/** The vertex stage of `shader.ts`. It gives each vertex by its index, and works each out once. */
export function vertexShader(stage: MeshStage, { SKIN, MORPH, TANGENTS }: Features): (index: number) => Vertex {
  const { record, extras } = stage;
  const position = stage.attribute('position');
  const normal = stage.attribute('normal');
  const tangent = stage.attribute('tangent');
  const morph = stage.attribute('morph');
  const tint = stage.attribute('tint');
  const bones = stage.attribute('bones');
  const weights = stage.attribute('weights');
  const uvs = UVS.map((name) => stage.attribute(name));
  const [baseColor, morphs] = [stage.uniform('baseColor')!, stage.uniform('morphs')!];
  const [skin, rows] = [new Float64Array(12), new Float64Array(12)];
  const [point, away, part, facing] = [new Vector(), new Vector(), new Vector(), new Vector()];
  const [axisX, axisY, axisZ] = [new Vector(), new Vector(), new Vector()];
  const known: Vertex[] = [];

  function applyMorphs(index: number): void {
    for (let i = 0; i < morph(index, 1); i++) {
      const weight = extras[record[INSTANCE.own + 1]! * 4 + morph(index, 2) + i]!;
      const at = (morph(index, 0) + i * 2) * 4;
      point.addScaled(part.read(morphs, at), weight);
      away.addScaled(part.read(morphs, at + 4), weight);
    }
  }

  /** Sets `rows` to the instance's matrix times the vertex's bones. */
  function applyBones(index: number): void {
    let total = 0;
    skin.fill(0);
    for (let i = 0; i < (SKIN ? 4 : 1); i++) {
      const weight = SKIN ? weights(index, i) : 1;
      const at = (record[INSTANCE.own]! + bones(index, i) * 3) * 4;
      for (let k = 0; weight !== 0 && k < 12; k++) skin[k]! += extras[at + k]! * weight;
      total += weight;
    }
    for (let k = 0; k < 12; k++) {
      const [row, column] = [k & ~3, k & 3];
      rows[k] =
        record[row]! * skin[column]! +
        record[row + 1]! * skin[4 + column]! +
        record[row + 2]! * skin[8 + column]! +
        (column === 3 ? record[k]! * total : 0);
    }
  }

  /** The cofactors keep a normal square to its face, and their sign keeps it outside under a mirror. */
  function turnNormal(): Vector {
    axisX.set(rows[0]!, rows[4]!, rows[8]!);
    axisY.set(rows[1]!, rows[5]!, rows[9]!);
    axisZ.set(rows[2]!, rows[6]!, rows[10]!);
    const sign = facing.cross(axisY, axisZ).dot(axisX) < 0 ? -1 : 1;
    facing.scale(away.x).addScaled(part.cross(axisZ, axisX), away.y).addScaled(part.cross(axisX, axisY), away.z);
    return facing.scale(sign).normalize();
  }

  /** Call after `turnNormal`. */
  function turnTangent(index: number): number[] {
    const handed = part.cross(axisY, axisZ).dot(axisX) < 0 ? -1 : 1;
    part
      .copy(axisX)
      .scale(tangent(index, 0))
      .addScaled(axisY, tangent(index, 1))
      .addScaled(axisZ, tangent(index, 2))
      .normalize();
    return [part.x, part.y, part.z, tangent(index, 3) * handed];
  }

  function shade(index: number): Vertex {
    const vertex = new Float64Array(VARYINGS + VARYING.count);
    point.set(position(index, 0), position(index, 1), position(index, 2));
    away.set(normal(index, 0), normal(index, 1), normal(index, 2));
    if (MORPH) applyMorphs(index);
    applyBones(index);
    const { x, y, z } = turnNormal();
    vertex.set([x, y, z], VARYINGS + VARYING.facing);
    for (let i = 0; i < 3; i++)
      vertex[VARYINGS + VARYING.world + i] = part.read(rows, i * 4).dot(point) + rows[i * 4 + 3]!;
    for (let i = 0; i < 4; i++) vertex[VARYINGS + VARYING.tinted + i] = tint(index, i) * baseColor[i]!;
    for (let i = 0; i < 12; i++) vertex[VARYINGS + i] = uvs[i >> 2]!(index, i & 3);
    if (TANGENTS) vertex.set(turnTangent(index), VARYINGS + VARYING.rightward);
    stage.place(vertex, VARYINGS + VARYING.world);
    return vertex;
  }

  return (index) => (known[index] ??= shade(index));
}
