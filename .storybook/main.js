import { mergeConfig } from 'vite';
import { sourceAliases } from '../scripts/aliases.js';
import { catalogue } from './plugins.js';

export default {
  framework: '@storybook/react-vite',
  stories: ['../stories/**/*.mdx', '../stories/**/*.stories.tsx'],
  staticDirs: ['../stories/public'],
  addons: ['@storybook/addon-docs', '@storybook/addon-a11y', '@storybook/addon-vitest'],
  core: { disableTelemetry: true, disableWhatsNewNotifications: true },
  viteFinal: (config) => mergeConfig(config, { resolve: { alias: sourceAliases }, plugins: [catalogue()] }),
  // Elements are not functions, so their tables come from `catalogue`.
  typescript: { reactDocgen: false },
};
