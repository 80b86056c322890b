import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

// The `lib` of tsconfig.json keeps out newer methods of the language. These are what it cannot see.
const NEWER = {
  'OffscreenCanvas (Safari 16.4), but for a worker or after a check':
    /(?<!typeof (document|OffscreenCanvas)\b.*)(new|instanceof) OffscreenCanvas\b/,
  'URL.canParse and URL.parse (Safari 17 and 18)': /URL\.(canParse|parse)\(/,
  'a lookbehind in a regular expression (Safari 16.4)': /\(\?<[=!]/,
  'a static block (Safari 16.4)': /\bstatic \{/,
  'AbortSignal.timeout and any (Safari 16 and 17.4)': /AbortSignal\.(timeout|any)\(/,
  'requestIdleCallback (no Safari)': /\brequestIdleCallback\(/,
  'overflow: clip with no fallback (Safari 16)': /(?<!overflow:hidden;)overflow: ?'?clip/,
};

const files = readdirSync('src', { recursive: true }).filter((name) => /\.tsx?$/.test(name));

test.each(Object.entries(NEWER))('the source does without %s', (_, pattern) => {
  expect(files.filter((name) => pattern.test(readFileSync(`src/${name}`, 'utf8')))).toEqual([]);
});
