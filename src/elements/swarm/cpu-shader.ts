import {
  type MeshStage,
  newVertices,
  PageReader,
  type Texel,
  VARYINGS,
  Vector,
  type Vertex,
} from '../../features/mesh/cpu-stage.js';
import { INSTANCE } from '../../features/mesh/instances.js';
import { isDrawable } from '../../math/box.js';
import { channelOf, clamp01 } from '../../math/color.js';
import { COLUMN_NAMES } from './columns.js';
import { FRAME_TEXELS, type Needs } from './shader.js';

/** The varyings are u and v, and then the place in the world. */
const WORLD = VARYINGS + 2;

/** `shader.ts` on the CPU. */
export function drawCrowd(stage: MeshStage, needs: Needs): void {
  const { record, lighting, polygon } = stage;
  const [x, y, z, rotation, scale, opacity, color, frame] = COLUMN_NAMES.map((name) => stage.uniform(`${name}Column`));
  const base = stage.uniform('base')!;
  const turn = stage.uniform('turn')!;
  const frames = stage.uniform('frames')!;
  const alpha = stage.uniform('alpha')![0]! > 0;
  const pages = Array.from({ length: needs.pages }, (_, page) => stage.picture(`page${page}`));
  const corners = newVertices(4, WORLD + 3) as [Vertex, Vertex, Vertex, Vertex];
  const reader = new PageReader(polygon, 0);
  const [varyings, world] = [new Float64Array(5), new Vector()];
  let [tint, fade] = [0, 0];

  function shade(across: number, down: number, out: Texel): boolean {
    reader.moveTo(across, down);
    reader.read(reader.u, reader.v, reader.reduction, out);
    for (let i = 0; i < 3; i++)
      out[i]! *= (channelOf(tint, i) * record[INSTANCE.color + i]!) / (alpha ? Math.max(out[3], 1e-6) : 1);
    if (needs.lit) lighting.shade(out, world.read(polygon.interpolate(across, down, varyings), WORLD - VARYINGS));
    return stage.finish(across, down, out, alpha, -1, fade);
  }

  const shader = { shade };
  for (let sprite = 0; sprite < stage.call.count / 6; sprite++) {
    // prettier-ignore
    const angle = rotation?.[sprite] ?? 0, size = scale?.[sprite] ?? 1, index = frame?.[sprite] ?? 0, depth = z?.[sprite] ?? 0;
    const sum = Math.abs(x![sprite]!) + Math.abs(y![sprite]!) + Math.abs(depth) + Math.abs(angle) + Math.abs(size);
    fade = clamp01(opacity?.[sprite] ?? 1);
    if (!(isDrawable(sum) && index >= 0 && index < record[INSTANCE.own]! && fade > 0)) continue;
    const at = Math.floor(index) * FRAME_TEXELS * 4;
    for (let i = 0; i < 4; i++) setCorner(corners[i]!, frames, at, i & 1, i >> 1, size, angle, turn);
    const [width, height] = [(frames[at + 2]! - frames[at]!) * size, (frames[at + 3]! - frames[at + 1]!) * size];
    stage.placeFlat(corners, WORLD, x![sprite]! - base[0]!, y![sprite]! - base[1]!, depth, width, height, angle === 0);
    if (!stage.begin(corners[0], corners[1], corners[2], corners[3])) continue;
    tint = color?.[sprite] ?? 0xffffff;
    reader.restart();
    reader.page = pages[frames[at + 10]!];
    reader.nearest = (frames[at + 11]! & 1) !== 0;
    reader.averaged = (frames[at + 11]! & 2) !== 0 && needs.averages;
    for (let i = 0; i < 4; i++) reader.texelBounds[i] = frames[at + 12 + i]!;
    if (needs.lit) lighting.setFace(corners[0], corners[1], corners[2], WORLD);
    stage.fill(shader);
  }
}

/** Sets a corner's offset from its sprite's position, and its texel. `at` is where its frame starts. */
function setCorner(
  corner: Vertex,
  frames: ArrayLike<number>,
  at: number,
  right: number,
  bottom: number,
  size: number,
  angle: number,
  turn: ArrayLike<number>,
): void {
  const x = frames[at + right * 2]! * size;
  const y = frames[at + 1 + bottom * 2]! * size;
  const [across, down] = [Math.cos(angle) * x - Math.sin(angle) * y, Math.sin(angle) * x + Math.cos(angle) * y];
  for (let i = 0; i < 3; i++) corner[i] = turn[i]! * across + turn[3 + i]! * down;
  for (let i = 0; i < 2; i++)
    corner[VARYINGS + i] = frames[at + 4 + i]! + frames[at + 6 + i]! * right + frames[at + 8 + i]! * bottom;
}
