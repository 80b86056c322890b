// The size of a one-sprite app: one file with its lazy chunks, minified and gzipped, without react and react-dom.
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

/** Three quarters of the same app in @pixi/react. */
const LIMIT = 165_000;

const { outputFiles, metafile } = await build({
  stdin: {
    contents: `import { Canvas, Sprite } from 'multiplane';
      import { createRoot } from 'react-dom/client';
      createRoot(document.body).render(<Canvas><Sprite src="ship.png" /></Canvas>);`,
    loader: 'jsx',
    resolveDir: '.',
  },
  define: { 'process.env.NODE_ENV': '"production"' },
  external: ['react', 'react-dom'],
  jsx: 'automatic',
  bundle: true,
  format: 'esm',
  minify: true,
  metafile: true,
  write: false,
});
const size = gzipSync(outputFiles[0].contents).length;
console.log(`A one-sprite app is ${(size / 1000).toFixed(1)} kB, of at most ${LIMIT / 1000}.`);
if (size > LIMIT) {
  const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs).map(([path, { bytesInOutput }]) => [
    bytesInOutput,
    path,
  ]);
  console.log(
    inputs
      .sort(([a], [b]) => b - a)
      .slice(0, 60)
      .map((input) => input.join(' '))
      .join('\n'),
  );
  process.exitCode = 1;
}
