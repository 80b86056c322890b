import { fileURLToPath } from 'node:url';

const source = (path) => fileURLToPath(new URL(`../src/${path}`, import.meta.url));

/** Lets tests and stories import the package by its name, as users do, and get its source. */
export const sourceAliases = [
  { find: /^multiplane$/, replacement: source('index.ts') },
  { find: /^multiplane\/(\w+)$/, replacement: source('$1/index.ts') },
];
