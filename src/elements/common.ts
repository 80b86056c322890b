import type { AriaAttributes, ReactNode, Ref } from 'react';
import type { Bounds } from '../math/box.js';
import type { Point } from '../math/matrix.js';
import * as Dirty from '../scene/dirty.js';
import type { defaultPriorities } from '../scene/priorities.js';
import { boolean, number, optional, type Prop } from '../scene/prop.js';
import { aString, oneOf } from '../validate/rules.js';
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
  /** In logical pixels, to the right. */
  x?: number | undefined;
  /** In logical pixels, down. */
  y?: number | undefined;
  /** Toward the viewer. Visible from -10,000 to 10,000. */
  z?: number | undefined;
  /** In radians, clockwise. */
  rotation?: number | undefined;
  /** In radians, as CSS `rotateX`. */
  rotationX?: number | undefined;
  /** In radians, as CSS `rotateY`. */
  rotationY?: number | undefined;
  /** In radians, as CSS `skew(x, y)`. */
  skewX?: number | undefined;
  skewY?: number | undefined;
  /** Multiplies `scaleX`, `scaleY` and `scaleZ`. */
  scale?: number | undefined;
  scaleX?: number | undefined;
  scaleY?: number | undefined;
  scaleZ?: number | undefined;
  /** From 0 to 1. Each child inherits it on its own: to fade them as one picture, use `<Translucent>`. */
  opacity?: number | undefined;
  visible?: boolean | undefined;
  /** The step of the draw order. Children inherit it. */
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
  getBounds(): Bounds;
  /** The same in its own space, before its position, rotation and scale. */
  getLocalBounds(): Bounds;
  /** From the canvas into its own space. */
  toLocal(x: number, y: number): Point;
  /** From its own space onto the canvas. */
  toCanvas(x: number, y: number): Point;
  /** Sends all the events of a pointer to this node, until that is released. */
  setPointerCapture(pointerId: number): void;
  releasePointerCapture(pointerId: number): void;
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
  ref?: Ref<Node> | undefined;
  children?: ReactNode;
}

const priority: Prop<string | undefined> = {
  rule: aString,
  initial: undefined,
  change: Dirty.Order,
  veto: (value, { scene }) =>
    scene.priorityByName.has(value as string) ? undefined : oneOf([...scene.priorityByName.keys()]).expected,
};

export const commonProps = () => ({
  z: number(0, Dirty.Geometry | Dirty.Transform | Dirty.Order),
  rotationX: number(0, Dirty.Geometry | Dirty.Transform),
  rotationY: number(0, Dirty.Geometry | Dirty.Transform),
  skewX: number(0, Dirty.Geometry | Dirty.Transform),
  skewY: number(0, Dirty.Geometry | Dirty.Transform),
  scale: number(1, Dirty.Paint | Dirty.Transform),
  scaleX: number(1, Dirty.Paint | Dirty.Transform),
  scaleY: number(1, Dirty.Paint | Dirty.Transform),
  scaleZ: number(1, Dirty.Transform),
  opacity: number(1, Dirty.Paint | Dirty.Transform),
  visible: boolean(true, Dirty.Order),
  priority,
  name: optional(aString, 0),
  attachTo: optional(aString, Dirty.Geometry | Dirty.Transform),
});
