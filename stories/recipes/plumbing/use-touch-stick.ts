import type { Point, ScenePointerEvent } from 'multiplane';
import { useState } from 'react';

/** A stick wherever a finger lands. Spread `handlers` on an element with a `hitArea`. A tap is still its `onClick`. */
export function useTouchStick(radius: number) {
  const [stick, setStick] = useState<{ pointerId: number; center: Point; tilt: Point } | null>(null);
  return {
    /** `tilt` is at most 1 long. */
    stick,
    handlers: {
      onPointerDown({ x, y, pointerId, currentTarget }: ScenePointerEvent) {
        if (stick) return;
        currentTarget.setPointerCapture(pointerId);
        setStick({ pointerId, center: { x, y }, tilt: { x: 0, y: 0 } });
      },
      onPointerMove({ x, y, pointerId }: ScenePointerEvent) {
        if (pointerId !== stick?.pointerId) return;
        const [across, down] = [x - stick.center.x, y - stick.center.y];
        const length = Math.max(Math.hypot(across, down), radius);
        setStick({ ...stick, tilt: { x: across / length, y: down / length } });
      },
      onLostPointerCapture: () => setStick(null),
    },
  };
}
