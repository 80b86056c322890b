// Writes the API report in api/, and the reference in docs/api.md. With --check, it fails if either is out of date.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';

import { readDeclarations } from './declarations.js';
import { referenceOf } from './reference.js';

const check = process.argv.includes('--check');
const { exports, sideEffects } = JSON.parse(readFileSync('package.json', 'utf8'));
let current = true;

mkdirSync('api', { recursive: true });
for (const [entry, target] of Object.entries(exports)) {
  const types = target.import?.types;
  // An entry that is imported only for its effect has nothing to report.
  if (!types || sideEffects.includes(target.default)) continue;
  const configObject = {
    projectFolder: resolve('.'),
    mainEntryPointFilePath: resolve(types),
    newlineKind: 'lf',
    compiler: {
      overrideTsconfig: {
        compilerOptions: { module: 'nodenext', target: 'es2023', strict: true, skipLibCheck: true },
        files: [types],
      },
    },
    apiReport: {
      enabled: true,
      reportFileName: entry.slice(2) || 'multiplane',
      reportFolder: resolve('api'),
      reportTempFolder: resolve('node_modules/.cache/api'),
      includeForgottenExports: true,
    },
  };
  const config = ExtractorConfig.prepare({ configObject, packageJsonFullPath: resolve('package.json') });
  const { apiReportChanged } = Extractor.invoke(config, {
    localBuild: !check,
    messageCallback: (message) => (message.handled = true),
  });
  current &&= !apiReportChanged;
}

const page = 'docs/api.md';
const reference = `${referenceOf(readDeclarations())}\n`;
if (!check) writeFileSync(page, reference);
else if (!current || readFileSync(page, 'utf8') !== reference) {
  console.error('The public API has changed. Run `npm run api`, and review the difference.');
  process.exitCode = 1;
}
