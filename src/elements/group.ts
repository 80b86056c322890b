import { shortcutsFeature } from '../features/shortcuts.js';
import * as Dirty from '../scene/dirty.js';
import { type Grouping, unitOf } from '../scene/grouping.js';
import { SceneNode } from '../scene/node.js';
import { type Sort, SORTS } from '../scene/priorities.js';
import { optional, type ValuesOf } from '../scene/prop.js';
import { oneOf } from '../validate/rules.js';
import { type CommonProps, commonProps, type NodeOf, type Priority, type TreeProps } from './common.js';
import { defineElement, type SceneElement } from './element.js';

export interface UnitProps extends CommonProps {
  /** Makes it a unit: one item in the draw order, whose contents go by this key and not by passes. */
  sort?: Sort | undefined;
}

export interface GroupProps extends UnitProps, TreeProps<GroupNode> {}
export interface GroupNode extends NodeOf<GroupProps> {}

export interface LayerProps extends UnitProps, TreeProps<LayerNode> {
  priority: Priority;
}
export interface LayerNode extends NodeOf<LayerProps> {}

export const groupProps = () => ({ ...commonProps(), sort: optional(oneOf(SORTS), Dirty.Order) });

type GroupValues = ValuesOf<ReturnType<typeof groupProps>>;

export class GroupingNode<Values extends GroupValues> extends SceneNode<Values> {
  override onMount(): void {
    this.grouping = this.group();
  }

  override onChange(name: string, _old: unknown): void {
    if (name !== 'opacity') this.grouping = this.group();
  }

  protected group(): Grouping | null {
    return unitOf(this.values.sort);
  }
}

class GroupElement extends GroupingNode<GroupValues> {}

class LayerElement extends GroupingNode<GroupValues> {
  override check(): void {
    if (this.values.priority !== undefined) return;
    const { expected } = oneOf([...this.scene.priorityByName.keys()]);
    throw this.propError('priority', undefined, `A layer needs one; without one, use <Group>. ${expected}`);
  }
}

/** Draws nothing itself. Its children inherit its transform, opacity, visibility and priority. */
export const Group: SceneElement<GroupProps> = /* @__PURE__ */ defineElement(
  'Group',
  GroupElement,
  /* @__PURE__ */ groupProps(),
  [shortcutsFeature],
);

/** A group whose `priority` is required. */
export const Layer: SceneElement<LayerProps> = /* @__PURE__ */ defineElement(
  'Layer',
  LayerElement,
  /* @__PURE__ */ groupProps(),
  [shortcutsFeature],
);
