import type { CpuFragment } from '../../backends/cpu/context.js';
import type { Rgba } from '../../frame/frame.js';

/** `MASKED` on the CPU. */
export function sampleMasked(fragment: CpuFragment): Rgba {
  const { texelBounds } = fragment;
  const weight = texelBounds[2]! + texelBounds[3]! * fragment.shapeAt(texelBounds[0]!, texelBounds[1]!);
  const texel = fragment.captured();
  return [texel[0] * weight, texel[1] * weight, texel[2] * weight, texel[3] * weight];
}
