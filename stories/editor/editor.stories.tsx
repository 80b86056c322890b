import type { Meta, StoryObj } from '@storybook/react-vite';
import { slider } from '../parts/controls';
import { Editor } from './editor';

export default { title: 'Apps/Node editor', parameters: { layout: 'fullscreen' } } satisfies Meta;

/** Drag a card, its port or the paper. Shift selects with a box, the wheel or a pinch zooms, and a double click renames. */
export const Pipelines: StoryObj<{ cards: number }> = {
  args: { cards: 2000 },
  argTypes: { cards: slider(100, 5000, 100) },
  render: ({ cards }) => (
    <div style={{ height: '100vh' }}>
      <Editor key={cards} count={cards} />
    </div>
  ),
};
