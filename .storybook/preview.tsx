import type { Preview } from '@storybook/react-vite';

export default {
  parameters: { layout: 'centered' },
} satisfies Preview;
