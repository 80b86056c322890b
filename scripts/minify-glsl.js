// Takes the comments and the spare spaces out of the GLSL in the built package. An app's minifier cannot, since to it
// they are text. Lines are joined only where neither is, or may be, one of the preprocessor's.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import ts from 'typescript';

const isTemplate = (node) => ts.isTemplateExpression(node) || ts.isNoSubstitutionTemplateLiteral(node);
const isGlsl = (text) => text.includes('\n') && /\b(vec[234]|uniform|float) \w/.test(text);

/** Next to an inserted value, or a sign that could join another, a space may matter. */
const squeeze = (text) =>
  text
    .replace(/^ *\/\/ .*\n/gm, '')
    .replace(/\n +/g, '\n')
    .replace(/ *([=*,;<>?:&|{}]|!=|[+-]=|\/(?!\/)) */g, '$1')
    .replace(/(?<=[\w.)\]]) ([+-]) (?=[\w.(])/g, '$1')
    .replace(/\b(if|for) \(/g, '$1(')
    .replace(/(?<=\n[^#\n]*)\) (?=\w)/g, ')')
    .replace(/(?<=\n[^#\n]*[;{}])\n+(?=[\w}{])/g, '')
    .replace(/\n\n+/g, '\n');

function minify(name, code) {
  const file = ts.createSourceFile(name, code, ts.ScriptTarget.Latest, true);
  const pieces = [];
  (function visit(node) {
    if (isTemplate(node) && isGlsl(node.getText()))
      pieces.push(...(node.head ? [node.head, ...node.templateSpans.map(({ literal }) => literal)] : [node]));
    ts.forEachChild(node, visit);
  })(file);
  for (const piece of pieces.sort((a, b) => b.end - a.end)) {
    const [from, to] = [piece.getStart() + 1, piece.end - (piece.getText().endsWith('${') ? 2 : 1)];
    code = code.slice(0, from) + squeeze(code.slice(from, to)) + code.slice(to);
  }
  return code;
}

for (const name of readdirSync('dist', { recursive: true, encoding: 'utf8' })) {
  if (!name.endsWith('.js') || /^(vendor|cjs)\b/.test(name)) continue;
  const code = readFileSync(`dist/${name}`, 'utf8');
  if (isGlsl(code)) writeFileSync(`dist/${name}`, minify(name, code));
}
