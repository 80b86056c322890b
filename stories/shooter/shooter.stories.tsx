import type { Meta, StoryObj } from '@storybook/react-vite';
import { advance } from './rules/game';
import { createGame } from './rules/state';
import { Shooter } from './shooter';

export default { title: 'Shooter' } satisfies Meta;

const FRAME = { width: 'min(100vw - 32px, 75vh - 24px)' };

/** It flies itself until you press a key or tap. Arrows or a finger steer, P pauses, and the guns fire by themselves. */
export const Overcast: StoryObj = {
  render: () => (
    <div style={FRAME}>
      <Shooter />
    </div>
  ),
};

/** The same game, taken over from the autopilot as the boss cloaks. */
export const TheBoss: StoryObj = {
  render: () => (
    <div style={FRAME}>
      <Shooter begin={atTheBoss} />
    </div>
  ),
};

function atTheBoss() {
  const game = createGame();
  advance(game, 25.5);
  return { ...game, mode: 'playing' as const, steer: { x: 0, y: 0 }, blasts: [] };
}
