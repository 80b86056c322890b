import { readDeclarations } from '../scripts/declarations.js';
import { snippetsOf } from '../scripts/snippets.js';

const ELEMENTS = 'virtual:elements';

/** Gives stories the props of each element, and each story its code. */
export const catalogue = () => ({
  name: 'catalogue',
  enforce: 'pre',
  resolveId: (id) => (id === ELEMENTS ? `\0${id}` : undefined),
  load(id) {
    if (id !== `\0${ELEMENTS}`) return undefined;
    const elements = Object.values(readDeclarations())
      .flat()
      .filter(({ kind }) => kind === 'element');
    return `export default ${JSON.stringify(Object.fromEntries(elements.map(({ name, members }) => [name, members])))};`;
  },
  transform(code, id) {
    if (!id.endsWith('.stories.tsx')) return undefined;
    // The Code tab shows `originalSource` until the story has rendered.
    const lines = snippetsOf(id).map(({ name, code: snippet, args, takesProps }) => {
      const docs = {
        source: {
          originalSource: `${snippet}\n\nexport default function App() {\n  return <Scene {...${args}} />;\n}`,
        },
      };
      return `${name}.parameters = { ...${name}.parameters, ...${JSON.stringify({ snippet, takesProps, docs })} };`;
    });
    return { code: [code, ...lines].join('\n'), map: null };
  },
});
