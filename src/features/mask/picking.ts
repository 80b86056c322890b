import { FAINT } from '../../frame/tables.js';
import type { MaskShare, Probe } from '../../picking/picker.js';
import { CLEAR_PIXEL, drawItems } from '../../picking/pixel.js';
import type { SceneNode } from '../../scene/node.js';
import { plainClipOf } from './clip-rect.js';

/** How much of its contents a mask lets through at a point. */
export function maskShareAt(node: SceneNode, probe: Probe): MaskShare {
  const { invert } = node.grouping!.mask!;
  const shape = probe.sorter.maskSources.get(node);
  if (!shape) return { share: Number(invert) };
  const { width, height, deviceWidth, deviceHeight } = shape.transform.viewport;
  const clip = !invert && plainClipOf(shape, probe.picker.builder.transforms);
  if (clip) return { share: Number(clip.contains((probe.x * deviceWidth) / width, (probe.y * deviceHeight) / height)) };
  const { color, doubt } = drawItems(shape.items, CLEAR_PIXEL, probe);
  const share = invert ? 1 - color[3]! : color[3]!;
  return { share: share < FAINT ? 0 : share > 1 - FAINT ? 1 : share, doubt };
}
