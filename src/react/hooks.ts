import { use, useCallback, useInsertionEffect, useLayoutEffect, useState, useSyncExternalStore } from 'react';
import { FrameCallbacks, Subscriber, type FrameCallback } from '../runtime/callbacks.js';
import type { Size } from '../runtime/stage.js';
import { aBoolean, aFunction, aPositiveNumber, badValue, checkOptions, rule, type Rules } from '../validate/rules.js';
import { ClockContext, TextureSizeContext, useMounted } from './context.js';
import type { Root } from './root.js';

/** The options of `useFrame`. */
export interface FrameOptions {
  /** Lower runs first, and equals run in mount order. 0 by default. */
  order?: number | undefined;
  /** While any callback is enabled, the scene is animating. */
  enabled?: boolean | undefined;
  /** In seconds. The callback then always gets this `delta`, and runs each time that its clock passes a multiple of it. */
  step?: number | undefined;
}

const FRAME_RULES: Rules<FrameOptions> = {
  order: /* @__PURE__ */ rule('a number', (value) => typeof value === 'number' && !Number.isNaN(value)),
  enabled: aBoolean,
  step: aPositiveNumber,
};

/** Runs `callback` once a frame, before drawing. Its times are in seconds, by the nearest `<Clock>`. */
export function useFrame(callback: FrameCallback, options?: FrameOptions): void {
  const { stage } = useMounted('useFrame()');
  const clock = use(ClockContext)!;
  if (typeof callback !== 'function') throw badValue('useFrame()', 'callback', callback, aFunction.expected);
  if (options !== undefined) checkOptions('useFrame()', options, FRAME_RULES);
  const order = options?.order ?? 0;
  const enabled = options?.enabled ?? true;
  const [subscriber] = useState(() => new Subscriber(callback, clock));

  useInsertionEffect(() => {
    subscriber.callback = callback;
    subscriber.step = options?.step ?? 0;
  });
  useLayoutEffect(() => {
    const callbacks = (stage.callbacks ??= new FrameCallbacks());
    subscriber.order = order;
    subscriber.sequence ||= callbacks.nextSequence();
    if (!enabled) return undefined;
    callbacks.add(subscriber);
    stage.wake();
    return () => callbacks.remove(subscriber);
  }, [stage, subscriber, order, enabled]);
}

/** The root that the component is drawn in. */
export function useRoot(): Root {
  return useMounted('useRoot()').root;
}

/** The size of the scene, or of the `<RenderTexture>` around, in logical pixels, and the pixel ratio. The component renders again when they change. */
export function useSize(): Size {
  const { stage } = useMounted('useSize()');
  const subscribe = useCallback(
    (listener: () => void) => {
      stage.sizeListeners.add(listener);
      return () => void stage.sizeListeners.delete(listener);
    },
    [stage],
  );
  const size = useSyncExternalStore(subscribe, () => stage.size);
  return use(TextureSizeContext) ?? size;
}
