// @vitest-environment node
// The linter forbids cycles of values. Types may refer to each other, but only a few files of a folder may.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';

const stem = (path) => path.replace(/\.(tsx?|js)$/, '');

const imports = new Map(
  readdirSync('src', { recursive: true })
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => [
      stem(file),
      ts
        .preProcessFile(readFileSync(`src/${file}`, 'utf8'))
        .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
        .map(({ fileName }) => stem(posix.join(posix.dirname(file), fileName))),
    ]),
);

function isInCycle(file) {
  const reached = new Set(imports.get(file));
  for (const next of reached) for (const further of imports.get(next)) reached.add(further);
  return reached.has(file);
}

test('no folder has more than four files in cycles of imports, types included', () => {
  const cyclic = [...imports.keys()].filter(isInCycle);
  expect(cyclic).toContain('scene/node');
  const folderOf = (file) => file.split('/')[0];
  const isCrowded = (file) => cyclic.filter((other) => folderOf(other) === folderOf(file)).length > 4;
  expect(cyclic.filter(isCrowded)).toEqual([]);
});
