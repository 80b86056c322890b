import { PART_SIZE, ROTATION, type Clip, type Track } from '../../assets/model.js';

/** Writes the values of a clip at a time over those of a pose. */
export function sampleClip({ tracks }: Clip, time: number, out: Float32Array): void {
  for (let i = 0; i < tracks.length; i++) sampleTrack(tracks[i]!, time, out);
}

function sampleTrack(
  { at, size, rotation, interpolation, times, values }: Track,
  time: number,
  out: Float32Array,
): void {
  let key = 0;
  for (let after = times.length; after - key > 1;) {
    const middle = (key + after) >> 1;
    if (times[middle]! <= time) key = middle;
    else after = middle;
  }
  const next = Math.min(key + 1, times.length - 1);
  const span = times[next]! - times[key]!;
  const t = span > 0 && interpolation !== 'STEP' ? Math.max(time - times[key]!, 0) / span : 0;
  if (interpolation === 'CUBICSPLINE') {
    // Each key is a tangent in, a value and a tangent out.
    for (let i = 0, a = key * size * 3, b = next * size * 3; i < size; i++, a++, b++) {
      const ease = t * t * (3 - 2 * t);
      const tangents = (1 - t) * values[a + size * 2]! - t * values[b]!;
      out[at + i] = values[a + size]! * (1 - ease) + values[b + size]! * ease + span * t * (1 - t) * tangents;
    }
  } else if (rotation) slerp(out, at, values, key * 4, values, next * 4, t);
  else for (let i = 0; i < size; i++) out[at + i] = values[key * size + i]! * (1 - t) + values[next * size + i]! * t;
}

/** Takes the pose `to` back toward `from`, so that it is `t` of the way from there. */
export function mixPoses(from: Float32Array, to: Float32Array, parts: number, t: number): void {
  for (let i = 0; i < to.length; i++) {
    if (i >= parts * PART_SIZE || i % PART_SIZE !== ROTATION) to[i] = from[i]! * (1 - t) + to[i]! * t;
    else {
      slerp(to, i, from, i, to, i, t);
      i += 3;
    }
  }
}

/** Turns from one quaternion to another at an even pace, the short way round. */
function slerp(
  out: Float32Array,
  at: number,
  from: Float32Array,
  a: number,
  to: Float32Array,
  b: number,
  t: number,
): void {
  let cos = 0;
  for (let i = 0; i < 4; i++) cos += from[a + i]! * to[b + i]!;
  let first = 1 - t;
  let second = t;
  if (Math.abs(cos) < 0.9995) {
    const angle = Math.acos(Math.abs(cos));
    const sin = Math.sqrt(1 - cos * cos);
    first = Math.sin(first * angle) / sin;
    second = Math.sin(second * angle) / sin;
  }
  if (cos < 0) second = -second;
  for (let i = 0; i < 4; i++) out[at + i] = from[a + i]! * first + to[b + i]! * second;
}
