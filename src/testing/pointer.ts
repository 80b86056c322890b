import type { SceneNode } from '../elements/common.js';
import type { Point } from '../math/matrix.js';
import type { PointerAction } from '../runtime/pointers.js';
import type { Stage } from '../runtime/stage.js';
import { middleOf } from '../scene/inputs.js';
import type { SceneNode as Node } from '../scene/node.js';
import { badValue } from '../validate/rules.js';
import { acted } from './act.js';

/** Fields of the event. By default it is the main button of the mouse, whose id is 1. */
export type PointerOptions = Partial<
  Pick<PointerEvent, 'pointerId' | 'pointerType' | 'button' | 'altKey' | 'ctrlKey' | 'metaKey' | 'shiftKey'> &
    Pick<WheelEvent, 'deltaX' | 'deltaY'>
>;

/** A point of the canvas, or the middle of a node's hit area or bounds. */
export type Where = Point | readonly [x: number, y: number] | SceneNode;

type Action = (this: void, x: number, y: number, options?: PointerOptions) => void;

/** Points are on the canvas, in logical pixels. */
export interface PointerMethods {
  /** Moves there, presses and releases. */
  click: Action;
  /** Clicks twice. */
  doubleClick: Action;
  /** Presses, moves in `steps` (5), and releases. */
  drag(this: void, from: Where, to: Where, options?: PointerOptions & { steps?: number }): void;
  /** Presses there. */
  pointerDown: Action;
  /** Moves there. */
  pointerMove: Action;
  /** Releases there. */
  pointerUp: Action;
  /** Takes the pointer away, as a browser does when it starts to scroll. */
  pointerCancel: Action;
  /** Turns the wheel there, by `deltaX` and `deltaY`. */
  wheel: Action;
}

function pointOf(where: Where): Point {
  if (!('getBounds' in where)) return 'x' in where ? where : { x: where[0], y: where[1] };
  return middleOf(where as unknown as Node);
}

export function pointerMethods(stage: Stage): PointerMethods {
  const down = new Set<number>();
  const send =
    (type: PointerAction): Action =>
    (x, y, options) => {
      if (!Number.isFinite(x) || !Number.isFinite(y)) throw badValue(type, 'x, y', [x, y], 'Expected two numbers.');
      const { pointerId = 1 } = options ?? {};
      if (type === 'pointerdown') down.add(pointerId);
      if (type === 'pointerup' || type === 'pointercancel') down.delete(pointerId);
      const native = {
        type,
        pointerId,
        clientX: x,
        clientY: y,
        buttons: Number(down.has(pointerId)),
        ...options,
        defaultPrevented: false,
        preventDefault: () => void (native.defaultPrevented = true),
        stopPropagation() {},
      };
      acted(() => stage.guard(() => stage.pointers.handle(type, { x, y, native })));
    };
  const [pointerDown, pointerMove, pointerUp] = [send('pointerdown'), send('pointermove'), send('pointerup')];
  const click: Action = (x, y, options) => {
    pointerDown(x, y, options);
    pointerUp(x, y, options);
  };
  return {
    click,
    pointerDown,
    pointerMove,
    pointerUp,
    pointerCancel: send('pointercancel'),
    wheel: send('wheel'),
    doubleClick(x, y, options) {
      for (const action of [click, click, send('dblclick')]) action(x, y, options);
    },
    drag(from, to, { steps = 5, ...options } = {}) {
      const [{ x, y }, end] = [pointOf(from), pointOf(to)];
      pointerDown(x, y, options);
      for (let i = 1; i < steps; i++)
        pointerMove(x + ((end.x - x) * i) / steps, y + ((end.y - y) * i) / steps, options);
      pointerMove(end.x, end.y, options);
      pointerUp(end.x, end.y, options);
    },
  };
}
