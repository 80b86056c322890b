// Lets a program wait for React, whatever the speed of the machine.
import { unstable_IdlePriority as IDLE, unstable_scheduleCallback as schedule } from 'scheduler';

/** With time stopped, React never runs out of a time slice, so it does the same in a slow run as in a quick one. */
export function stopTime() {
  performance.now = () => 0;
  globalThis.setTimeout = () => 0;
}

const turn = () => new Promise((resolve) => schedule(IDLE, resolve));

/** It takes two turns, because what is hidden renders when React is idle, too. */
export const idle = () => turn().then(turn);
