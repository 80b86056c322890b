import type { SceneKeyEvent } from 'multiplane';
import { useState } from 'react';

/** Spread `handlers` on an element that has a `role`. `bindings` names the action of each key, by its `code`. */
export function useKeys<Action>(bindings: Record<string, Action>, onPress: (action: Action) => void) {
  const [held] = useState(() => new Set<string>());
  return {
    isDown: (action: Action) => [...held].some((code) => bindings[code] === action),
    handlers: {
      onKeyDown({ code, repeat, preventDefault }: SceneKeyEvent) {
        const action = bindings[code];
        if (action === undefined) return;
        preventDefault();
        held.add(code);
        if (!repeat) onPress(action);
      },
      onKeyUp: ({ code }: SceneKeyEvent) => void held.delete(code),
      // A key that is let go while the focus is elsewhere is never heard of.
      onBlur: () => held.clear(),
    },
  };
}
