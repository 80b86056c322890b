import { aBoolean } from '../assets/rules.js';
import { ORDER } from '../scene/node.js';
import type { Grouping } from '../scene/primitives.js';
import type { Blend } from '../scene/priorities.js';
import type { NodeOf, TreeProps } from './common.js';
import { defineElement, type SceneElement } from './element.js';
import { GroupingNode, groupProps, type UnitProps } from './group.js';
import { blendProp } from './paint.js';
import { boolean, optional, type ValuesOf } from './prop.js';

/** The props of all that captures its children. */
export interface CaptureProps extends UnitProps {
  /** Keeps contents of other priorities in this one item, ordered by their priorities. */
  flatten?: boolean | undefined;
  /** Whether the depth that the contents write stays. By default, only at full opacity. */
  depthWrite?: boolean | undefined;
}

export interface TranslucentProps extends CaptureProps, TreeProps<TranslucentNode> {
  /** Draws the contents on transparent black, so that their blends touch only each other. */
  isolate?: boolean | undefined;
  /** How the picture is laid down. Anything but `'normal'` implies `isolate`. */
  blend?: Blend | undefined;
}

export interface TranslucentNode extends NodeOf<TranslucentProps, 'isolate' | 'blend' | 'flatten'> {}

export const captureProps = () => ({
  ...groupProps(),
  flatten: boolean(false, ORDER),
  depthWrite: optional(aBoolean, ORDER),
});

const translucentProps = () => ({ ...captureProps(), isolate: boolean(false, ORDER), blend: blendProp(ORDER) });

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
