import { useFrame } from 'multiplane';
import { useState } from 'react';

/** The scene's time in seconds. The component renders again on each frame. */
export function useTime(): number {
  const [time, setTime] = useState(0);
  useFrame((_, now) => setTime(now));
  return time;
}
