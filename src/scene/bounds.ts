// The boxes that refs give. They are worked out from the props alone, so they need no frame.
import { type BoundsOptions, Box } from '../math/box.js';
import { grow, growByDisc, narrow } from '../math/clip.js';
import { copy, hasPerspective, identity, type Matrix, translate } from '../math/matrix.js';
import { aBoolean, checkOptions, type Rules } from '../validate/rules.js';
import { BLUR_REACH } from './filters.js';
import { boxOf } from './input-values.js';
import type { SceneNode } from './node.js';
import { isScrolling } from './roles.js';
import { Transform } from './transform.js';

const BOUNDS_RULES: Rules<BoundsOptions> = { visual: aBoolean };

/** What a ref's method was asked for: whether its bounds are to be visual. */
export function isVisual(subject: string, options: BoundsOptions | undefined): boolean {
  if (options !== undefined) checkOptions(subject, options, BOUNDS_RULES);
  return options?.visual ?? false;
}

/** The box of a node and of what shows of its children, where `transform` puts them. */
export const boundsOf = (node: SceneNode, transform: Transform, visual: boolean): Box =>
  addTree(new Box(), node, transform, visual);

function addTree(out: Box, node: SceneNode, transform: Transform, visual: boolean): Box {
  const area = !node.primitiveType && node.input?.hitArea;
  node.addOwnBounds(out, transform.matrix);
  if (visual) addShadow(out, node, transform.matrix);
  if (typeof area === 'object') out.addProjected(boxOf(area), transform.matrix);
  return node.firstChild && !isScrolling(node) ? out.add(contentsOf(node, transform, visual)) : out;
}

function contentsOf(node: SceneNode, transform: Transform, visual: boolean): Box {
  const { mask, filters, spread } = node.grouping ?? {};
  const [contents, shape] = [new Box(), new Box()];
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (child.hidden || child.view) continue;
    const isShape = !!child.grouping?.maskSource;
    addTree(isShape ? shape : contents, child, new Transform(child, transform).compute(), visual || isShape);
  }
  if (mask && !mask.invert) narrow(contents, shape);
  return visual && filters ? spread!(contents, filters, transform) : contents;
}

function addShadow(out: Box, node: SceneNode, m: Readonly<Matrix>): void {
  const { shadow } = node.values as { shadow?: { x?: number; y?: number; blur?: number } };
  if (!shadow || node.shapesParent) return;
  const { x = 0, y = 0, blur = 0 } = shadow;
  const moved = copy(identity(), m);
  translate(moved, x, y, 0);
  if (hasPerspective(m)) out.addProjected(grow(node.extent(new Box()), blur * BLUR_REACH), moved);
  else out.add(growByDisc(node.addOwnBounds(new Box(), moved), blur * BLUR_REACH, m));
}
