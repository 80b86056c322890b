import { Box } from '../math/box.js';
import { grow, narrow, sameBox } from '../math/clip.js';
import { MAX_SPREAD } from '../scene/filters.js';
import { recedes } from '../scene/footprint.js';
import type { Grouping } from '../scene/grouping.js';
import type { SceneNode } from '../scene/node.js';
import { isScrolling } from '../scene/roles.js';
import { pixelOf, SLACK } from '../scene/view.js';
import { regionIn } from '../spatial/region.js';
import type { SpatialTree } from '../spatial/spatial-tree.js';
import { DEEP, SPREADS } from '../spatial/traits.js';
import { NO_RIVALS, type Rivalled } from './draw-sorter.js';
import type { Space } from './instance.js';

/** A subtree of up to this many nodes is small. */
const SMALL = 64;

/** How many more nodes there is room for after those of a subtree. It stops counting below 0. */
function roomAfter(node: SceneNode, room: number): number {
  for (let child = node.firstChild; child && room >= 0; child = child.nextSibling) room = roomAfter(child, room - 1);
  return room;
}

export const isSmall = (node: SceneNode, most = SMALL): boolean => roomAfter(node, most) >= 0;

/** Works out where in each space of one view its children may be seen. All searches of the tree go by this. */
export class Framing {
  /** From the last sort: see `DrawSorter.rivalled`. */
  rivalled: Rivalled = NO_RIVALS;
  private readonly box = new Box();
  private readonly window = new Box();

  constructor(
    private readonly tree: SpatialTree,
    /** Set if the search is for a point that the pointer is at. Filters play no part in that. */
    private readonly point?: Box,
  ) {}

  /** Sets a space's `clip`, `keepsAll` and `whole`, once it and its parent are up to date. Returns whether any changed. */
  frame(space: Space, keepsAll = false): boolean {
    const { parent, instance, clip: oldClip, keepsAll: kept, whole: wasWhole } = space;
    const { grouping } = instance;
    const isCapture = !!grouping?.translucent;
    space.whole = (parent?.whole ?? false) || (isCapture && isSmall(instance.node));
    space.keepsAll =
      keepsAll || space.whole || (parent?.keepsAll ?? false) || (isCapture && this.needsAll(space, grouping));
    const outer = parent?.clip ?? this.point ?? space.window;
    const clip = isCapture && !space.whole ? this.clipOf(space, grouping, outer) : outer;
    if (clip === outer) space.clip = outer;
    else if (!oldClip || !sameBox(clip, oldClip)) space.clip = new Box().add(clip);
    return space.clip !== oldClip || space.keepsAll !== kept || space.whole !== wasWhole;
  }

  /** Sets `out` to the part of a space in which a child may be seen, with `margin` times the size of its clip to spare. */
  regionOf(space: Space, margin: number, out: Box): Box {
    const { tree, window } = this;
    const { clip, instance, viewport } = space;
    const { node } = instance;
    if (space.keepsAll || !node.scene.culls) return out.setEverywhere();
    if (clip.empty) return out.clear();
    const spread = !this.point && tree.traits[node.handle]! & SPREADS ? MAX_SPREAD : 0;
    const reach = (this.screenReachOf(node.handle, space) + spread) * pixelOf(viewport);
    if (reach === Infinity) return out.setEverywhere();
    const across = reach + (clip.right - clip.left) * margin;
    const down = reach + (clip.bottom - clip.top) * margin;
    window.set(clip.left - across, clip.top - down, clip.right + across, clip.bottom + down);
    return regionIn(node, space, window, tree, out);
  }

  /**
   * A capture that is not a unit takes its sort key from all its contents. Where that key decides anything, none may be
   * left out unless they would all give the same. Nor may any where a filter goes by where they all are.
   */
  private needsAll(space: Space, { filters }: Grouping): boolean {
    const { node } = space.instance;
    if (filters && (!space.flat || filters.some(({ readsBounds }) => readsBounds))) return true;
    const sort = this.rivalled.get(node);
    return sort === 'y' || (sort === 'depth' && !(space.facing && !(this.tree.traits[node.handle]! & DEEP)));
  }

  private clipOf(space: Space, { filters, mask }: Grouping, outer: Box): Box {
    const { box, window } = this;
    const { node } = space.instance;
    const pixel = pixelOf(space.viewport);
    if (filters && !this.point) return narrow(grow(window.clear().add(outer), MAX_SPREAD * pixel), space.window);
    if (!mask || mask.invert) return outer;
    const { handle } = node.firstChild!;
    if (isScrolling(node)) node.extent(box);
    else this.tree.boxOf(handle, box);
    const reach = SLACK + this.screenReachOf(handle, space) + (this.tree.traits[handle]! & SPREADS ? MAX_SPREAD : 0);
    return narrow(grow(window.clear().addProjected(box, space.matrix), reach * pixel), outer);
  }

  /** A stroke that does not scale is sized at its shape's origin. Where a plane recedes, it may be any width elsewhere. */
  private screenReachOf(handle: number, { matrix }: Space): number {
    const reach = this.tree.screenReaches[handle]!;
    return reach > 0 && (recedes(matrix) || (matrix[11] !== 0 && this.tree.traits[handle]! & DEEP)) ? Infinity : reach;
  }
}

/** The shape of a mask, which a view needs wherever it needs the mask. */
export function maskShapeOf({ instance }: Space): SceneNode | null {
  return instance.grouping?.mask ? instance.node.firstChild : null;
}
