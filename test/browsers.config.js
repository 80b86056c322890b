// The pixel tests in Firefox and WebKit, on Mesa's software renderer.
import { defineConfig } from 'vitest/config';
import { sourceAliases } from '../scripts/aliases.js';
import { inDebianBrowser } from '../scripts/browsers.js';

/** These need Chromium's debugging protocol, or the catalogue's thumbnails, which it drew. */
const CHROMIUM_ONLY = ['editor', 'input', 'inspector', 'long-runs', 'oldest-browsers', 'stories'];

export default defineConfig({
  resolve: { alias: sourceAliases },
  optimizeDeps: {
    entries: ['test/browser/**/*.test.*', '!test/browser/stories.test.*'],
    include: ['react/jsx-dev-runtime', 'react/jsx-runtime'],
  },
  oxc: { jsx: { runtime: 'automatic' } },
  publicDir: 'stories/public',
  test: {
    testTimeout: 60_000,
    projects: ['firefox', 'webkit'].map((name, groupOrder) => ({
      extends: true,
      test: {
        name,
        provide: { build: 'development' },
        include: ['test/browser/**/*.test.*'],
        exclude: CHROMIUM_ONLY.map((file) => `test/browser/${file}.test.*`),
        browser: inDebianBrowser(name),
        sequence: { groupOrder },
      },
    })),
  },
});
