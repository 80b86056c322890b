import type { Box } from '../math/box.js';
import { type NodeValues, SceneNode } from '../scene/node.js';
import { type PaintValues, QUADS, type QuadSource, type Rasterization } from '../scene/primitives.js';
import { isNumbers } from '../scene/prop.js';
import type { QuadSink } from '../scene/quad.js';
import { rule } from '../validate/rules.js';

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
export abstract class QuadNode<Values extends NodeValues & Omit<PaintValues, 'color'>>
  extends SceneNode<Values>
  implements QuadSource
{
  abstract readonly blank: boolean;

  override get primitiveType(): string {
    return QUADS;
  }

  override get ownsTransform(): boolean {
    return this.composite || this.tilted;
  }

  /** An element whose `color` may be more than a colour must override this. */
  get paint(): PaintValues {
    return this.values as Values & PaintValues;
  }

  /** Whether it may make more than one quad. */
  protected get composite(): boolean {
    return false;
  }

  get overlap(): number {
    return 1;
  }

  abstract emitQuads(sink: QuadSink): Rasterization | undefined;
}
