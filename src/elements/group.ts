import { shortcutsFeature } from '../features/shortcuts.js';
import { alphaOf, type Color } from '../math/color.js';
import * as Dirty from '../scene/dirty.js';
import { type Grouping, unitOf } from '../scene/grouping.js';
import { Modulation, tintOf } from '../scene/modulation.js';
import { SceneNode } from '../scene/node.js';
import { type Sort, SORTS } from '../scene/priorities.js';
import { aColor, number, optional, type Prop, prop, type ValuesOf } from '../scene/prop.js';
import { aBoolean, oneOf } from '../validate/rules.js';
import { type CommonProps, commonProps, type NodeOf, type Priority, type TreeProps } from './common.js';
import { defineElement, type SceneElement } from './element.js';

export interface UnitProps extends CommonProps {
  /** Makes it a unit: one item in the draw order, whose contents go by this key and not by passes. */
  sort?: Sort | undefined;
}

/** The props by which a group changes the colours of all that is in it. */
export interface ModulationProps {
  /** Multiplies the colour of each thing in it. Its alpha multiplies the opacity. @default 0xffffff */
  color?: Color | undefined;
  /** From 0 to 1: how far each of those colours is then mixed toward `flashColor`. @default 0 */
  flash?: number | undefined;
  /** The colour that `flash` mixes toward. @default 0xffffff */
  flashColor?: Color | undefined;
  /** Whether lights fall on the things in it that do not say so themselves. */
  lit?: boolean | undefined;
}

export type ModulationDefaults = 'color' | 'flash' | 'flashColor';

export interface GroupProps extends UnitProps, ModulationProps, TreeProps<GroupNode> {}
export interface GroupNode extends NodeOf<GroupProps, ModulationDefaults> {}

export interface LayerProps extends UnitProps, ModulationProps, TreeProps<LayerNode> {
  priority: Priority;
}
export interface LayerNode extends NodeOf<LayerProps, ModulationDefaults> {}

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

const color: Prop<Color> = {
  rule: aColor,
  initial: 0xffffff,
  change: Dirty.Transform,
  // Its alpha decides what is solid.
  alsoChanges: (value, old) => ((alphaOf(value) === 1) === (alphaOf(old) === 1) ? Dirty.None : Dirty.Order),
};

export const modulationProps = () => ({
  color,
  flash: number(0, Dirty.Transform),
  flashColor: prop(aColor, 0xffffff, Dirty.Transform),
  lit: optional(aBoolean, Dirty.Transform),
});

const plainProps = () => ({ ...groupProps(), ...modulationProps() });

type PlainValues = ValuesOf<ReturnType<typeof plainProps>>;

/** A grouping node that takes `ModulationProps`. */
export class ModulatingNode<Values extends PlainValues> extends GroupingNode<Values> {
  private known: Modulation | undefined;

  override get ownOpacity(): number {
    return super.ownOpacity * alphaOf(this.values.color);
  }

  get modulation(): Modulation | undefined {
    const { color, flash, lit } = this.values;
    if (color === 0xffffff && flash === 0 && lit === undefined) return undefined;
    return (this.known = Modulation.of(tintOf(this.values), this.known));
  }
}

class GroupElement extends ModulatingNode<PlainValues> {}

class LayerElement extends ModulatingNode<PlainValues> {
  override check(): void {
    if (this.values.priority !== undefined) return;
    const { expected } = oneOf([...this.scene.priorityByName.keys()]);
    throw this.propError('priority', undefined, `A layer needs one; without one, use <Group>. ${expected}`);
  }
}

/** Draws nothing itself. Its children inherit its transform, opacity, colour, visibility and priority. */
export const Group: SceneElement<GroupProps> = /* @__PURE__ */ defineElement(
  'Group',
  GroupElement,
  /* @__PURE__ */ plainProps(),
  [shortcutsFeature],
);

/** A group whose `priority` is required. */
export const Layer: SceneElement<LayerProps> = /* @__PURE__ */ defineElement(
  'Layer',
  LayerElement,
  /* @__PURE__ */ plainProps(),
  [shortcutsFeature],
);
