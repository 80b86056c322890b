import { spawnSync } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { inject } from 'vitest';

/** Runs a program as a user's shell would, and gives what it printed. If it fails, so does the test. */
export function run(cwd, [program, ...args], more = {}) {
  const own = Object.entries(process.env).filter(
    ([name]) => !/^(VITEST|NODE_ENV$|TEST$|npm_package|npm_config_local)/.test(name),
  );
  const env = { ...Object.fromEntries(own), ...more };
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed:\n${stderr}\n${stdout}`);
  return stdout;
}

/** The folder of a new app, in which the package and these others were installed with no flag. */
export function createApp(...packages) {
  const folder = mkdtempSync(join(dirname(inject('tarball')), 'app-'));
  writeFileSync(join(folder, 'package.json'), '{ "private": true }');
  run(folder, ['npm', 'install', inject('tarball'), ...packages]);
  return folder;
}
