import { Box } from '../math/box.js';
import { sameBox } from '../math/clip.js';
import { MAX_SPREAD } from '../scene/filters.js';
import { recedes } from '../scene/footprint.js';
import type { Grouping } from '../scene/grouping.js';
import type { SceneNode } from '../scene/node.js';
import { pixelOf } from '../scene/view.js';
import { regionIn } from '../spatial/region.js';
import type { SpatialTree } from '../spatial/spatial-tree.js';
import { DEEP, SPREADS } from '../spatial/traits.js';
import { NO_RIVALS, type Rivalled } from './draw-sorter.js';
import type { RenderExtensions } from './extensions.js';
import type { Space } from './instance.js';

/** A subtree of up to this many nodes is small. */
const SMALL = 64;

/** How many more nodes there is room for after those of a subtree. It stops counting below 0. */
function roomAfter(node: SceneNode, room: number): number {
  for (let child = node.firstChild; child && room >= 0; child = child.nextSibling) room = roomAfter(child, room - 1);
  return room;
}

export const isSmall = (node: SceneNode, most = SMALL): boolean => roomAfter(node, most) >= 0;

/** What a capture changes about where its contents may be seen. */
export interface CaptureFraming {
  /** Whether none of its contents may be left out. */
  needsAll(framing: Framing, space: Space, grouping: Grouping): boolean;
  /** Its clip, given that of what is around it. The box may be reused. */
  clipOf(framing: Framing, space: Space, grouping: Grouping, outer: Box): Box;
}

/** Works out where in each space of one view its children may be seen. All searches of the tree go by this. */
export class Framing {
  /** From the last sort: see `DrawSorter.rivalled`. */
  rivalled: Rivalled = NO_RIVALS;
  private readonly window = new Box();

  constructor(
    private readonly context: { readonly tree: SpatialTree; readonly extensions: RenderExtensions },
    /** Set if the search is for a point that the pointer is at. Filters play no part in that. */
    readonly point?: Box,
  ) {}

  get tree(): SpatialTree {
    return this.context.tree;
  }

  /** Sets a space's `clip`, `keepsAll` and `whole`, once it and its parent are up to date. Returns whether any changed. */
  frame(space: Space, keepsAll = false): boolean {
    const { parent, instance, clip: oldClip, keepsAll: kept, whole: wasWhole } = space;
    const { grouping } = instance;
    const captures = this.context.extensions.captureFraming;
    const isCapture = !!grouping?.translucent;
    space.whole = (parent?.whole ?? false) || (isCapture && isSmall(instance.node));
    space.keepsAll =
      keepsAll ||
      space.whole ||
      (parent?.keepsAll ?? false) ||
      (isCapture && captures!.needsAll(this, space, grouping));
    const outer = parent?.clip ?? this.point ?? space.window;
    const clip = isCapture && !space.whole ? captures!.clipOf(this, space, grouping, outer) : outer;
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

  /** A stroke that does not scale is sized at its shape's origin. Where a plane recedes, it may be any width elsewhere. */
  screenReachOf(handle: number, { matrix }: Space): number {
    const reach = this.tree.screenReaches[handle]!;
    return reach > 0 && (recedes(matrix) || (matrix[11] !== 0 && this.tree.traits[handle]! & DEEP)) ? Infinity : reach;
  }
}

/** The shape of a mask, which a view needs wherever it needs the mask. */
export function maskShapeOf({ instance }: Space): SceneNode | null {
  return instance.grouping?.mask ? instance.node.firstChild : null;
}
