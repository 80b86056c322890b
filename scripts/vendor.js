// Builds the parts of other packages that cannot simply be dependencies into modules of dist/vendor. None is changed.
//
// - glTF-Transform and Draco import Node's own modules, and Draco reads its WebAssembly from a file. Either would break
//   an app's bundle.
// - React's reconciler asks for one minor version of React as its peer, though it works with the earlier ones.
import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import './regl-code.js';

const licenceOf = (name, file) => `${name}\n\n${readFileSync(`node_modules/${name}/${file}`, 'utf8')}`;

/** Gives each import that matches `filter` a module with the source that `contentsFor` returns. */
const replacing = (namespace, filter, contentsFor) => ({
  name: namespace,
  setup(plugin) {
    plugin.onResolve({ filter }, ({ path, kind }) =>
      namespace === 'peer' && kind === 'import-statement' ? { path, external: true } : { path, namespace },
    );
    plugin.onLoad({ filter: /^/, namespace }, ({ path }) => ({ contents: contentsFor(path) }));
  },
});

const withoutNode = {
  minify: true,
  loader: { '.wasm': 'binary' },
  define: { 'globalThis.process': 'undefined', process: 'undefined' },
  plugins: [replacing('empty', /^node:/, () => '')],
};

/** The app's bundler still chooses between the development build and the production one, and supplies React. */
const withPeers = {
  platform: 'neutral',
  mainFields: ['main'],
  plugins: [
    replacing('peer', /^(react|scheduler)$/, (path) => `module.exports = require('default:${path}').default;`),
    replacing('default', /^default:/, (path) => `export { default } from '${path.slice('default:'.length)}';`),
  ],
};

const MODULES = {
  'gltf-transform': {
    notice: `${licenceOf('@gltf-transform/core', 'LICENSE.md')}\n${licenceOf('property-graph', 'LICENSE')}`,
    ...withoutNode,
  },
  draco: {
    notice: 'Draco, copyright The Draco Authors. Apache License 2.0: https://www.apache.org/licenses/LICENSE-2.0',
    ...withoutNode,
  },
  reconciler: { notice: 'react-reconciler, copyright Meta Platforms, Inc. and affiliates. MIT licence.', ...withPeers },
};

for (const [name, { notice, ...options }] of Object.entries(MODULES)) {
  await build({
    entryPoints: [`vendor/${name}.js`],
    outdir: 'dist/vendor',
    banner: { js: `/*! ${notice} */` },
    bundle: true,
    format: 'esm',
    target: 'es2021',
    ...options,
  });
}
