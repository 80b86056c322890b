// @vitest-environment node
import { execFileSync } from 'node:child_process';
import { build } from 'esbuild';
import { expect, test } from 'vitest';

// The production build of the reconciler is cut down by `scripts/vendor/reconciler.js`, and other tests never run it.
test.each(['development', 'production'])("React's features work in the %s build", async (mode) => {
  const { outputFiles } = await build({
    entryPoints: ['test/support/react-tour.jsx'],
    define: { 'process.env.NODE_ENV': JSON.stringify(mode) },
    jsx: 'automatic',
    platform: 'node',
    format: 'esm',
    bundle: true,
    write: false,
  });
  const output = execFileSync(process.execPath, ['--input-type=module'], {
    input: outputFiles[0].text,
    encoding: 'utf8',
    stdio: 'pipe',
  });
  expect(output.trim().split('\n')).toEqual([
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
