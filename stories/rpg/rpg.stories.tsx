import type { Meta, StoryObj } from '@storybook/react-vite';
import { slider } from '../parts/controls';
import { advanceQuest, NEW_QUEST } from './quest';
import { Rpg } from './rpg';

export default { title: 'Apps/Role-playing game', parameters: { layout: 'fullscreen' } } satisfies Meta;

const WINDOW = { height: '100vh' };

/** Walk with the arrow keys, a gamepad's stick or a finger. Enter, A or a tap talks, and I or Y opens the bag. */
export const Lanternwick: StoryObj<{ hour: number }> = {
  args: { hour: 15 },
  argTypes: { hour: slider(0, 23, 1) },
  render: ({ hour }) => (
    <div style={WINDOW}>
      <Rpg key={hour} hour={hour} />
    </div>
  ),
};

/** The same game after dark, as Maren starts to talk. */
export const AtNight: StoryObj = {
  render: () => (
    <div style={WINDOW}>
      <Rpg hour={21} begin={advanceQuest(NEW_QUEST, { kind: 'meet', name: 'maren' })} />
    </div>
  ),
};

/** At dusk by the graves. The ghost is six pictures, which fade as one. */
export const TheGhost: StoryObj = {
  render: () => (
    <div style={WINDOW}>
      <Rpg hour={19} begin={{ ...NEW_QUEST, from: 'graves', bag: ['key', 'apple'], found: ['oil', 'key', 'apple'] }} />
    </div>
  ),
};

/** Each room is a map of its own. */
export const Indoors: StoryObj = {
  render: () => (
    <div style={WINDOW}>
      <Rpg begin={{ ...NEW_QUEST, room: 'cottage', from: 'village' }} />
    </div>
  ),
};
