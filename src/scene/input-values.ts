import { Box, type Bounds } from '../math/box.js';
import { flatten, type Points } from '../math/path.js';

export const POINTER_HANDLERS = [
  'onClick',
  'onDoubleClick',
  'onContextMenu',
  'onPointerDown',
  'onPointerUp',
  'onPointerMove',
  'onPointerOver',
  'onPointerOut',
  'onPointerEnter',
  'onPointerLeave',
  'onPointerCancel',
  'onLostPointerCapture',
  'onWheel',
] as const;
export const FOCUS_HANDLERS = ['onFocus', 'onBlur', 'onKeyDown', 'onKeyUp'] as const;

export type HandlerName = (typeof POINTER_HANDLERS)[number] | (typeof FOCUS_HANDLERS)[number];

/** In the element's own space: a rectangle from its top left, a circle, or a polygon. */
export type HitShape =
  | (Partial<Bounds> & Pick<Bounds, 'width' | 'height'>)
  | { x?: number; y?: number; radius: number }
  | { points: Points };

export function boxOf(shape: HitShape): Box {
  const box = new Box();
  if ('points' in shape) {
    const flat = flatten(shape.points);
    for (let i = 0; i < flat.length; i += 2) box.addPoint(flat[i]!, flat[i + 1]!, 0);
    return box;
  }
  const { x = 0, y = 0 } = shape;
  if (!('radius' in shape)) return box.set(x, y, x + shape.width, y + shape.height);
  return box.set(x - shape.radius, y - shape.radius, x + shape.radius, y + shape.radius);
}

/** The props of a node that are about input. Most nodes have none. */
export interface InputValues extends Partial<Record<HandlerName, (event: unknown) => void>> {
  hitArea?: 'alpha' | HitShape;
  pointerEvents?: 'auto' | 'none';
  cursor?: string;
  role?: string;
  tabIndex?: number;
  [aria: `aria-${string}`]: string | number | boolean | undefined;
  [data: `data-${string}`]: unknown;
}
