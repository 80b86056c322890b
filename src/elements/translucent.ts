import { captureFeature } from '../features/capture/index.js';
import type { Blend } from '../frame/blend-modes.js';
import * as Dirty from '../scene/dirty.js';
import type { Grouping } from '../scene/grouping.js';
import { boolean, optional, type ValuesOf } from '../scene/prop.js';
import { aBoolean } from '../validate/rules.js';
import type { NodeOf, TreeProps } from './common.js';
import { defineElement, type SceneElement } from './element.js';
import {
  groupProps,
  ModulatingNode,
  type ModulationDefaults,
  modulationProps,
  type ModulationProps,
  type UnitProps,
} from './group.js';
import { blendProp } from './paint.js';

/** The props of all that captures its children. */
export interface CaptureProps extends UnitProps {
  /** From 0 to 1. It fades the contents as one picture. @default 1 */
  opacity?: number | undefined;
  /** Keeps contents of other priorities in this one item, ordered by their priorities. @default false */
  flatten?: boolean | undefined;
  /** Whether the depth that the contents write stays. @default true at full opacity */
  depthWrite?: boolean | undefined;
}

export interface TranslucentProps extends CaptureProps, ModulationProps, TreeProps<TranslucentNode> {
  /** Draws the contents on transparent black, so that their blends touch only each other. @default false */
  isolate?: boolean | undefined;
  /** How the picture is laid down. Anything but `'normal'` implies `isolate`. @default 'normal' */
  blend?: Blend | undefined;
}

export interface TranslucentNode extends NodeOf<
  TranslucentProps,
  ModulationDefaults | 'isolate' | 'blend' | 'flatten'
> {}

export const captureProps = () => ({
  ...groupProps(),
  flatten: boolean(false, Dirty.Order),
  depthWrite: optional(aBoolean, Dirty.Order),
});

const translucentProps = () => ({
  ...captureProps(),
  ...modulationProps(),
  isolate: boolean(false, Dirty.Order),
  blend: blendProp(Dirty.Order),
});

class TranslucentElement extends ModulatingNode<ValuesOf<ReturnType<typeof translucentProps>>> {
  protected override group(): Grouping {
    const { sort, isolate, flatten, blend, depthWrite } = this.values;
    return { sort, translucent: true, isolate: isolate || blend !== 'normal', flatten, blend, depthWrite };
  }
}

/**
 * Fades its children as one picture. It leaves `without (1 - opacity) + with opacity`, where `with` is the picture
 * after drawing them at full strength: parts never show through each other, glows still add, shadows still multiply.
 */
export const Translucent: SceneElement<TranslucentProps> = /* @__PURE__ */ defineElement(
  'Translucent',
  TranslucentElement,
  /* @__PURE__ */ translucentProps(),
  [captureFeature],
);
