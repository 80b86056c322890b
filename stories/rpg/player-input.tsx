import { Circle, Group, useSize, type GroupNode, type Point } from 'multiplane';
import { useEffect, useRef, type ReactNode } from 'react';
import { useGamepad } from '../recipes/plumbing/use-gamepad';
import { useKeys } from '../recipes/plumbing/use-keys';
import { useTouchStick } from '../recipes/plumbing/use-touch-stick';

export type Command = 'up' | 'down' | 'left' | 'right' | 'act' | 'bag';

// prettier-ignore
const KEY_COMMANDS: Record<string, Command> = {
  ArrowUp: 'up', ArrowDown: 'down', ArrowLeft: 'left', ArrowRight: 'right', KeyW: 'up', KeyS: 'down', KeyA: 'left', KeyD: 'right',
  Enter: 'act', Space: 'act', KeyE: 'act', KeyI: 'bag',
};
const PAD_COMMANDS: Record<number, Command> = { 0: 'act', 3: 'bag', 12: 'up', 13: 'down', 14: 'left', 15: 'right' };
const STICK_RADIUS = 18;

/** Joins the keyboard, a gamepad and a finger. Its children get a function that says which way they push. */
export function PlayerInput({
  onCommand,
  children,
}: {
  onCommand: (command: Command) => void;
  children: (heading: () => Point) => ReactNode;
}) {
  const keys = useKeys(KEY_COMMANDS, onCommand);
  const pad = useGamepad(PAD_COMMANDS, onCommand);
  const { stick, handlers } = useTouchStick(STICK_RADIUS);
  const { width, height } = useSize();
  const field = useRef<GroupNode>(null);
  useEffect(() => field.current!.focus(), []);

  function heading(): Point {
    const held = (command: Command) => Number(keys.isDown(command) || pad.isDown(command));
    const { x, y } = stick?.tilt ?? pad.stick();
    return { x: x + held('right') - held('left'), y: y + held('down') - held('up') };
  }

  return (
    <Group
      ref={field}
      role="application"
      aria-label="Lanternwick. Walk with the arrow keys, talk with Enter, and open your bag with I."
      hitArea={{ width, height }}
      {...keys.handlers}
      {...handlers}
      onClick={() => onCommand('act')}
    >
      {children(heading)}
      {stick && (
        <Circle priority="topmost" {...stick.center} radius={STICK_RADIUS} fill="#fff3">
          <Circle x={stick.tilt.x * STICK_RADIUS} y={stick.tilt.y * STICK_RADIUS} radius={7} fill="#fffa" />
        </Circle>
      )}
    </Group>
  );
}
