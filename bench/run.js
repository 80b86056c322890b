// Usage: npm run bench -- [--gpu] [case ...]
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { openBrowser } from './browser.js';
import { CASES } from './cases.js';
import { table } from './table.js';

const CONTENDERS = ['multiplane', 'pixi', 'three'];

const { values: flags, positionals: names } = parseArgs({
  allowPositionals: true,
  options: { gpu: { type: 'boolean' } },
});
const unknown = names.find((name) => !CASES.some((known) => known.name === name));
if (unknown) throw new Error(`There is no case "${unknown}". The cases: ${CASES.map(({ name }) => name).join(', ')}.`);

/** `undefined` where the contender has no such scene. */
const measureIn = (page, options) =>
  page.evaluate((given) => {
    const { measure, [given.scene]: scene } = globalThis.contender;
    return scene && measure(scene, given);
  }, options);

/** The mean difference of the colour channels, out of 255. */
function difference(first, second) {
  const [a, b] = [first, second].map((picture) => Buffer.from(picture, 'base64'));
  let sum = 0;
  for (let i = 0; i < a.length; i++) if (i % 4 < 3) sum += Math.abs(a[i] - b[i]);
  return sum / (a.length * 0.75);
}

const browser = await openBrowser(CONTENDERS, flags.gpu);
const rows = [];
try {
  for (const options of CASES.filter(({ name }) => names.length === 0 || names.includes(name))) {
    const results = {};
    let ours;
    for (const contender of CONTENDERS) {
      const { picture, ...result } = (await browser.visit(contender, (page) => measureIn(page, options))) ?? {};
      if (!picture) continue;
      ours ??= picture;
      results[contender] = { ...result, difference: difference(ours, picture) };
      console.error(
        options.name,
        contender,
        JSON.stringify(results[contender], (_, value) => +value.toFixed?.(2) || value),
      );
    }
    rows.push({ ...options, results });
  }
} finally {
  await browser.close();
}

console.log(
  `Chromium ${browser.version}, ${flags.gpu ? 'GPU' : 'SwiftShader'}, ${cpus().length} x ${cpus()[0].model}\n`,
);
console.log(table(rows));
