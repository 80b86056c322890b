import type { AriaAttributes, ReactNode, Ref } from 'react';
import type { Bounds, BoundsOptions } from '../math/box.js';
import type { Point } from '../math/matrix.js';
import * as Dirty from '../scene/dirty.js';
import type { defaultPriorities } from '../scene/priorities.js';
import { boolean, number, optional, prop, type Prop } from '../scene/prop.js';
import { aNumber, aString, oneOf } from '../validate/rules.js';
import type { InputProps } from './input.js';

/**
 * Augment this to type the names of your own priorities:
 *
 *     declare module 'multiplane' {
 *       interface Register {
 *         priority: 'floor' | 'actors' | 'hud';
 *       }
 *     }
 */
export interface Register {}

/** The name of a priority: one of the defaults or any string, until `Register` says otherwise. */
export type Priority = Register extends { priority: infer Name extends string }
  ? Name
  : (typeof defaultPriorities)[number] | (string & {});

/** The props of every scene element. */
export interface CommonProps extends InputProps {
  /** In logical pixels, to the right. @default 0 */
  x?: number | undefined;
  /** In logical pixels, down. @default 0 */
  y?: number | undefined;
  /** Toward the viewer. Visible from -10,000 to 10,000. @default 0 */
  z?: number | undefined;
  /** In radians, clockwise. @default 0 */
  rotation?: number | undefined;
  /** In radians, as CSS `rotateX`. @default 0 */
  rotationX?: number | undefined;
  /** In radians, as CSS `rotateY`. @default 0 */
  rotationY?: number | undefined;
  /** In radians, as CSS `skewX`. @default 0 */
  skewX?: number | undefined;
  /** In radians, as CSS `skewY`. @default 0 */
  skewY?: number | undefined;
  /** Multiplies `scaleX`, `scaleY` and `scaleZ`. @default 1 */
  scale?: number | undefined;
  /** Stretches it across. Below 0 it is mirrored. @default 1 */
  scaleX?: number | undefined;
  /** Stretches it down. Below 0 it is mirrored. @default 1 */
  scaleY?: number | undefined;
  /** Stretches it toward the viewer. @default 1 */
  scaleZ?: number | undefined;
  /**
   * Turns it to face the camera, before its own rotations. `'y'` keeps it upright. A crowd turns each member.
   * @default false
   */
  billboard?: boolean | 'y' | undefined;
  /** From 0 to 1. Each child inherits it on its own: to fade them as one picture, use `<Translucent>`. @default 1 */
  opacity?: number | undefined;
  /** With `false`, it and its children are neither drawn nor hit. @default true */
  visible?: boolean | undefined;
  /** The step of the draw order. Children inherit it. @default its parent's, or the first */
  priority?: Priority | undefined;
  /** Names it in the draw list and in tests. */
  name?: string | undefined;
  /** In a `<Model>`, the name of the joint or part to follow. */
  attachTo?: string | undefined;
}

/** What every node has besides its props. */
export interface SceneNodeMethods {
  /** `null` at the top of the scene. */
  readonly parent: SceneNode | null;
  /** The box on the canvas around it and its visible children, in logical pixels. */
  getBounds(options?: BoundsOptions): Bounds;
  /** The box around it and its visible children in its own space, before its position, rotation and scale. */
  getLocalBounds(options?: BoundsOptions): Bounds;
  /** From the canvas into its own space. */
  toLocal(x: number, y: number): Point;
  /** From its own space onto the canvas. */
  toCanvas(x: number, y: number): Point;
  /** Sends all the events of a pointer to this node, until that is released. */
  setPointerCapture(pointerId: number): void;
  /** Ends a capture before the pointer is released. */
  releasePointerCapture(pointerId: number): void;
  /** Whether it has captured this pointer. */
  hasPointerCapture(pointerId: number): boolean;
  /** Gives it the keyboard's focus, if it has a `role` or an `aria-label`. */
  focus(): void;
}

type CommonDefaults = Exclude<keyof CommonProps, 'priority' | 'name' | 'attachTo' | keyof InputProps>;

/** What a ref holds: each prop as a property. Those named in `Defaulted` always have a value. */
export type NodeOf<Props extends CommonProps, Defaulted extends keyof Props = never> = SceneNodeMethods & {
  -readonly [
    Name in Exclude<
      keyof Props,
      CommonDefaults | Defaulted | 'ref' | 'children' | `data-${string}` | Exclude<keyof AriaAttributes, 'aria-label'>
    >
  ]: Props[Name];
} & { -readonly [Name in CommonDefaults | Defaulted]-?: Exclude<Props[Name], undefined> };

/** A node of any element. */
export interface SceneNode extends NodeOf<CommonProps> {}

export interface TreeProps<Node> {
  /** Gets the node, which has each prop as a property. */
  ref?: Ref<Node> | undefined;
  /** Scene elements, in its own space. */
  children?: ReactNode;
}

const priority: Prop<string | undefined> = {
  rule: aString,
  initial: undefined,
  change: Dirty.Order,
  veto: (value, { scene }) =>
    scene.priorityByName.has(value as string) ? undefined : oneOf([...scene.priorityByName.keys()]).expected,
};

const opacity: Prop<number> = {
  rule: aNumber,
  initial: 1,
  change: Dirty.Paint | Dirty.Transform,
  // It decides what is hidden at 0, and what is solid at 1.
  alsoChanges(value, old, { firstChild, values }) {
    const mayBeSolid = firstChild !== null || (values as { alpha?: boolean }).alpha !== true;
    return Math.min(value, old) <= 0 || (mayBeSolid && Math.max(value, old) >= 1) ? Dirty.Order : Dirty.None;
  },
};

export const commonProps = () => ({
  z: number(0, Dirty.Transform | Dirty.Order),
  rotationX: number(0, Dirty.Transform),
  rotationY: number(0, Dirty.Transform),
  skewX: number(0, Dirty.Transform),
  skewY: number(0, Dirty.Transform),
  scale: number(1, Dirty.Paint | Dirty.Transform),
  scaleX: number(1, Dirty.Paint | Dirty.Transform),
  scaleY: number(1, Dirty.Paint | Dirty.Transform),
  scaleZ: number(1, Dirty.Transform),
  billboard: prop(oneOf([true, false, 'y']), false, Dirty.Transform | Dirty.Paint),
  opacity,
  visible: boolean(true, Dirty.Order),
  priority,
  name: optional(aString, 0),
  attachTo: optional(aString, Dirty.Transform),
});
