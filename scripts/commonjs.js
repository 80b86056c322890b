// Copies the built package to dist/cjs as CommonJS, for Jest, which cannot require an ES module. Node and bundlers take
// the ES modules even for a `require`, so no app holds both.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { build } from 'esbuild';

/** The dependencies that are published only as ES modules. Each is copied, under its licence. */
const ES_ONLY = {
  flatbush: 'LICENSE',
  linebreak: 'LICENSE',
  'meshoptimizer/decoder': '../LICENSE.md',
  'yoga-layout/load': null,
};
/** For the one whose package has no file with its licence. */
const YOGA = 'Yoga, copyright Meta Platforms, Inc. and affiliates. MIT licence.';
const OPTIONS = {
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': '__filename' },
  bundle: true,
};

/** Each copy is required by a relative path, since tools disagree on `imports` in a nested package.json. */
function pathOfCopy(name, folder) {
  const vendored = name in ES_ONLY ? name : /^#vendor\/(.+)/.exec(name)?.[1];
  const copy = name === '#css-color' ? 'css-color/node' : vendored && `vendor/${vendored}`;
  return copy ? `./${relative(folder, `dist/${copy}.js`).replaceAll(sep, '/')}` : name;
}

rmSync('dist/cjs', { recursive: true, force: true });
const files = readdirSync('dist', { recursive: true, encoding: 'utf8' });

await build({
  ...OPTIONS,
  entryPoints: files.filter((name) => name.endsWith('.js')).map((name) => `dist/${name}`),
  outdir: 'dist/cjs',
  plugins: [
    {
      name: 'file-by-file',
      setup(plugin) {
        plugin.onResolve({ filter: /^/ }, ({ path, kind, resolveDir }) =>
          kind === 'entry-point' ? undefined : { path: pathOfCopy(path, resolveDir), external: true },
        );
      },
    },
  ],
});
for (const [name, licence] of Object.entries(ES_ONLY)) {
  const notice = !licence ? YOGA : readFileSync(new URL(`../node_modules/${name}/${licence}`, import.meta.url), 'utf8');
  await build({
    ...OPTIONS,
    entryPoints: [name],
    outfile: `dist/cjs/vendor/${name}.js`,
    banner: { js: `/*! ${notice} */` },
  });
}
for (const name of files.filter((each) => each.endsWith('.d.ts'))) cpSync(`dist/${name}`, `dist/cjs/${name}`);
writeFileSync('dist/cjs/package.json', JSON.stringify({ type: 'commonjs' }));
