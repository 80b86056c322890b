import { Box } from '../../math/box.js';
import { grow } from '../../math/clip.js';
import { recolor } from '../../math/color-matrix.js';
import { IDENTITY } from '../../math/matrix.js';
import type { PixelState, Probe } from '../../picking/picker.js';
import type { GroupItem } from '../../render/items.js';
import { reachOf } from '../../scene/filters.js';
import { addExtent, effectScaleOf } from './effect-space.js';

/** What an effect's filters make of one pixel of its contents. Only a colour matrix can be worked out from that alone. */
export function filterPixel(group: GroupItem, state: PixelState, { x, y, picker }: Probe): PixelState {
  const filters = group.grouping.filters!;
  const { blur, glow, shader, colorMatrix } = filters;
  const obstacle = blur > 0 ? 'a blur' : glow ? 'a glow' : shader && 'a shader';
  if (obstacle) {
    const contents = addExtent(group, picker.builder.transforms, IDENTITY, new Box());
    if (grow(contents, reachOf(filters) * effectScaleOf(group.transform, contents)).contains(x, y)) {
      return { ...state, doubt: `${group.node.label}, and only a GPU can draw ${obstacle}` };
    }
  }
  return colorMatrix ? { ...state, color: recolor(state.color, colorMatrix) } : state;
}
