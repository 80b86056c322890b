import { use, useState, type ReactNode } from 'react';
import { ClockHost, type ClockProps } from '../elements/clock.js';
import type { Nullable } from '../elements/element.js';
import { Clock as SceneClock } from '../scene/clock.js';
import { ClockContext, useMounted } from './context.js';

/** Scales time for all that is under it, `useFrame` included. Clocks nest, and their speeds multiply. */
export function Clock(props: Nullable<ClockProps>): ReactNode {
  useMounted('<Clock>');
  const parent = use(ClockContext);
  const [clock] = useState(() => new SceneClock(parent));
  return (
    <ClockContext value={clock}>
      <ClockHost {...props} clock={clock} />
    </ClockContext>
  );
}
