import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { build } from 'esbuild';
import { chromium } from 'playwright';
import { onTestFinished } from 'vitest';
import { chromiumPath, SOFTWARE_GL } from '../../scripts/chromium.js';

const TYPES = { '.js': 'text/javascript', '.svg': 'image/svg+xml', '.png': 'image/png' };

/** Builds an app's scripts for production, into its `public` folder. */
export const bundle = (app, entryPoints) =>
  build({
    absWorkingDir: app,
    entryPoints,
    entryNames: '[name]',
    outdir: 'public',
    jsx: 'automatic',
    format: 'esm',
    bundle: true,
    splitting: true,
    minify: true,
  });

/** Opens a page that runs one of those scripts. `problems` gathers its errors and violations of its policy. */
export async function openPage(app, script, policy) {
  const server = createServer(({ url }, response) => {
    const file = join(app, 'public', url);
    if (policy) response.setHeader('Content-Security-Policy', policy);
    response.setHeader('Content-Type', url === '/' ? 'text/html' : (TYPES[extname(url)] ?? 'application/octet-stream'));
    if (url === '/')
      response.end(`<!doctype html><div id="app"></div><script type="module" src="${script}.js"></script>`);
    else response.end(existsSync(file) ? readFileSync(file) : '');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const browser = await chromium.launch({ executablePath: chromiumPath(), args: SOFTWARE_GL });
  onTestFinished(async () => {
    await browser.close();
    server.close();
  });
  const page = await browser.newPage();
  const problems = [];
  page.on('pageerror', ({ message }) => problems.push(message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  await page.addInitScript(() =>
    addEventListener('securitypolicyviolation', (event) => console.error(`Violated ${event.violatedDirective}`)),
  );
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  return { page, problems };
}
