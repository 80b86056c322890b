import type { Preview } from '@storybook/react-vite';
import { Inspector } from 'multiplane/devtools';
import { WhileInView } from '../stories/parts/while-in-view';

export default {
  parameters: { layout: 'centered' },
  globalTypes: {
    inspector: {
      description: 'Show the frame as priorities, passes and items',
      toolbar: {
        title: 'Inspector',
        icon: 'search',
        items: [
          { value: 'off', title: 'Hide the inspector' },
          { value: 'on', title: 'Show the inspector' },
        ],
      },
    },
  },
  initialGlobals: { inspector: 'off' },
  decorators: [
    (Story, { globals, viewMode }) => (
      <>
        {viewMode === 'docs' ? (
          <WhileInView>
            <Story />
          </WhileInView>
        ) : (
          <Story />
        )}
        {globals.inspector === 'on' && viewMode === 'story' && <Inspector />}
      </>
    ),
  ],
} satisfies Preview;
