// Turns each story into one file that runs when it is pasted into an app: its scene, and all that the scene uses.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';

export const storyFiles = () =>
  readdirSync('stories', { recursive: true })
    .filter((name) => name.endsWith('.stories.tsx'))
    .map((name) => join('stories', name));

const parse = (file) => ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true);
const declaredBy = (statement) => (statement.declarationList?.declarations[0] ?? statement).name?.text;
const importsOf = (statement) =>
  (ts.isImportDeclaration(statement) && statement.importClause.namedBindings.elements) || [];

function namesIn(node, names = new Set()) {
  // The name of a member, a prop or a parameter refers to nothing.
  if (ts.isIdentifier(node) && (node.parent.name !== node || ts.isShorthandPropertyAssignment(node.parent)))
    names.add(node.text);
  node.forEachChild((child) => void namesIn(child, names));
  return names;
}

/** Adds what a file's name stands for to `found`, after all that it needs. */
function gather(source, name, found) {
  const key = `${source.fileName} ${name}`;
  if (found.seen.has(key)) return;
  found.seen.add(key);
  for (const statement of source.statements) {
    const specifier = importsOf(statement).find((each) => each.name.text === name);
    const from = specifier && statement.moduleSpecifier.text;
    if (from?.startsWith('.')) {
      const file = ['.ts', '.tsx'].map((ending) => join(dirname(source.fileName), from + ending)).find(existsSync);
      gather((found.sources[file] ??= parse(file)), name, found);
    } else if (from) {
      (found.imports[from] ??= new Set()).add((statement.importClause.isTypeOnly ? 'type ' : '') + specifier.getText());
    } else if (declaredBy(statement) === name) {
      for (const needed of namesIn(statement)) gather(source, needed, found);
      found.declarations.push(
        statement
          .getFullText()
          .trim()
          .replace(/^export /m, ''),
      );
    }
  }
}

/** A comment that names the files of `stories/public` that some code needs. Where it builds their names, it needs the folder. */
function noteOnArt(code) {
  const folders = readdirSync('stories/public').join('|');
  const paths = Array.from(code.matchAll(new RegExp(`["'\`](${folders})/([^"'\`]*)`, 'g')), ([, folder, file]) =>
    /^[\w-]+\.(svg|png|glb)$/.test(file) ? `${folder}/${file}` : `${folder}/`,
  );
  const needed = [...new Set(paths)].filter(
    (path) => path.endsWith('/') || !paths.includes(path.replace(/[^/]+$/, '')),
  );
  return needed.length > 0
    ? [`// Copy these from multiplane's stories/public into your app's public folder:\n// ${needed.join(', ')}`]
    : [];
}

/** For each story of a file: `code` defines `Scene`, `args` are its props as written, and `takesProps` says whether it passes on any prop of an element. */
export function snippetsOf(file) {
  const source = parse(file);
  const stories = source.statements
    .flatMap((statement) => statement.declarationList?.declarations ?? [])
    .filter(({ type }) => type?.typeName?.text === 'StoryObj');
  return stories.map(({ name, type, initializer }) => {
    const field = (wanted) => initializer.properties.find((each) => each.name.text === wanted)?.initializer;
    const [render, props] = [field('render'), type.typeArguments?.[0]];
    const found = { seen: new Set(), sources: {}, imports: {}, declarations: [] };
    for (const needed of namesIn(render, props && namesIn(props))) gather(source, needed, found);
    const imports = Object.entries(found.imports).map(
      ([from, names]) => `import { ${[...names].sort((a, b) => a.localeCompare(b, 'en')).join(', ')} } from '${from}';`,
    );
    const parameter = render.parameters[0] ? `${render.parameters[0].getText()}: ${props.getText()}` : '';
    const scene = `const Scene = (${parameter}) => ${render.body.getText().replaceAll('\n  ', '\n')};`;
    const code = [imports.join('\n'), ...found.declarations, scene].join('\n\n');
    return {
      name: name.text,
      takesProps: /Props\b/.test(props?.getText() ?? ''),
      code: [...noteOnArt(code), code].join('\n'),
      args: field('args')?.getText() ?? '{}',
    };
  });
}
