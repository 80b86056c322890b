import type { Preview, StoryContext } from '@storybook/react-vite';
import { Inspector } from 'multiplane/devtools';
import { WhileInView } from '../stories/parts/while-in-view';

/** A story as a whole file, with the values that its controls have now. */
function codeOf(_: string, { parameters, args }: StoryContext): string {
  const props = Object.entries(args)
    .filter(([, value]) => value !== undefined)
    .map(
      ([name, value]) =>
        ` ${name}=${typeof value === 'string' && /^[^"&\n]*$/.test(value) ? `"${value}"` : `{${JSON.stringify(value)}}`}`,
    );
  return `${parameters.snippet as string}\n\nexport default function App() {\n  return <Scene${props.join('')} />;\n}`;
}

export default {
  parameters: {
    layout: 'centered',
    docs: { codePanel: true, source: { transform: codeOf } },
    options: {
      storySort: {
        order: [
          'Shooter',
          'Learn',
          ['First steps', 'Priority', 'Passes', 'The fade'],
          'Elements',
          // prettier-ignore
          ['Canvas', 'Sprite', 'AnimatedSprite', 'Text', 'Rect', 'Circle', 'Line', 'Polygon', 'Group', 'Layer', 'Camera', 'Clock',
            'Translucent', 'Fade', 'Mask', 'Effect', 'Model', 'Light', 'Swarm', 'Particles', 'Draw'],
          'Recipes',
          'A whole game',
        ],
      },
    },
  },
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
