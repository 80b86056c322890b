// The browser tests that are about React, against the package and the React that are installed in the folder `APP`.
import { defineConfig } from 'vitest/config';
import { inChromium } from '../../scripts/browsers.js';

const { APP, BUILD, MINOR } = process.env;
const include = ['canvas', 'html', 'react'].map((name) => `test/browser/${name}.test.jsx`);

export default defineConfig({
  cacheDir: `${APP}/.vite-${BUILD}`,
  resolve: { alias: [{ find: /^(multiplane|react|react-dom)(?=$|\/)/, replacement: `${APP}/node_modules/$1` }] },
  optimizeDeps: {
    entries: include,
    include: ['multiplane', 'react/jsx-runtime', 'react/jsx-dev-runtime'],
    rolldownOptions: { transform: { define: { 'process.env.NODE_ENV': JSON.stringify(BUILD) } } },
  },
  oxc: { jsx: { runtime: 'automatic', development: BUILD === 'development' } },
  test: { include, testTimeout: 60_000, provide: { build: BUILD, minor: MINOR }, browser: inChromium() },
});
