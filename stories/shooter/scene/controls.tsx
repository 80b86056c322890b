import { Group, useFrame, type GroupNode, type SceneKeyEvent, type ScenePointerEvent } from 'multiplane';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { start, togglePause } from '../rules/game';
import { HEIGHT, WIDTH, type Body, type Game } from '../rules/state';

const KEYS = {
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  up: ['ArrowUp', 'KeyW'],
  down: ['ArrowDown', 'KeyS'],
};

/** Turns keys and fingers into the player's wishes. The guns fire by themselves. */
export function Controls({ game, children }: { game: Game; children: ReactNode }) {
  const field = useRef<GroupNode>(null);
  const [held] = useState(() => new Set<string>());
  /** From the finger to the ship, which it should not hide. */
  const grip = useRef<(Body & { pointerId: number }) | null>(null);
  /** The focus that goes from the field to its button is back by the next frame. */
  const focusLeft = useRef(false);
  useFrame(() => {
    if (focusLeft.current && game.mode === 'playing') togglePause(game);
    focusLeft.current = false;
  });
  useEffect(() => field.current!.focus(), []);

  function steer(): void {
    const pressed = (codes: string[]) => Number(codes.some((code) => held.has(code)));
    game.steer = { x: pressed(KEYS.right) - pressed(KEYS.left), y: pressed(KEYS.down) - pressed(KEYS.up) };
  }

  function onKeyDown({ code, repeat, preventDefault }: SceneKeyEvent): void {
    if (code === 'Tab') return;
    if (code.startsWith('Arrow')) preventDefault();
    if (game.mode === 'title' || (game.mode === 'over' && code === 'Enter')) start(game);
    else if ((code === 'KeyP' || code === 'Escape') && !repeat) togglePause(game);
    held.add(code);
    steer();
  }

  function release(code?: string): void {
    if (code) held.delete(code);
    else held.clear();
    steer();
  }

  function onPointerDown({ x, y, pointerId, currentTarget }: ScenePointerEvent): void {
    if (grip.current) return;
    if (game.mode === 'paused') togglePause(game);
    else if (game.mode !== 'playing') start(game);
    grip.current = { x: game.player.x - x, y: game.player.y - y, pointerId };
    currentTarget.setPointerCapture(pointerId);
  }

  return (
    <Group
      ref={field}
      role="application"
      aria-label="Overcast. Fly with the arrow keys, and pause with P."
      hitArea={{ width: WIDTH, height: HEIGHT }}
      onKeyDown={onKeyDown}
      onKeyUp={({ code }) => release(code)}
      onFocus={() => (focusLeft.current = false)}
      onBlur={() => {
        focusLeft.current = true;
        release();
      }}
      onPointerDown={onPointerDown}
      onPointerMove={({ x, y, pointerId }) => {
        if (pointerId === grip.current?.pointerId) game.aim = { x: x + grip.current.x, y: y + grip.current.y };
      }}
      onLostPointerCapture={() => (game.aim = grip.current = null)}
    >
      {children}
    </Group>
  );
}
