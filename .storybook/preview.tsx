import type { Preview, StoryContext } from '@storybook/react-vite';
import { Inspector } from 'multiplane/devtools';
import type { StoryContextForEnhancers, StrictArgTypes } from 'storybook/internal/types';
import { ElementPage } from '../stories/parts/element-page';
import { Recover } from '../stories/parts/recover';
import { ShrinkToFit } from '../stories/parts/shrink-to-fit';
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

/**
 * A story's own controls come first, and the element's other props follow only where they would do something. An arg
 * that is no prop is listed apart.
 */
function ownControlsFirst({ argTypes, initialArgs, parameters }: StoryContextForEnhancers): StrictArgTypes {
  if (!parameters.snippet) return argTypes;
  const all = Object.entries(argTypes);
  const own = all
    .filter(([name]) => name in initialArgs)
    .map(([name, { description, table, ...control }]) =>
      parameters.takesProps && description
        ? [name, { ...control, description, table: { ...table, category: undefined } }]
        : [name, { ...control, table: { category: 'Story' } }],
    );
  return Object.fromEntries([
    ...own,
    ...all.filter(([name]) => parameters.takesProps && !(name in initialArgs)),
  ]) as StrictArgTypes;
}

export default {
  argTypesEnhancers: [ownControlsFirst],
  parameters: {
    layout: 'padded',
    docs: { page: ElementPage, codePanel: true, source: { transform: codeOf } },
    options: {
      storySort: {
        order: [
          'Apps',
          ['Role-playing game', 'Node editor', 'Shooter'],
          'Learn',
          ['First steps', 'Priority', 'Passes', 'Blends', 'The fade'],
          'Elements',
          // prettier-ignore
          ['Canvas', 'Sprite', 'AnimatedSprite', 'Text', 'Rect', 'Circle', 'Line', 'Polygon', 'Path', 'Flex', 'Scroll', 'Group', 'Layer', 'Camera', 'Clock',
            'Translucent', 'Fade', 'Mask', 'Effect', 'Model', 'Light', 'Swarm', 'Particles', 'TileMap', 'Mesh', 'Rope', 'View', 'RenderTexture', 'Html', 'Draw'],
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
    (Story, { args, globals, parameters, viewMode }) => {
      const fitted =
        parameters.layout === 'fullscreen' ? (
          <Story />
        ) : (
          <ShrinkToFit>
            <Story />
          </ShrinkToFit>
        );
      const scene = <Recover args={args}>{viewMode === 'docs' ? <WhileInView>{fitted}</WhileInView> : fitted}</Recover>;
      return globals.inspector === 'on' ? <Inspector>{scene}</Inspector> : scene;
    },
  ],
} satisfies Preview;
