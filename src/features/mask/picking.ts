import { FAINT } from '../../frame/tables.js';
import { clamp01 } from '../../math/color.js';
import { fragmentsOf } from '../../picking/fragments.js';
import type { Probe } from '../../picking/picker.js';
import { GroupItem, type Item, opacityOf } from '../../render/items.js';
import type { SceneNode } from '../../scene/node.js';
import { plainClipOf } from './clip-rect.js';

/** How much of its contents a mask lets through at a point. */
export function maskShareAt(node: SceneNode, probe: Probe): number {
  const { invert } = node.grouping!.mask!;
  const shape = probe.sorter.maskSources.get(node);
  if (!shape) return Number(invert);
  const { width, height, deviceWidth, deviceHeight } = shape.transform.viewport;
  const clip = !invert && plainClipOf(shape);
  if (clip) return Number(clip.contains((probe.x * deviceWidth) / width, (probe.y * deviceHeight) / height));
  const alpha = alphaAfter(shape.items, 0, probe);
  const share = invert ? 1 - alpha : alpha;
  return share < FAINT ? 0 : share > 1 - FAINT ? 1 : share;
}

/** The alpha at a point once some items are drawn over `alpha`. An effect counts as its contents. */
function alphaAfter(items: readonly Item[], alpha: number, probe: Probe): number {
  for (const item of items) {
    if (!(item instanceof GroupItem)) {
      const { blend } = item.paint;
      if (blend !== 'normal' && blend !== 'erase') continue;
      for (const { kept, texel, opacity } of fragmentsOf(item, probe, true))
        if (kept)
          alpha +=
            (Number(blend === 'normal') - alpha) *
            clamp01(item.alpha && texel ? texel[3] : 1) *
            opacity *
            opacityOf(item);
    } else if (item.grouping.blend === 'normal') {
      const share = item.grouping.translucent ? opacityOf(item) * probe.picker.shareAt(item.node, probe) : 1;
      alpha += (alphaAfter(item.items, alpha, probe) - alpha) * share;
    }
  }
  return alpha;
}
