// @vitest-environment node

import { execFileSync } from 'node:child_process';
import { build } from 'esbuild';
import { expect, test } from 'vitest';

/** What a program in `test/support` prints. */
async function linesOf(program, mode) {
  const { outputFiles } = await build({
    entryPoints: [`test/support/${program}.jsx`],
    define: { 'process.env.NODE_ENV': JSON.stringify(mode) },
    jsx: 'automatic',
    platform: 'node',
    format: 'esm',
    bundle: true,
    write: false,
  });
  const options = { input: outputFiles[0].text, encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity };
  return execFileSync(process.execPath, ['--input-type=module'], options).trim().split('\n');
}

test.each(['development', 'production'])("React's features work in the %s build", async (mode) => {
  expect(await linesOf('react-tour', mode)).toEqual([
    'c a b',
    'b c',
    'waiting',
    'loaded',
    'first',
    'second',
    'awake',
    '',
    'awake',
    'caught',
    'from context',
  ]);
});
