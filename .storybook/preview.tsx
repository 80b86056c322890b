import type { Preview, StoryContext } from '@storybook/react-vite';
import { Inspector } from 'multiplane/devtools';
import type { StoryContextForEnhancers, StrictArgTypes } from 'storybook/internal/types';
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

/** A story's own controls come first, and the element's other props follow only where they would do something. */
function ownControlsFirst({ argTypes, initialArgs, parameters }: StoryContextForEnhancers): StrictArgTypes {
  const all = Object.entries(argTypes);
  const own = all
    .filter(([name]) => name in initialArgs)
    .map(([name, each]) => [name, { ...each, table: { ...each.table, category: undefined } }]);
  return Object.fromEntries([
    ...own,
    ...all.filter(([name]) => parameters.takesProps && !(name in initialArgs)),
  ]) as StrictArgTypes;
}

export default {
  argTypesEnhancers: [ownControlsFirst],
  parameters: {
    layout: 'centered',
    docs: { codePanel: true, source: { transform: codeOf } },
    options: {
      storySort: {
        order: [
          'Shooter',
          'Learn',
          ['First steps', 'Priority', 'Passes', 'Blends', 'The fade'],
          'Elements',
          // prettier-ignore
          ['Canvas', 'Sprite', 'AnimatedSprite', 'Text', 'Rect', 'Circle', 'Line', 'Polygon', 'Path', 'Flex', 'Scroll', 'Group', 'Layer', 'Camera', 'Clock',
            'Translucent', 'Fade', 'Mask', 'Effect', 'Model', 'Light', 'Swarm', 'Particles', 'TileMap', 'Mesh', 'Rope', 'RenderTexture', 'Html', 'Draw'],
          'Recipes',
          ['Cards', 'Speed', 'A whole game'],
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
          { value: 'off', title: 'Inspector off' },
          { value: 'on', title: 'Inspector on' },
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
