// @vitest-environment node
import { readdirSync, readFileSync } from 'node:fs';
import { build, transform } from 'esbuild';
import { expect, test } from 'vitest';

// The `lib` of tsconfig.json keeps out newer methods of the language. These are what it cannot see.
const NEWER = {
  'OffscreenCanvas (Safari 16.4), but for a worker or after a check':
    /(?<!typeof (document|OffscreenCanvas)\b.*)(new|instanceof) OffscreenCanvas\b/,
  'URL.canParse and URL.parse (Safari 17 and 18)': /URL\.(canParse|parse)\(/,
  'a lookbehind in a regular expression (Safari 16.4)': /\(\?<[=!]/,
  'AbortSignal.timeout and any (Safari 16 and 17.4)': /AbortSignal\.(timeout|any)\(/,
  'requestIdleCallback (no Safari)': /\brequestIdleCallback\(/,
  'overflow: clip with no fallback (Safari 16)': /(?<!overflow:hidden;)overflow: ?'?clip/,
};

const files = readdirSync('src', { recursive: true }).filter((name) => /\.tsx?$/.test(name));

test.each(Object.entries(NEWER))('the source does without %s', (_, pattern) => {
  expect(files.filter((name) => pattern.test(readFileSync(`src/${name}`, 'utf8')))).toEqual([]);
});

test('the browsers that the README names can parse the built package, with all that it depends on', async () => {
  const named = /WebGL2 in (.*?) or later/s.exec(readFileSync('README.md', 'utf8'))[1];
  const target = named.split(',').map((browser) => browser.replace(/\s/g, '').toLowerCase());
  const entries = ['', '/layout', '/devtools', '/regl', '/csp'];
  const { outputFiles } = await build({
    stdin: {
      contents: entries.map((entry, i) => `export * as entry${i} from 'multiplane${entry}';`).join(''),
      resolveDir: '.',
    },
    bundle: true,
    format: 'esm',
    write: false,
  });
  // Whatever they cannot parse is rewritten for them, so for code that they can, the target makes no difference.
  const linesFor = async (options) => (await transform(outputFiles[0].text, options)).code.split('\n');
  // All three parse these. esbuild rewrites them for the sake of newer Unicode, and of a rare fault in Safari's scopes.
  const supported = { 'regexp-unicode-property-escapes': true, 'function-or-class-property-access': true };
  const lowered = new Set(await linesFor({ target, supported }));
  expect((await linesFor({})).filter((line) => !lowered.has(line))).toEqual([]);
});
