import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export default function pack(project) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'multiplane-')));
  execFileSync('npm', ['pack', '--pack-destination', folder], { stdio: 'pipe' });
  project.provide('tarball', join(folder, readdirSync(folder)[0]));
  return () => rmSync(folder, { recursive: true });
}
