import { createContext, use } from 'react';
import type { Size, Stage } from '../runtime/stage.js';
import type { Clock } from '../scene/clock.js';
import type { Root } from './root.js';

export interface Mounted {
  readonly root: Root;
  readonly stage: Stage;
}

export const SceneContext = /* @__PURE__ */ createContext<Mounted | null>(null);
export const ClockContext = /* @__PURE__ */ createContext<Clock | null>(null);
/** The size of the nearest `<RenderTexture>`. */
export const TextureSizeContext = /* @__PURE__ */ createContext<Size | null>(null);

/** `user` names the hook or component in the error. */
export function useMounted(user: string): Mounted {
  const mounted = use(SceneContext);
  if (!mounted) {
    throw new Error(`${user} works only inside a scene. Use it in a component that is a child of <Canvas>.`);
  }
  return mounted;
}
