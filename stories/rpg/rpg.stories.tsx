import type { Meta, StoryObj } from '@storybook/react-vite';
import type { ReactNode } from 'react';
import { slider } from '../parts/controls';
import { advanceQuest, NEW_QUEST } from './quest';
import { Rpg } from './rpg';

export default { title: 'Apps/Role-playing game', parameters: { layout: 'fullscreen' } } satisfies Meta;

const Window = ({ children }: { children: ReactNode }) => (
  <div style={{ display: 'grid', gridTemplateRows: '1fr auto', height: '100vh', background: '#0e0c20' }}>
    <div style={{ minHeight: 216 }}>{children}</div>
    <p style={{ margin: 10, color: '#b9b6cc', font: '13px sans-serif', textAlign: 'center' }}>
      Arrows, a stick or a drag walk. Enter, A or a tap talks. I or Y opens the bag.
    </p>
  </div>
);

/** A small quest, for the keyboard, a gamepad or a finger. A day lasts two minutes. */
export const Lanternwick: StoryObj<{ hour: number }> = {
  args: { hour: 15 },
  argTypes: { hour: slider(0, 23, 1) },
  render: ({ hour }) => (
    <Window>
      <Rpg key={hour} hour={hour} />
    </Window>
  ),
};

/** The same game after dark, as Maren starts to talk. */
export const AtNight: StoryObj = {
  render: () => (
    <Window>
      <Rpg hour={21} begin={advanceQuest(NEW_QUEST, { kind: 'meet', name: 'maren' })} />
    </Window>
  ),
};

/** At dusk by the graves. The ghost is six pictures, which fade as one. */
export const TheGhost: StoryObj = {
  render: () => (
    <Window>
      <Rpg hour={19} begin={{ ...NEW_QUEST, from: 'graves', bag: ['key', 'apple'], found: ['oil', 'key', 'apple'] }} />
    </Window>
  ),
};

/** Each room is a map of its own. */
export const Indoors: StoryObj = {
  render: () => (
    <Window>
      <Rpg begin={{ ...NEW_QUEST, room: 'cottage', from: 'village' }} />
    </Window>
  ),
};
