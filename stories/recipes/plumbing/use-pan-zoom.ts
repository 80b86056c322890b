import { useSize, type Point, type ScenePointerEvent, type SceneWheelEvent } from 'multiplane';
import { useState, type Dispatch, type SetStateAction } from 'react';

/** The props of a `Camera`. */
export interface View extends Point {
  zoom: number;
}

const LEAST_ZOOM = 0.05;
const MOST_ZOOM = 16;

/** Pans by a drag, and zooms by the wheel or a pinch. Spread `handlers` on an element that covers the canvas. */
export function usePanZoom(setView: Dispatch<SetStateAction<View>>) {
  const { width, height } = useSize();
  const [pointers] = useState(() => new Map<number, Point>());

  /** Zooms by a factor, and brings what was at one point of the canvas to another. */
  const carry = (from: Point, to: Point, factor: number) =>
    setView((view) => {
      const zoom = Math.min(Math.max(view.zoom * factor, LEAST_ZOOM), MOST_ZOOM);
      return {
        x: view.x + (from.x - width / 2) / view.zoom - (to.x - width / 2) / zoom,
        y: view.y + (from.y - height / 2) / view.zoom - (to.y - height / 2) / zoom,
        zoom,
      };
    });

  return {
    /** Those that are down. */
    pointers,
    handlers: {
      onPointerDown({ x, y, pointerId, currentTarget }: ScenePointerEvent) {
        currentTarget.setPointerCapture(pointerId);
        pointers.set(pointerId, { x, y });
      },
      /** With `pans` false, one pointer alone is only followed. */
      onPointerMove({ x, y, pointerId }: ScenePointerEvent, pans = true) {
        const last = pointers.get(pointerId);
        if (!last) return;
        pointers.set(pointerId, { x, y });
        const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
        if (!other) return pans && carry(last, { x, y }, 1);
        const middle = (at: Point) => ({ x: (at.x + other.x) / 2, y: (at.y + other.y) / 2 });
        const span = (at: Point) => Math.hypot(at.x - other.x, at.y - other.y) || 1;
        carry(middle(last), middle({ x, y }), span({ x, y }) / span(last));
      },
      onLostPointerCapture: ({ pointerId }: ScenePointerEvent) => void pointers.delete(pointerId),
      onWheel({ x, y, deltaY, deltaMode, ctrlKey, preventDefault }: SceneWheelEvent) {
        preventDefault();
        // A pinch on a trackpad comes as a wheel with Ctrl, in small steps.
        carry({ x, y }, { x, y }, 2 ** ((-deltaY * (deltaMode ? 30 : 1)) / (ctrlKey ? 100 : 400)));
      },
    },
  };
}
