// What takes too long for `npm test`: the checks of every story, and random scenes on both back ends.
import { defineConfig } from 'vitest/config';
import { catalogue } from '../../.storybook/plugins.js';
import { sourceAliases } from '../../scripts/aliases.js';
import { inChromium } from '../../scripts/browsers.js';

export default defineConfig({
  resolve: { alias: sourceAliases },
  plugins: [catalogue()],
  optimizeDeps: {
    entries: ['test/slow/*.test.*', 'test/browser/cpu-pictures.test.jsx', 'stories/**/*.stories.tsx'],
    include: ['react/jsx-dev-runtime', 'react/jsx-runtime'],
  },
  oxc: { jsx: { runtime: 'automatic' } },
  publicDir: 'stories/public',
  test: {
    testTimeout: 120_000,
    provide: { build: 'development' },
    include: ['test/slow/*.test.*', 'test/browser/cpu-pictures.test.jsx'],
    browser: inChromium(),
  },
});
