// Type-checks the samples of the docs and the catalogue against the built package, as a user's code would be.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { docSamples, storySamples } from './samples.js';

const FOLDER = '.samples';
const OPTIONS = '--ignoreConfig --noEmit --strict --skipLibCheck --jsx react-jsx --module preserve --target es2023';

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER);
const programs = [[]];
for (const { name, code } of [...docSamples(), ...storySamples()]) {
  const file = `${FOLDER}/${name}.tsx`;
  writeFileSync(file, code);
  // A sample that augments the package would change the types of all the others.
  if (code.includes('declare module')) programs.push([file]);
  else programs[0].push(file);
}
for (const files of programs) {
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...OPTIONS.split(' '), ...files], {
    stdio: 'inherit',
  });
}
rmSync(FOLDER, { recursive: true });
