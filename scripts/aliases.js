import { fileURLToPath } from 'node:url';

const aliasesInto = (folder, extension) => {
  const entry = (path) => fileURLToPath(new URL(`../${folder}/${path}index.${extension}`, import.meta.url));
  return [
    { find: /^multiplane$/, replacement: entry('') },
    { find: 'multiplane/testing/setup', replacement: entry('testing/').replace(/index(?=\.\w+$)/, 'setup') },
    { find: /^multiplane\/(\w+)$/, replacement: entry('$1/') },
  ];
};

/** Lets tests and stories import the package by its name, as users do, and get its source. */
export const sourceAliases = aliasesInto('src', 'ts');

/** The same for the built package. A test that looks inside it gets the insides of that build. */
export const packageAliases = [
  ...aliasesInto('dist', 'js'),
  { find: /^\.\.\/\.\.\/src\//, replacement: fileURLToPath(new URL('../dist/', import.meta.url)) },
];
