import { readdirSync, readFileSync } from 'node:fs';

/** Every TypeScript code block of the README and the docs, with a file name that says where it is. */
export function docSamples() {
  const pages = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)].filter((name) =>
    name.endsWith('.md'),
  );
  return pages.flatMap((page) => {
    const text = readFileSync(page, 'utf8');
    return [...text.matchAll(/^```tsx?\n(.*?)^```/gms)].map(({ 1: code, index }) => ({
      name: `${page.replace(/^docs\/|\.md$/g, '')}-line-${text.slice(0, index).split('\n').length}`,
      code,
    }));
  });
}
