import { useFrame } from 'multiplane';
import { useState } from 'react';

/** A stick at rest is seldom quite at 0. */
const DEAD_ZONE = 0.25;

const firstPad = () => navigator.getGamepads?.().find(Boolean);

/** `bindings` names the action of each button, by its index in the standard layout. */
export function useGamepad<Action>(bindings: Record<number, Action>, onPress: (action: Action) => void) {
  const [held] = useState(() => new Set<Action>());
  // A gamepad sends no events, so it is asked at the start of each frame.
  useFrame(
    () => {
      const buttons = firstPad()?.buttons ?? [];
      const before = new Set(held);
      held.clear();
      for (const [index, action] of Object.entries(bindings)) if (buttons[Number(index)]?.pressed) held.add(action);
      for (const action of held) if (!before.has(action)) onPress(action);
    },
    { order: -1 },
  );
  return {
    isDown: (action: Action) => held.has(action),
    stick() {
      const [x = 0, y = 0] = firstPad()?.axes ?? [];
      return Math.hypot(x, y) > DEAD_ZONE ? { x, y } : { x: 0, y: 0 };
    },
  };
}
