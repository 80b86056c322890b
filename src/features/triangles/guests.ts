// Among many meshes, a small plain sprite is drawn as two more triangles, so that it does not end their draw.
import { MIPMAP_REDUCTION } from '../../frame/averaging.js';
import * as record from '../../frame/quad-record.js';
import type { PassContext } from '../../render/pass-builder.js';

/** In logical pixels. The pixels of a mesh are dearer than a sprite's, so a larger one is worth a draw. */
const LARGEST = 4096;

/**
 * Writes the x, y, u and v of a quad's corners on the canvas. Returns false unless a mesh can give the very same: it
 * must be small and flat, with no snapping, flash, `alphaTest` or mipmap, and its alpha must count.
 */
export function placeGuest(
  slot: number,
  { quads, transforms, poses }: PassContext,
  out: Float32Array,
  to: number,
): boolean {
  const { data, stride } = quads.records;
  const at = slot * stride;
  const m = transforms.table.data;
  const t = data[at + record.TRANSFORM]! * transforms.table.stride;
  const pose = poses.table.data.subarray(data[at + record.POSE]! * poses.table.stride);
  const kind = data[at + record.FLAGS]! & (record.ALPHA | record.ALIGNS | record.COVERS);
  if (kind !== record.ALPHA || data[at + record.FLASH] !== 0 || data[at + record.CUT] !== 0 || m[t + 7] !== 0)
    return false;
  const [cos, sin] = [Math.cos((pose[2]! * Math.PI) / 2), Math.sin((pose[2]! * Math.PI) / 2)];
  for (let i = 0; i < 16; i += 4) {
    const x = pose[0]! + cos * data[at + i]! - sin * data[at + i + 1]!;
    const y = pose[1]! + sin * data[at + i]! + cos * data[at + i + 1]!;
    out[to + i] = m[t]! * x + m[t + 1]! * y + m[t + 2]!;
    out[to + i + 1] = m[t + 4]! * x + m[t + 5]! * y + m[t + 6]!;
    out[to + i + 2] = data[at + i + 2]!;
    out[to + i + 3] = data[at + i + 3]!;
  }
  const sideOf = (from: number, corner: number) =>
    Math.hypot(out[to + corner * 4 + from]! - out[to + from]!, out[to + corner * 4 + from + 1]! - out[to + from + 1]!);
  const [width, height] = [sideOf(0, 1), sideOf(0, 2)];
  return (
    width * height <= LARGEST && sideOf(2, 1) <= width * MIPMAP_REDUCTION && sideOf(2, 2) <= height * MIPMAP_REDUCTION
  );
}
