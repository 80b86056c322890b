import type { Meta, StoryObj } from '@storybook/react-vite';
import { advance } from './rules/game';
import { createGame } from './rules/state';
import { Shooter } from './shooter';

export default { title: 'Apps/Shooter', parameters: { layout: 'fullscreen' } } satisfies Meta;

/** As high as the window, but in a short one the page scrolls before the game gets too small to play. */
const FRAME = { height: 'max(100vh, min(560px, 133vw))', background: '#05081a' };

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
