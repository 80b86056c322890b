// The slow checks of every story.
import { defineConfig } from 'vitest/config';
import { catalogue } from '../../.storybook/plugins.js';
import { sourceAliases } from '../../scripts/aliases.js';
import { inChromium } from '../../scripts/browsers.js';

export default defineConfig({
  resolve: { alias: sourceAliases },
  plugins: [catalogue()],
  optimizeDeps: {
    entries: ['test/catalogue/*.test.*', 'stories/**/*.stories.tsx'],
    include: ['react/jsx-dev-runtime', 'react/jsx-runtime'],
  },
  oxc: { jsx: { runtime: 'automatic' } },
  publicDir: 'stories/public',
  test: { testTimeout: 120_000, include: ['test/catalogue/*.test.*'], browser: inChromium() },
});
