import { traverseFiber, useActivityBridge, useContextMap, useFiber } from 'its-fine';
import * as React from 'react';
import { Fragment, StrictMode, Suspense, useLayoutEffect, useState, type ReactNode } from 'react';
import { ClockContext, SceneContext } from '../react/context.js';

/** A scene whose children have suspended with no boundary of their own. */
interface Suspension {
  readonly children: ReactNode;
  readonly promise: Promise<void>;
}

/** React has `Activity` from 19.2 on. */
const useActivity = () => ('Activity' in React ? useActivityBridge : () => Fragment)();

export interface Bridge {
  /** The children, in all that they need from the tree outside. */
  readonly scene: ReactNode;
  readonly strict: boolean;
  readonly onError: (error: unknown) => void;
}

/**
 * Makes the scene and the tree around it act as one: context, StrictMode and Activity go in, and Suspense and errors
 * come out. It needs a `FiberProvider` above it.
 */
export function useBridge(children: ReactNode): Bridge {
  const fiber = useFiber();
  const contexts = useContextMap();
  const Activity = useActivity();
  const [suspension, setSuspension] = useState<Suspension | null>(null);
  const [failure, setFailure] = useState<{ error: unknown } | null>(null);
  const [constants] = useState(() => ({
    strict: !!traverseFiber(fiber, true, ({ type }) => type === StrictMode),
    onError: (error: unknown) => setFailure((first) => first ?? { error }),
  }));

  if (failure) throw failure.error;
  // New children may not suspend, and only a commit can take them to the scene to find out.
  if (suspension && suspension.children === children) throw suspension.promise;

  let scene = (
    <Activity>
      <Suspense fallback={<Waiting onChange={setSuspension}>{children}</Waiting>}>{children}</Suspense>
    </Activity>
  );
  // A canvas in an `<Html>` has a scene of its own.
  contexts.delete(SceneContext as never);
  contexts.delete(ClockContext as never);
  for (const [Context, value] of contexts) scene = <Context value={value as unknown}>{scene}</Context>;
  return { scene, ...constants };
}

/** Reports a suspension for as long as it is mounted. */
function Waiting({ children, onChange }: { children: ReactNode; onChange: (now: Suspension | null) => void }): null {
  useLayoutEffect(() => {
    let end = () => {};
    onChange({ children, promise: new Promise((resolve) => (end = resolve)) });
    return () => {
      onChange(null);
      end();
    };
  }, [children, onChange]);
  return null;
}
