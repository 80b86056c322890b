import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { snippetsOf, storyFiles } from './snippets.js';

/** The code that the catalogue shows for each story. */
export const storySamples = () =>
  storyFiles().flatMap((file) =>
    snippetsOf(file).map(({ name, code, args }) => ({
      name: `${basename(file, '.stories.tsx')}-${name}`,
      code: `${code}\n\nexport const App = () => <Scene {...${args}} />;\n`,
    })),
  );

/** Every TypeScript code block of the README and the docs, with a file name that says where it is. */
export function docSamples() {
  const pages = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)].filter((name) =>
    name.endsWith('.md'),
  );
  return pages.flatMap((page) => {
    const text = readFileSync(page, 'utf8');
    const nameAt = (index) => `${page.replace(/^docs\/|\.md$/g, '')}-line-${text.slice(0, index).split('\n').length}`;
    return [...text.matchAll(/^```tsx?\n(.*?)^```/gms)].map(({ 1: code, index }) => ({
      name: nameAt(index),
      // The README's test imports the sample before it.
      code: code.replace("'./App'", `'./${nameAt(text.indexOf('```tsx'))}'`),
    }));
  });
}
