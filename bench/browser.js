// Bundles the contenders for production, serves them, and opens each scene in a page of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { chromium } from 'playwright';
import { chromiumPath, SOFTWARE_GL } from '../scripts/chromium.js';

const here = fileURLToPath(new URL('.', import.meta.url));

const TYPES = { js: 'text/javascript', svg: 'image/svg+xml', png: 'image/png' };
const OUR_RECONCILER = { 'react-reconciler': '../node_modules/react-reconciler/index.js' };

async function bundle(contender) {
  const { outputFiles } = await build({
    stdin: {
      contents: `export * from './contenders/${contender}.jsx'; export * from './page/measure.js';`,
      resolveDir: here,
    },
    absWorkingDir: here,
    alias: {
      multiplane: '../dist/index.js',
      'multiplane/layout': '../dist/layout/index.js',
      react: 'react',
      ...(['floor', 'bare'].includes(contender) && OUR_RECONCILER),
    },
    define: { 'process.env.NODE_ENV': '"production"' },
    // That of the stories would send their imports to the source.
    tsconfigRaw: {},
    bundle: true,
    format: 'esm',
    jsx: 'automatic',
    write: false,
  });
  return outputFiles[0].text;
}

/** On Linux, Chromium's default way to a GPU needs a display. */
const VULKAN = ['--use-angle=vulkan', '--enable-features=Vulkan', '--disable-vulkan-surface'];
const HARDWARE_GL = ['--enable-gpu', '--ignore-gpu-blocklist', ...(process.platform === 'linux' ? VULKAN : [])];

const MESA_GL = ['--use-angle=gl-egl', '--use-gl=angle', '--ignore-gpu-blocklist', '--enable-gpu'];

/** For each, Chromium's flags, and what it must then say that it draws with. */
export const DRIVERS = {
  swiftshader: { args: SOFTWARE_GL, isIt: (renderer) => /SwiftShader/.test(renderer) },
  llvmpipe: { args: MESA_GL, isIt: (renderer) => /llvmpipe/.test(renderer) },
  gpu: { args: HARDWARE_GL, isIt: (renderer) => !/SwiftShader|llvmpipe/.test(renderer) },
};

/** Mesa needs a display. */
async function openScreen() {
  const xvfb = spawn('Xvfb', ['-displayfd', '1'], { stdio: ['ignore', 'pipe', 'ignore'] });
  await once(xvfb, 'spawn').catch((cause) => {
    throw new Error('llvmpipe needs, on Debian: apt-get install xvfb libgl1-mesa-dri libegl1 libgles2', { cause });
  });
  const [display] = await once(xvfb.stdout, 'data');
  return { env: { DISPLAY: `:${String(display).trim()}`, LIBGL_ALWAYS_SOFTWARE: '1' }, close: () => xvfb.kill() };
}

/** What WebGL really draws with. Chromium falls back to software without a word. */
async function rendererOf(browser) {
  const page = await browser.newPage();
  const ask = () => {
    const gl = document.createElement('canvas').getContext('webgl2');
    return gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
  };
  return page.evaluate(ask).finally(() => page.close());
}

/** `driver` is one of `DRIVERS`. */
export async function openBrowser(contenders, driver) {
  const bundles = new Map([['/goblin.glb', readFileSync(`${here}../stories/public/models/goblin.glb`)]]);
  for (const folder of ['rpg', 'editor']) {
    for (const name of readdirSync(`${here}../stories/public/${folder}`))
      bundles.set(`/${folder}/${name}`, readFileSync(`${here}../stories/public/${folder}/${name}`));
  }
  for (const contender of contenders) bundles.set(`/${contender}.js`, await bundle(contender));
  const server = createServer(({ url }, response) => {
    response.writeHead(200, {
      'content-type': TYPES[url.split('.').at(-1)] ?? 'text/html',
      // An isolated page gets a clock of 5 microseconds, and not 100.
      'cross-origin-opener-policy': 'same-origin',
      'cross-origin-embedder-policy': 'require-corp',
    });
    response.end(bundles.get(url) ?? '<!doctype html>');
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const screen = driver === 'llvmpipe' ? await openScreen() : undefined;
  const browser = await chromium.launch({
    executablePath: chromiumPath(),
    args: [...DRIVERS[driver].args, '--enable-precise-memory-info', '--js-flags=--expose-gc'],
    env: { ...process.env, ...screen?.env },
  });

  return {
    version: browser.version(),
    renderer: await rendererOf(browser),
    /** A fresh page, with the contender's exports in `globalThis.contender`. */
    async open(contender) {
      const page = await browser.newPage();
      await page.goto(`http://127.0.0.1:${server.address().port}/`);
      await page.evaluate(async (url) => void (globalThis.contender = await import(url)), `/${contender}.js`);
      return page;
    },
    async close() {
      await browser.close();
      server.close();
      screen?.close();
    },
  };
}
