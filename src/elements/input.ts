import type { AriaAttributes, AriaRole } from 'react';
import type { TileHit } from '../assets/maps/types.js';
import { FOCUS_HANDLERS, POINTER_HANDLERS, type HitShape } from '../scene/input-values.js';
import type { SceneNode as Node } from '../scene/node.js';
import { isPoints } from '../scene/prop.js';
import { aFunction, aNumber, aString, isRecord, oneOf, rule, type Rule } from '../validate/rules.js';
import type { SceneNode } from './common.js';

/** What every handler is given. Events bubble through the tree, but for enter and leave. */
export interface SceneEvent<Native = Event> {
  /** As in the DOM, such as `'pointerdown'`. */
  readonly type: string;
  readonly target: SceneNode;
  /** The node whose handler is running. */
  readonly currentTarget: SceneNode;
  readonly nativeEvent: Native;
  readonly altKey: boolean;
  readonly ctrlKey: boolean;
  readonly metaKey: boolean;
  readonly shiftKey: boolean;
  stopPropagation(this: void): void;
  preventDefault(this: void): void;
}

export interface ScenePointerEvent<Native = MouseEvent> extends SceneEvent<Native> {
  /** On the canvas, in logical pixels. For a click by the keyboard, the middle of the target's hit area or bounds. */
  readonly x: number;
  readonly y: number;
  /** In the space of `currentTarget`. */
  readonly localX: number;
  readonly localY: number;
  readonly pointerId: number;
  readonly pointerType: string;
  readonly button: number;
  readonly buttons: number;
  /** Where `target` is a `TileMap`: the layer and the cell. */
  readonly tile?: TileHit | undefined;
}

export interface SceneWheelEvent extends ScenePointerEvent<WheelEvent> {
  readonly deltaX: number;
  readonly deltaY: number;
  readonly deltaMode: number;
}

export interface SceneKeyEvent extends SceneEvent<KeyboardEvent> {
  readonly key: string;
  readonly code: string;
  readonly repeat: boolean;
}

type Handler<Event> = ((event: Event) => void) | null | undefined;

type AriaProps = { [Name in keyof AriaAttributes]?: AriaAttributes[Name] | null };

/** The props of every element that are about the pointer, the keyboard and screen readers. `null` is the default. */
export interface InputProps extends AriaProps {
  onClick?: Handler<ScenePointerEvent>;
  onDoubleClick?: Handler<ScenePointerEvent>;
  onContextMenu?: Handler<ScenePointerEvent>;
  onPointerDown?: Handler<ScenePointerEvent<PointerEvent>>;
  onPointerUp?: Handler<ScenePointerEvent<PointerEvent>>;
  onPointerMove?: Handler<ScenePointerEvent<PointerEvent>>;
  onPointerOver?: Handler<ScenePointerEvent<PointerEvent>>;
  onPointerOut?: Handler<ScenePointerEvent<PointerEvent>>;
  onPointerEnter?: Handler<ScenePointerEvent<PointerEvent>>;
  onPointerLeave?: Handler<ScenePointerEvent<PointerEvent>>;
  onPointerCancel?: Handler<ScenePointerEvent<PointerEvent>>;
  onLostPointerCapture?: Handler<ScenePointerEvent<PointerEvent>>;
  onWheel?: Handler<SceneWheelEvent>;
  onFocus?: Handler<SceneEvent<FocusEvent>>;
  onBlur?: Handler<SceneEvent<FocusEvent>>;
  onKeyDown?: Handler<SceneKeyEvent>;
  onKeyUp?: Handler<SceneKeyEvent>;
  /** Replaces the shape that the pointer hits. With `'alpha'`, it passes through clear texels. */
  hitArea?: 'alpha' | HitShape | null | undefined;
  /** Inherited, as in CSS. */
  pointerEvents?: 'auto' | 'none' | null | undefined;
  /** Inherited, as in CSS. */
  cursor?: string | null | undefined;
  /** With this or `aria-label`, it is mirrored in the DOM, for screen readers, the keyboard and `getByRole`. */
  role?: AriaRole | null | undefined;
  /** 0 by default for an element that is mirrored. At -1, Tab skips it. */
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
  node.scene.inputs.note(node);
  node.scene.invalidate();
}
