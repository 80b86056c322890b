// glTF-Transform and Draco import Node's own modules, and Draco reads its WebAssembly from a file. Either would break
// an app's bundle, so the parts that we use are built into modules that stand alone.
import { readFileSync } from 'node:fs';
import { build } from 'esbuild';

const licenceOf = (name, file) => `${name}\n\n${readFileSync(`node_modules/${name}/${file}`, 'utf8')}`;
const NOTICES = {
  'gltf-transform': `${licenceOf('@gltf-transform/core', 'LICENSE.md')}\n${licenceOf('property-graph', 'LICENSE')}`,
  draco: 'Draco, copyright The Draco Authors. Apache License 2.0: https://www.apache.org/licenses/LICENSE-2.0',
};

for (const [name, notice] of Object.entries(NOTICES)) {
  await build({
    entryPoints: [`vendor/${name}.js`],
    outdir: 'dist/vendor',
    banner: { js: `/*! ${notice} */` },
    bundle: true,
    format: 'esm',
    target: 'es2023',
    minify: true,
    loader: { '.wasm': 'binary' },
    define: { 'globalThis.process': 'undefined', process: 'undefined' },
    plugins: [
      {
        name: 'no-node',
        setup(plugin) {
          plugin.onResolve({ filter: /^node:/ }, ({ path }) => ({ path, namespace: 'empty' }));
          plugin.onLoad({ filter: /^/, namespace: 'empty' }, () => ({ contents: '' }));
        },
      },
    ],
  });
}
