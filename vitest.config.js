import { fileURLToPath } from 'node:url';
import { storybookTest } from '@storybook/addon-vitest/vitest-plugin';
import { defineConfig } from 'vitest/config';
import { catalogue } from './.storybook/plugins.js';
import { inChromium } from './scripts/browsers.js';
import { packageAliases, sourceAliases } from './scripts/aliases.js';

/** The pixel tests that run a second time, against the built package and React's production build. */
const SHIPPED =
  'backdrops blending canvas crowds draw export html lights masks meshes mixes models paths pixel-art react render-textures shaders shapes text tile-maps translucent';

/** Vitest would copy a `define` of this into the environment of every project. */
const productionMode = {
  name: 'production-mode',
  enforce: 'pre',
  transform: (code, id) =>
    id.includes('/dist/') ? code.replaceAll('process.env.NODE_ENV', '"production"') : undefined,
};

export default defineConfig({
  resolve: { alias: sourceAliases },
  // Found late, a dependency would make Vite reload the page in the middle of a test.
  optimizeDeps: {
    entries: ['test/browser/**/*.test.*', 'stories/**/*.stories.tsx'],
    include: ['react/jsx-dev-runtime', 'react/jsx-runtime'],
  },
  oxc: { jsx: { runtime: 'automatic' } },
  test: {
    testTimeout: 60_000,
    projects: [
      { extends: true, test: { name: 'unit', environment: 'jsdom', include: ['test/unit/**/*.test.*'] } },
      {
        extends: true,
        plugins: [catalogue()],
        publicDir: 'stories/public',
        test: {
          name: 'browser',
          provide: { build: 'development', writePictures: process.env.npm_lifecycle_event === 'pictures' },
          include: ['test/browser/**/*.test.*'],
          // `npm run test:slow` has it.
          exclude: ['test/browser/cpu-pictures.test.jsx'],
          browser: inChromium(),
          sequence: { groupOrder: 1 },
        },
      },
      {
        resolve: { alias: packageAliases },
        plugins: [productionMode],
        optimizeDeps: {
          entries: ['test/browser/**/*.test.*', '!test/browser/stories.test.*'],
          include: ['react/jsx-runtime'],
          rolldownOptions: { transform: { define: { 'process.env.NODE_ENV': '"production"' } } },
        },
        oxc: { jsx: { runtime: 'automatic', development: false } },
        publicDir: 'stories/public',
        test: {
          name: 'production',
          testTimeout: 60_000,
          provide: { build: 'production' },
          include: SHIPPED.split(' ').map((name) => `test/browser/${name}.test.jsx`),
          browser: inChromium(),
          sequence: { groupOrder: 3 },
        },
      },
      {
        extends: true,
        plugins: [storybookTest({ configDir: fileURLToPath(new URL('.storybook', import.meta.url)) })],
        test: { name: 'stories', browser: inChromium(), sequence: { groupOrder: 2 } },
      },
    ],
  },
});
