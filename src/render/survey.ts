// A survey is a passing look at a view: the instances that one question needs, in order, with nothing realised. It goes
// by the same framing and the same sorter as a frame does, and leaves no trace.
import { Box } from '../math/box.js';
import { grow } from '../math/clip.js';
import type { Point } from '../math/matrix.js';
import * as Dirty from '../scene/dirty.js';
import type { SceneNode } from '../scene/node.js';
import { rolesOf } from '../scene/roles.js';
import { pixelOf, SLACK, type View } from '../scene/view.js';
import type { SpatialTree } from '../spatial/spatial-tree.js';
import { LISTENS } from '../spatial/traits.js';
import type { Counters } from './counters.js';
import { DrawSorter } from './draw-sorter.js';
import type { RenderExtensions } from './extensions.js';
import { Framing, isSmall, maskShapeOf } from './framing.js';
import { Instance } from './instance.js';
import { listedChildrenOf } from './listed-children.js';
import type { Primitive } from './primitive.js';

/** Which nodes a survey takes. With neither field, it takes all. */
export interface SurveyScope {
  /** Only those that may be at this point of the view, in logical pixels. */
  readonly at?: Point;
  /** Only those that take pointer events, or are in one that does. */
  readonly listening?: boolean;
}

/** What a survey needs of the frame builder. */
export interface SurveyContext {
  readonly tree: SpatialTree;
  readonly counters: Counters;
  readonly extensions: RenderExtensions;
  createPrimitives(instance: Instance): Primitive | null;
}

/** The view's root must be mounted, and the tree up to date. */
export function survey(view: View, context: SurveyContext, { at, listening = false }: SurveyScope = {}): DrawSorter {
  const { tree } = context;
  const { listeners } = view.root.scene.inputs;
  const point = at && grow(new Box().set(at.x, at.y, at.x, at.y), SLACK * pixelOf(view.viewport));
  const framing = new Framing(context, point);
  const described: Primitive[] = [];

  /** The area of a group lies just under the first thing that it draws, so with `leading`, that is taken too. */
  function visit(instance: Instance, filtered: boolean, leading: boolean): void {
    const { node, own } = instance;
    const isArea =
      !!at && (!!rolesOf(node).isArea?.() || (!node.primitiveType && typeof node.input?.hitArea === 'object'));
    context.counters.nodesVisited++;
    own?.recompute(true);
    for (
      let primitive = (instance.primitive = context.createPrimitives(instance));
      primitive;
      primitive = primitive.next
    ) {
      primitive.describe(Dirty.All);
      described.push(primitive);
    }
    if (!own || !node.firstChild) return;
    framing.frame(own, !at || (isArea && isSmall(node)));
    filtered &&= !own.keepsAll && !listeners.has(node) && !node.grouping?.maskSource;
    const region = framing.regionOf(own, 0, new Box());
    const children = new Set(at ? tree.find(node, region, filtered ? LISTENS : 0) : listedChildrenOf(node, tree));
    const first = leading || isArea ? firstShownChildOf(node) : null;
    for (const child of [maskShapeOf(own), first]) if (child) children.add(child);
    for (const child of children)
      if (!child.hidden && !child.view) visit(own.add(child), filtered && child !== first, child === first);
  }

  const sorter = new DrawSorter(context.counters);
  function look(): void {
    const root = Instance.rootOf(point ? { ...snapshotOf(view), window: point } : view);
    visit(root, listening, false);
    for (const primitive of described.splice(0)) primitive.release();
    sorter.sort(root);
  }
  look();
  if (point && (framing.rivalled = sorter.rivalled).size > 0) look();
  return sorter;
}

/** The fields of a view may be getters. */
function snapshotOf({ root, viewport, background, drawsRoot, camera, crop, priorities }: View): View {
  return { root, viewport, background, drawsRoot, camera, crop, priorities };
}

export function firstShownChildOf(node: SceneNode): SceneNode | null {
  let child = node.firstChild;
  while (child && (child.hidden || child.view || child.grouping?.maskSource)) child = child.nextSibling;
  return child;
}
