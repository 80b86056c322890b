import * as React from 'react';

const scope = globalThis as { IS_REACT_ACT_ENVIRONMENT?: boolean | undefined };

declare const process: { env: { NODE_ENV?: string } };

/** React's production build, which a server runs, has no `act`. A root commits its own work without it. */
const hasAct = () => process.env.NODE_ENV !== 'production';

/** Tells React that this is a test, so that none needs a set-up file. Returns how to undo that. */
function enter(): () => void {
  const before = scope.IS_REACT_ACT_ENVIRONMENT;
  scope.IS_REACT_ACT_ENVIRONMENT = true;
  return () => (scope.IS_REACT_ACT_ENVIRONMENT = before);
}

/** Runs `work`, and then all that React has to do because of it, in the scene and around it. */
export function acted<T>(work: () => T): T {
  if (!hasAct()) return work();
  const leave = enter();
  let outcome: () => T;
  try {
    // An error that passed through `act` would leave React's queue unflushed.
    React.act(() => {
      try {
        const value = work();
        outcome = () => value;
      } catch (error) {
        outcome = () => {
          throw error;
        };
      }
    });
  } finally {
    leave();
  }
  return outcome!();
}

export async function actedAsync(work: () => Promise<void>): Promise<void> {
  if (!hasAct()) return work();
  const leave = enter();
  let promise: Promise<void> | undefined;
  try {
    await React.act(() => (promise = work()).catch(() => {}));
  } finally {
    leave();
  }
  await promise;
}
