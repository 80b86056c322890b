// Lets a program wait for React, whatever the speed of the machine.
import { unstable_IdlePriority as IDLE, unstable_scheduleCallback as schedule } from 'scheduler';

const turn = () => new Promise((resolve) => schedule(IDLE, resolve));

/** It takes two turns, because what is hidden renders when React is idle, too. */
export const idle = () => turn().then(turn);
