// Takes the white space out of the GLSL that every app ships, in the built package. A minifier leaves strings as they are.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import ts from 'typescript';

const FOLDERS = ['dist/backends/webgl', 'dist/frame', 'dist/elements/sprite'];
/** Stands for each `${}` while the text around it is squeezed. */
const HOLE = '\uffff';

/** A directive keeps its line and its spaces. A hole may hold one, or a negative number, so signs keep their spaces beside it. */
function squeeze(glsl) {
  const squeezeLine = (line) =>
    line.startsWith('#')
      ? `${line} `
      : line.replace(/ *([=,;(){}*/<>?:|&]) */g, '$1').replace(/(?<=[\w.)\]]) ([+-]) (?=[\w.(])/g, '$1');
  const lines = glsl.split('\n').map((line, i) => squeezeLine(i > 0 ? line.trimStart() : line));
  return lines
    .join('\n')
    .replace(/(?<=[;{}])\n+(?=[\w}])/g, '')
    .replaceAll(' \n', '\n');
}

function templatesIn(node, found = []) {
  if (ts.isNoSubstitutionTemplateLiteral(node)) found.push([node]);
  if (ts.isTemplateExpression(node)) found.push([node.head, ...node.templateSpans.map(({ literal }) => literal)]);
  ts.forEachChild(node, (child) => void templatesIn(child, found));
  return found;
}

const files = FOLDERS.flatMap((folder) => readdirSync(folder).map((name) => `${folder}/${name}`));

for (const file of files.filter((name) => name.endsWith('.js'))) {
  let code = readFileSync(file, 'utf8');
  const source = ts.createSourceFile(file, code, ts.ScriptTarget.Latest);
  const edits = templatesIn(source).flatMap((parts) => {
    const glsl = parts.map(({ rawText }) => rawText).join(HOLE);
    const texts = /\bvec[234]\b/.test(glsl) ? squeeze(glsl).split(HOLE) : [];
    return texts.map((text, i) => ({ text, at: parts[i].getStart(source) + 1, length: parts[i].rawText.length }));
  });
  for (const { text, at, length } of edits.sort((a, b) => b.at - a.at))
    code = code.slice(0, at) + text + code.slice(at + length);
  writeFileSync(file, code);
}
