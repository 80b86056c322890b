import type { AriaAttributes, AriaRole } from 'react';
import type { TileHit } from '../assets/maps/types.js';
import * as Dirty from '../scene/dirty.js';
import { FOCUS_HANDLERS, type HitShape, POINTER_HANDLERS } from '../scene/input-values.js';
import type { SceneNode as Node } from '../scene/node.js';
import { isPoints } from '../scene/prop.js';
import { aFunction, aNumber, aString, isRecord, oneOf, rule, type Rule } from '../validate/rules.js';
import type { SceneNode } from './common.js';

/** What every handler is given. Events bubble through the tree, but for enter and leave. */
export interface SceneEvent<Native = Event> {
  /** As in the DOM, such as `'pointerdown'`. */
  readonly type: string;
  /** The node that the event happened on. */
  readonly target: SceneNode;
  /** The node whose handler is running. */
  readonly currentTarget: SceneNode;
  /** The browser's own event. */
  readonly nativeEvent: Native;
  /** Whether Alt is down. */
  readonly altKey: boolean;
  /** Whether Ctrl is down. */
  readonly ctrlKey: boolean;
  /** Whether the Command or Windows key is down. */
  readonly metaKey: boolean;
  /** Whether Shift is down. */
  readonly shiftKey: boolean;
  /** Keeps the event from the handlers further up. */
  stopPropagation(this: void): void;
  /** Keeps the browser from acting on the event. */
  preventDefault(this: void): void;
}

/** What a pointer's handlers are given. */
export interface ScenePointerEvent<Native = MouseEvent> extends SceneEvent<Native> {
  /** On the canvas, in logical pixels. For a click by the keyboard, the middle of the target's hit area or bounds. */
  readonly x: number;
  /** Down the canvas, in logical pixels. */
  readonly y: number;
  /** In the space of `currentTarget`. If `target` is a model, it is the point of the triangle that was hit. */
  readonly localX: number;
  /** Down the space of `currentTarget`. */
  readonly localY: number;
  /** Toward the viewer in that space. It is 0 unless the pointer is on a model. */
  readonly localZ: number;
  /** Tells fingers apart. */
  readonly pointerId: number;
  /** `'mouse'`, `'touch'` or `'pen'`. */
  readonly pointerType: string;
  /** The button that changed. 0 is the main one. */
  readonly button: number;
  /** A bit for each button that is down. */
  readonly buttons: number;
  /** Where `target` is a `TileMap`: the layer and the cell. */
  readonly tile?: TileHit | undefined;
}

/** What `onWheel` is given. */
export interface SceneWheelEvent extends ScenePointerEvent<WheelEvent> {
  /** How far to scroll to the right. */
  readonly deltaX: number;
  /** How far to scroll down. */
  readonly deltaY: number;
  /** The unit of those: 0 for pixels, 1 for lines and 2 for pages. */
  readonly deltaMode: number;
}

/** What a key's handlers are given. */
export interface SceneKeyEvent extends SceneEvent<KeyboardEvent> {
  /** What the key means, such as `'a'` or `'Enter'`. */
  readonly key: string;
  /** Where the key is, such as `'KeyA'`, in any layout. */
  readonly code: string;
  /** Whether the key is being held. */
  readonly repeat: boolean;
}

type Handler<Event> = ((event: Event) => void) | null | undefined;

type AriaProps = { [Name in keyof AriaAttributes]?: AriaAttributes[Name] | null };

/** The props of every element that are about the pointer, the keyboard and screen readers. `null` is the default. */
export interface InputProps extends AriaProps {
  /** Runs on a click or a tap, or on Enter or Space while it has the focus. */
  onClick?: Handler<ScenePointerEvent>;
  /** Runs on the second of two quick clicks. */
  onDoubleClick?: Handler<ScenePointerEvent>;
  /** Runs on a right click or a long press. Call `preventDefault` to keep the browser's menu away. */
  onContextMenu?: Handler<ScenePointerEvent>;
  /** Runs when a button or a finger goes down on it. */
  onPointerDown?: Handler<ScenePointerEvent<PointerEvent>>;
  /** Runs when a button or a finger comes up on it. */
  onPointerUp?: Handler<ScenePointerEvent<PointerEvent>>;
  /** Runs when a pointer moves over it, or anywhere while it has that captured. */
  onPointerMove?: Handler<ScenePointerEvent<PointerEvent>>;
  /** Runs when a pointer comes onto it or onto a child. */
  onPointerOver?: Handler<ScenePointerEvent<PointerEvent>>;
  /** Runs when a pointer goes off it or off a child. */
  onPointerOut?: Handler<ScenePointerEvent<PointerEvent>>;
  /** Runs when a pointer comes onto it from outside. It does not bubble. */
  onPointerEnter?: Handler<ScenePointerEvent<PointerEvent>>;
  /** Runs when a pointer has left it and all its children. It does not bubble. */
  onPointerLeave?: Handler<ScenePointerEvent<PointerEvent>>;
  /** Runs when the browser takes a pointer away, for example to scroll the page. */
  onPointerCancel?: Handler<ScenePointerEvent<PointerEvent>>;
  /** Runs when a pointer that it captured is free again. */
  onLostPointerCapture?: Handler<ScenePointerEvent<PointerEvent>>;
  /** Runs when the wheel turns over it. Call `preventDefault` to keep the page still. */
  onWheel?: Handler<SceneWheelEvent>;
  /** Runs when it or a child takes the keyboard's focus. That needs a `role` or an `aria-label`. */
  onFocus?: Handler<SceneEvent<FocusEvent>>;
  /** Runs when it or a child loses the focus. */
  onBlur?: Handler<SceneEvent<FocusEvent>>;
  /** Runs when a key goes down while it or a child has the focus. */
  onKeyDown?: Handler<SceneKeyEvent>;
  /** Runs when a key comes up while it or a child has the focus. */
  onKeyUp?: Handler<SceneKeyEvent>;
  /**
   * Replaces the shape that the pointer hits. With `'alpha'`, it passes through clear texels.
   * @default its own shape
   */
  hitArea?: 'alpha' | HitShape | null | undefined;
  /** With `'none'`, the pointer passes through it. @default its parent's, or 'auto' */
  pointerEvents?: 'auto' | 'none' | null | undefined;
  /** The CSS cursor while the pointer is over it. @default its parent's */
  cursor?: string | null | undefined;
  /** With this or `aria-label`, it is mirrored in the DOM, for screen readers, the keyboard and `getByRole`. */
  role?: AriaRole | null | undefined;
  /** At -1, Tab skips it. @default 0, where it has a role or a label */
  tabIndex?: number | null | undefined;
  /** Goes on the element's twin in the DOM, if it has one. */
  [data: `data-${string}`]: string | number | boolean | null | undefined;
}

function isHitShape(value: unknown): boolean {
  if (!isRecord(value)) return false;
  const { x = 0, y = 0, radius, width, height, points } = value;
  if (points !== undefined) return isPoints(points);
  return [x, y, ...(radius === undefined ? [width, height] : [radius])].every((each) => typeof each === 'number');
}

const anAriaValue = /* @__PURE__ */ rule('a string, a number, true or false', (value) =>
  /^(string|number|boolean)$/.test(typeof value),
);

let rules: Map<string, Rule<unknown>> | undefined;

export const inputRules = (): Map<string, Rule<unknown>> =>
  (rules ??= new Map<string, Rule<unknown>>([
    ...[...POINTER_HANDLERS, ...FOCUS_HANDLERS].map((name) => [name, aFunction] as const),
    [
      'hitArea',
      rule(
        '"alpha", { x, y, width, height }, { x, y, radius } or { points }',
        (value) => value === 'alpha' || isHitShape(value),
      ),
    ],
    ['pointerEvents', oneOf(['auto', 'none'])],
    ['cursor', aString],
    ['role', aString],
    ['tabIndex', aNumber],
    ['aria-label', aString],
  ]));

const isData = (name: string): boolean => /^data-[\w.:\u00c0-\ud7ff-]*$/.test(name);

export const isInputProp = (name: string): boolean =>
  inputRules().has(name) || /^aria-[a-z]+$/.test(name) || isData(name);

export function setInput(node: Node, name: string, given: unknown): void {
  const value = given ?? undefined;
  if (value === undefined && !node.input) return;
  const known: Rule<unknown> = inputRules().get(name) ?? anAriaValue;
  // As in React DOM, a `data-*` prop may hold anything.
  if (value !== undefined && !isData(name) && !known.accepts(value)) throw node.propError(name, value, known.expected);
  const input = (node.input ??= {}) as Record<string, unknown>;
  const old = input[name];
  input[name] = value;
  // An inline handler is new at each render, and that changes nothing else.
  if (!node.mounted || value === old || (typeof value === 'function' && old)) return;
  if (isData(name) && !node.scene.inputs.labelled.has(node)) return;
  if (name === 'hitArea') node.scene.withoutEditing(() => node.markDirty(Dirty.Input));
  node.scene.inputs.note(node);
  node.scene.wake();
}
