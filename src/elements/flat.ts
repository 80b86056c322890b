import { rule } from '../assets/rules.js';
import type { Box } from '../math/box.js';
import { SceneNode, type NodeValues } from '../scene/node.js';
import { Flat, type FlatSource, type Paint } from '../scene/primitives.js';
import type { QuadSink } from '../scene/quad.js';
import { isNumbers } from './prop.js';

/** The point of an element that sits at its position: 0 is the top left, and 1 the bottom right. */
export type Anchor = number | readonly [x: number, y: number];

export const anAnchor = /* @__PURE__ */ rule<Anchor>(
  'a number or [x, y]',
  (value) => typeof value === 'number' || isNumbers(value, 2),
);

/** Sets `out` to a rectangle of this size with its anchor at the origin. */
export function anchored(out: Box, width: number, height: number, anchor: Anchor): Box {
  const left = -width * (typeof anchor === 'number' ? anchor : anchor[0]);
  const top = -height * (typeof anchor === 'number' ? anchor : anchor[1]);
  return out.set(left, top, left + width, top + height);
}

/** The node of an element that is drawn as quads. */
export abstract class FlatNode<Values extends NodeValues & Paint> extends SceneNode<Values> implements FlatSource {
  override primitives: readonly [Flat] = [new Flat(this)];

  get paint(): Paint {
    return this.values;
  }

  get composite(): boolean {
    return false;
  }

  get layers(): number {
    return 1;
  }

  abstract layOut(sink: QuadSink): void;
}
