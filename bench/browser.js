// Bundles the contenders for production, serves them, and opens each scene in a page of its own.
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

/** What WebGL really draws with. Chromium falls back to software without a word. */
async function rendererOf(browser) {
  const page = await browser.newPage();
  const ask = () => {
    const gl = document.createElement('canvas').getContext('webgl2');
    return gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
  };
  return page.evaluate(ask).finally(() => page.close());
}

/** Without `gpu`, Chromium draws in software. */
export async function openBrowser(contenders, gpu) {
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
  const args = [...(gpu ? HARDWARE_GL : SOFTWARE_GL), '--enable-precise-memory-info', '--js-flags=--expose-gc'];
  const browser = await chromium.launch({ executablePath: chromiumPath(), args });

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
    },
  };
}
