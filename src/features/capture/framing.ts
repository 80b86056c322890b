import { Box } from '../../math/box.js';
import { grow, narrow } from '../../math/clip.js';
import type { CaptureFraming } from '../../render/framing.js';
import { MAX_SPREAD } from '../../scene/filters.js';
import { isScrolling } from '../../scene/roles.js';
import { pixelOf, SLACK } from '../../scene/view.js';
import { DEEP, SPREADS } from '../../spatial/traits.js';

const box = /* @__PURE__ */ new Box();
const window = /* @__PURE__ */ new Box();

export const captureFraming: CaptureFraming = {
  /**
   * A capture that is not a unit takes its sort key from all its contents. Where that key decides anything, none may be
   * left out unless they would all give the same. Nor may any where a filter goes by where they all are.
   */
  needsAll(framing, space, { filters }) {
    const { node } = space.instance;
    if (filters && (!space.flat || filters.some(({ readsBounds }) => readsBounds))) return true;
    const sort = framing.rivalled.get(node);
    return sort === 'y' || (sort === 'depth' && !(space.facing && !(framing.tree.traits[node.handle]! & DEEP)));
  },

  clipOf(framing, space, { filters, mask }, outer) {
    const { node } = space.instance;
    const pixel = pixelOf(space.viewport);
    if (filters && !framing.point) return narrow(grow(window.clear().add(outer), MAX_SPREAD * pixel), space.window);
    if (!mask || mask.invert) return outer;
    const { handle } = node.firstChild!;
    if (isScrolling(node)) node.extent(box);
    else framing.tree.boxOf(handle, box);
    const reach =
      SLACK + framing.screenReachOf(handle, space) + (framing.tree.traits[handle]! & SPREADS ? MAX_SPREAD : 0);
    return narrow(grow(window.clear().addProjected(box, space.matrix), reach * pixel), outer);
  },
};
