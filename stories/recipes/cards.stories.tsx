import type { Meta, StoryObj } from '@storybook/react-vite';
import { CardGame } from './cards/card-game';

export default { title: 'Recipes/Cards' } satisfies Meta;

/** Drag a card to a pile. Or Tab to a card, press Enter, and do the same on a pile. */
export const DragAndDrop: StoryObj = { render: () => <CardGame /> };
