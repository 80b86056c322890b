// Installs the dependencies of the package in the current folder, unless they are there and match its lockfile.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const packagesOf = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {});

const installed = packagesOf('node_modules/.package-lock.json');
const complete = Object.entries(packagesOf('package-lock.json')).every(
  ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
);
if (!complete) process.exit(spawnSync('npm ci --include=dev', { shell: true, stdio: 'inherit' }).status ?? 1);
