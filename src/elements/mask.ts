import type { ReactNode } from 'react';
import { maskFeature } from '../features/mask/index.js';
import * as Dirty from '../scene/dirty.js';
import type { Grouping } from '../scene/grouping.js';
import { boolean, handler, optional, type ValuesOf } from '../scene/prop.js';
import { rule } from '../validate/rules.js';
import type { NodeOf, TreeProps } from './common.js';
import { defineElement, type SceneElement } from './element.js';
import { GroupingNode, type GroupNode, groupProps, type UnitProps } from './group.js';
import { captureProps, type CaptureProps } from './translucent.js';

export interface MaskProps extends CaptureProps, TreeProps<MaskNode> {
  /** Any scene elements, in the mask's space. Their alpha says how much of the children shows. They are not drawn. */
  shape: ReactNode;
  /** Shows the children where the shape is not. @default false */
  invert?: boolean | undefined;
}

export interface MaskNode extends NodeOf<MaskProps, 'invert' | 'flatten'> {}

const aShape = /* @__PURE__ */ rule<ReactNode>(
  'a scene element, such as shape={<Circle radius={40} />}',
  (value) => typeof value === 'object' || value === false,
);

const maskProps = () => ({
  ...captureProps(),
  invert: boolean(false, Dirty.Order),
  shape: optional(aShape, 0),
  onShape: handler<[ReactNode]>(),
});

class MaskElement extends GroupingNode<ValuesOf<ReturnType<typeof maskProps>>> {
  override check(): void {
    if (this.values.shape === undefined) throw this.propError('shape', undefined, aShape.expected);
  }

  override onChange(name: string, old: unknown): void {
    super.onChange(name, old);
    if (name === 'shape') this.values.onShape!(this.values.shape);
  }

  protected override group(): Grouping {
    const { sort, flatten, depthWrite, invert } = this.values;
    return { sort, translucent: true, isolate: false, flatten, blend: 'normal', depthWrite, mask: { invert } };
  }
}

class ShapeElement extends GroupingNode<ValuesOf<ReturnType<typeof groupProps>>> {
  protected override group(): Grouping {
    // prettier-ignore
    return { sort: undefined, translucent: true, isolate: true, flatten: true, blend: 'normal', depthWrite: false, maskSource: true };
  }
}

/** The node of a `<Mask>`. Its first child is a `MaskShape`, and `onShape` hears of each new `shape`. */
export const MaskHost: SceneElement<MaskProps & { onShape: (shape: ReactNode) => void }> =
  /* @__PURE__ */ defineElement('Mask', MaskElement, /* @__PURE__ */ maskProps(), [maskFeature]);

export const MaskShape: SceneElement<UnitProps & TreeProps<GroupNode>> = /* @__PURE__ */ defineElement(
  'MaskShape',
  ShapeElement,
  /* @__PURE__ */ groupProps(),
);
