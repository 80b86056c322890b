// @vitest-environment node
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { expect, test } from 'vitest';

const node = (...args) => execFileSync(process.execPath, args, { encoding: 'utf8', stdio: 'pipe' });

test('every entry imports in bare Node, and a Canvas renders to a string with no scene', () => {
  const entries = Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).exports).filter(
    (path) => !path.endsWith('.json'),
  );
  const script = `
    for (const entry of ${JSON.stringify(entries)}) await import('multiplane' + entry.slice(1));
    const { Canvas, Sprite } = await import('multiplane');
    const { createElement } = await import('react');
    const { renderToString } = await import('react-dom/server');
    console.log(renderToString(createElement(Canvas, { width: 8, height: 8 }, createElement(Sprite))));`;
  expect(node('--input-type=module', '--eval', script)).toBe('<div><canvas width="8" height="8"></canvas></div>\n');
});

test('the lockfiles hold no download addresses', () => {
  for (const file of ['package-lock.json', 'bench/package-lock.json'])
    expect(readFileSync(file, 'utf8')).not.toContain('"resolved"');
});

/** What an app ships that imports these names: its first file, and all of them. */
async function bundle(names) {
  const { outputFiles } = await build({
    stdin: { contents: `export { ${names} } from 'multiplane';`, resolveDir: '.' },
    define: { 'process.env.NODE_ENV': '"production"' },
    external: ['react'],
    outdir: 'out',
    bundle: true,
    splitting: true,
    format: 'esm',
    minify: true,
    write: false,
  });
  const first = outputFiles.find(({ path }) => path.endsWith('stdin.js')).text;
  return { first, all: outputFiles.map(({ text }) => text).join('') };
}

test('plain esbuild bundles the package, and the glTF parser is a chunk that loads on demand', async () => {
  const { first, all } = await bundle('Canvas, Model');
  expect(all).toContain('KHR_draco_mesh_compression');
  expect(first).not.toContain('KHR_draco_mesh_compression');
});

test('the readers of maps are a chunk that loads on demand', async () => {
  const { first, all } = await bundle('Canvas, TileMap');
  expect(all).toContain('autoLayerTiles');
  expect(first).not.toMatch(/autoLayerTiles|firstgid/);
});

const shipped = async (names) => {
  const { metafile } = await build({
    stdin: { contents: `export { ${names} } from 'multiplane';`, resolveDir: '.' },
    bundle: true,
    format: 'esm',
    write: false,
    metafile: true,
  });
  const [{ inputs }] = Object.values(metafile.outputs);
  return Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0);
};

test('an app ships only the filters that it imports', async () => {
  const names = ['displace', 'drop-shadow', 'lut', 'outline', 'pixelate', 'vignette'];
  const among = (files) => names.filter((name) => files.includes(`dist/elements/filters/${name}.js`));
  expect(among(await shipped('Canvas, Effect, PostProcess, Rect'))).toEqual([]);
  expect(among(await shipped('Canvas, Effect, lut, outline'))).toEqual(['lut', 'outline']);
});

test('an app with only sprites ships nothing of the other elements, even as one file', async () => {
  const others = [
    ...[
      'backdrop',
      'capture',
      'effect',
      'filter',
      'lights',
      'mask',
      'mesh',
      'parts',
      'render-texture',
      'shader',
      'triangles',
    ].map((name) => `dist/features/${name}/`),
    ...['mesh', 'model', 'particles', 'shapes', 'swarm', 'text', 'tile-map', 'sprite/animated-sprite'].map(
      (name) => `dist/elements/${name}`,
    ),
    ...['gltf/', 'maps/', 'bmfont', 'atlas-json'].map((name) => `dist/assets/${name}`),
    'dist/react/html/',
    'dist/vendor/gltf-transform',
  ];
  const among = (files) => others.filter((prefix) => files.some((file) => file.startsWith(prefix)));
  expect(among(await shipped('Canvas, Sprite'))).toEqual([]);
  const all =
    'Effect, Html, Mask, Mesh, Model, Particles, Rect, RenderTexture, Swarm, Text, TileMap, AnimatedSprite, createShader, useFont, useAtlas';
  const everything = await shipped(`Canvas, ${all}`);
  expect(among(everything)).toEqual(others);
  expect(everything.filter((file) => /\/cpu[/-]/.test(file))).toEqual([]);
});
