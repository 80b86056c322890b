import { aBoolean } from '../assets/rules.js';
import { ORDER } from '../scene/node.js';
import type { Grouping } from '../scene/primitives.js';
import type { Blend } from '../scene/priorities.js';
import type { NodeOf, TreeProps } from './common.js';
import { defineElement, type SceneElement } from './element.js';
import { GroupingNode, groupProps, type UnitProps } from './group.js';
import { blendProp } from './paint.js';
import { boolean, optional, type ValuesOf } from './prop.js';

export interface TranslucentProps extends UnitProps, TreeProps<TranslucentNode> {
  /** Draws the contents on transparent black, so that their blends touch only each other. */
  isolate?: boolean | undefined;
  /** How the picture is laid down. Anything but `'normal'` implies `isolate`. */
  blend?: Blend | undefined;
  /** Keeps contents of other priorities in this one item, ordered by their priorities. */
  flatten?: boolean | undefined;
  /** Whether the depth that the contents write stays. By default, only at full opacity. */
  depthWrite?: boolean | undefined;
}

export interface TranslucentNode extends NodeOf<TranslucentProps, 'isolate' | 'blend' | 'flatten'> {}

const translucentProps = () => ({
  ...groupProps(),
  isolate: boolean(false, ORDER),
  blend: blendProp(ORDER),
  flatten: boolean(false, ORDER),
  depthWrite: optional(aBoolean, ORDER),
});

class TranslucentElement extends GroupingNode<ValuesOf<ReturnType<typeof translucentProps>>> {
  protected override group(): Grouping {
    const { sort, isolate, flatten, blend, depthWrite } = this.values;
    return { sort, translucent: true, isolate: isolate || blend !== 'normal', flatten, blend, depthWrite };
  }
}

export const Translucent: SceneElement<TranslucentProps> = /* @__PURE__ */ defineElement(
  'Translucent',
  TranslucentElement,
  /* @__PURE__ */ translucentProps(),
);
