// What the package exports, read from its types. The API reference and the catalogue's props tables are made from it.
import { readFileSync } from 'node:fs';
import ts from 'typescript';

/** The source of each entry of the package. */
const ENTRIES = Object.entries(JSON.parse(readFileSync('package.json', 'utf8')).exports)
  .map(([path, target]) => [path, target.import ?? {}])
  .filter(([path, { types }]) => types && !/csp|setup/.test(path))
  .map(([path]) => [`multiplane${path.slice(1)}`, `src${path.slice(1)}/index.ts`]);

/** The aliases that say less than what they stand for. */
const SPELLED_OUT = /\b(Range|Anchor|Insets|Vector|Length|Paint)\b/g;

const oneLine = (text) => text.replace(/\s+/g, ' ').trim();

/** For each entry, its exports: `{ name, kind, doc, signature, members }`. An element's members are its props. */
export function readDeclarations() {
  const { config } = ts.readConfigFile('tsconfig.json', (path) => ts.sys.readFile(path));
  const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, '.');
  const program = ts.createProgram(fileNames, options);
  const checker = program.getTypeChecker();
  const docOf = (symbol) => oneLine(ts.displayPartsToString(symbol.getDocumentationComment(checker)));
  const isOurs = (node) => {
    const file = node.getSourceFile();
    return !program.isSourceFileFromExternalLibrary(file) && !program.isSourceFileDefaultLibrary(file);
  };

  const aliases = new Map(
    program
      .getSourceFiles()
      .filter(isOurs)
      .flatMap(({ statements }) => statements.filter(ts.isTypeAliasDeclaration))
      .map(({ name, type }) => [name.text, oneLine(type.getText())]),
  );
  const spellOut = (text) => text.replace(SPELLED_OUT, (name) => aliases.get(name));

  /** The control that can edit a prop of this type. */
  function controlOf(type, written) {
    const has = (flag) => (type.isUnion() ? type.types : [type]).some(({ flags }) => flags & flag);
    if (/^(Color|Paint)\b/.test(written)) return 'color';
    if (written === 'ReactNode') return undefined;
    if (has(ts.TypeFlags.String) || written === 'Priority') return 'text';
    return has(ts.TypeFlags.Number) ? 'number' : has(ts.TypeFlags.BooleanLike) ? 'boolean' : undefined;
  }

  /** `from` names the interface that declares it. */
  function memberOf(symbol) {
    const [node] = symbol.declarations;
    const type = checker.getNonNullableType(checker.getTypeOfSymbol(symbol));
    const choices =
      type.isUnion() && type.types.every((each) => each.isStringLiteral()) && type.types.map(({ value }) => value);
    const written = ts.isPropertySignature(node) ? node.type.getText() : checker.typeToString(type);
    return {
      name: symbol.name,
      type: choices
        ? choices.map((value) => `'${value}'`).join(' | ')
        : spellOut(oneLine(written)).replace(/^\((.*)\) \| undefined$| \| undefined$|this: void(, )?/g, '$1'),
      choices: choices || undefined,
      required: !(symbol.flags & ts.SymbolFlags.Optional),
      doc: docOf(symbol),
      default:
        ts.displayPartsToString(symbol.getJsDocTags(checker).find(({ name }) => name === 'default')?.text) || undefined,
      control: controlOf(type, written),
      from: node.parent.name?.text,
    };
  }

  const isPublic = (symbol) =>
    !symbol.name.startsWith('__@') &&
    !(ts.getCombinedModifierFlags(symbol.declarations[0]) & ts.ModifierFlags.Private) &&
    !symbol.getJsDocTags().some(({ name }) => name === 'internal');

  const membersOf = (type) =>
    checker
      .getPropertiesOfType(type)
      .filter((symbol) => symbol.declarations?.some(isOurs) && isPublic(symbol))
      .map(memberOf);

  function describe(exported) {
    const { name } = exported;
    const symbol = checker.getAliasedSymbol(exported);
    const [node] = symbol.declarations;
    const doc = docOf(symbol);
    if (ts.isTypeAliasDeclaration(node))
      return {
        name,
        doc,
        kind: 'type',
        signature: oneLine(node.type.getText().replace(/\/\*.*?\*\//gs, '')),
        members: [],
      };
    if (ts.isInterfaceDeclaration(node) || ts.isClassDeclaration(node))
      return { name, doc, kind: 'type', members: membersOf(checker.getDeclaredTypeOfSymbol(symbol)) };
    const type = checker.getTypeOfSymbol(symbol);
    const calls = type.getCallSignatures();
    if (/^[A-Z]/.test(name))
      return { name, doc, kind: 'element', members: membersOf(checker.getTypeOfSymbol(calls[0].parameters[0])) };
    const signatures = calls.map(
      (call) => name + checker.signatureToString(call, undefined, ts.TypeFormatFlags.NoTruncation),
    );
    return { name, doc, kind: 'function', signature: signatures.join('\n') || name, members: [] };
  }

  return Object.fromEntries(
    ENTRIES.map(([entry, file]) => {
      const exports = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
      return [entry, exports.map(describe).sort((a, b) => a.name.localeCompare(b.name, 'en'))];
    }),
  );
}
