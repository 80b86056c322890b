import type { ReactNode } from 'react';
import { ORDER } from '../scene/node.js';
import type { Grouping } from '../scene/primitives.js';
import type { NodeOf, TreeProps } from './common.js';
import { defineElement, type SceneElement } from './element.js';
import { GroupingNode, groupProps, type GroupProps } from './group.js';
import { boolean, type ValuesOf } from './prop.js';
import { captureProps, type CaptureProps } from './translucent.js';

export interface MaskProps extends CaptureProps, TreeProps<MaskNode> {
  /** Any scene elements, in the mask's space. Their alpha says how much of the children shows. They are not drawn. */
  shape: ReactNode;
  /** Shows the children where the shape is not. */
  invert?: boolean | undefined;
}

export interface MaskNode extends NodeOf<Omit<MaskProps, 'shape'>, 'invert' | 'flatten'> {}

const maskProps = () => ({ ...captureProps(), invert: boolean(false, ORDER) });

class MaskElement extends GroupingNode<ValuesOf<ReturnType<typeof maskProps>>> {
  protected override group(): Grouping {
    const { sort, flatten, depthWrite, invert } = this.values;
    return { sort, translucent: true, isolate: false, flatten, blend: 'normal', depthWrite, mask: { invert } };
  }
}

class ShapeElement extends GroupingNode<ValuesOf<ReturnType<typeof groupProps>>> {
  protected override group(): Grouping {
    // prettier-ignore
    return { sort: undefined, translucent: true, isolate: true, flatten: true, blend: 'normal', depthWrite: false, stencil: true };
  }
}

/** The node of a `<Mask>`. Its first child is a `MaskShape`. */
export const MaskHost: SceneElement<Omit<MaskProps, 'shape'>> = /* @__PURE__ */ defineElement(
  'Mask',
  MaskElement,
  /* @__PURE__ */ maskProps(),
);

export const MaskShape: SceneElement<GroupProps> = /* @__PURE__ */ defineElement(
  'MaskShape',
  ShapeElement,
  /* @__PURE__ */ groupProps(),
);
