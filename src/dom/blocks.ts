import type { Bounds } from '../math/box.js';

// The plain elements that lie over a canvas.

export function block(style: string): HTMLElement {
  const element = document.createElement('div');
  element.style.cssText = `position:absolute;${style}`;
  return element;
}

const places = /* @__PURE__ */ new WeakMap<HTMLElement, Bounds>();

export function place(element: HTMLElement, bounds: Bounds): void {
  const { x, y, width, height } = bounds;
  const old = places.get(element);
  if (old?.x === x && old.y === y && old.width === width && old.height === height) return;
  places.set(element, bounds);
  const { style } = element;
  if (!old) Object.assign(style, { position: 'absolute', marginLeft: '' });
  Object.assign(style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
}

/** Puts an element far off to the left, until it is placed. One that is not positioned costs the browser much less. */
export function park(element: HTMLElement): void {
  places.delete(element);
  Object.assign(element.style, { position: 'static', marginLeft: '-100000px', width: '1px', height: '1px' });
}

/** Where the browser can, an element that moves keeps its state: an iframe does not load again. */
export function move(element: Element, parent: Element, next: Element | null): void {
  if (typeof parent.moveBefore === 'function' && element.isConnected && parent.isConnected)
    parent.moveBefore(element, next);
  else parent.insertBefore(element, next);
}

/** The element with the focus, in the document or the shadow root that a canvas is in. */
export const activeBeside = (canvas: HTMLElement): HTMLElement | null =>
  (canvas.getRootNode() as Document).activeElement as HTMLElement | null;
