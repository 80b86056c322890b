// Usage: npm run bench -- [--gpu | --llvmpipe] [--lab] [--only contender] [--write] [case ...]
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { format, resolveConfig } from 'prettier';
import { DRIVERS, openBrowser } from './browser.js';
import { CASES, SCALED, WEIGHED } from './cases.js';
import { chart } from './chart.js';
import { race } from './race.js';
import { floorTable, headlineTable, memoryTable, pixelTable, scaleTable, speedTable } from './table.js';

const { values: flags, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    gpu: { type: 'boolean' },
    llvmpipe: { type: 'boolean' },
    lab: { type: 'boolean' },
    write: { type: 'boolean' },
    only: { type: 'string', multiple: true },
  },
});
/** A name stands for its own case, and for those that it starts: `board`, or `board-pan`. */
const isNamed = (known, name) => `${known.name}-`.startsWith(`${name}-`);
const unknown = names.find((name) => !CASES.some((known) => isNamed(known, name)));
if (unknown) throw new Error(`There is no case "${unknown}". The cases: ${CASES.map(({ name }) => name).join(', ')}.`);
const contenders = flags.only ?? [
  'multiplane',
  'pixi',
  'three',
  'phaser',
  'leafer',
  ...(flags.lab ? ['floor', 'bare'] : []),
];
const driver = flags.gpu ? 'gpu' : flags.llvmpipe ? 'llvmpipe' : 'swiftshader';
const browser = await openBrowser(contenders, driver);

async function garbageOf(contender, options) {
  const page = await browser.open(contender);
  const weigh = (given) => globalThis.contender.garbageOf(globalThis.contender[given.scene], given);
  return page.evaluate(weigh, options).finally(() => page.close());
}

function log({ contender, options }, result) {
  const figures = ['main', 'whole', 'draws', 'bytes'].map((name) => `${name} ${+result[name].toFixed(2)}`);
  console.error(options.name, options.count, contender, figures.join(', '));
}

/** The mean difference of the colour channels, out of 255. */
function difference(first, second) {
  const [a, b] = [first, second].map((picture) => Buffer.from(picture, 'base64'));
  let sum = 0;
  for (let i = 0; i < a.length; i++) if (i % 4 < 3) sum += Math.abs(a[i] - b[i]);
  return sum / (a.length * 0.75);
}

const rows = [];
try {
  if (!DRIVERS[driver].isIt(browser.renderer))
    throw new Error(`Chromium was to draw with ${driver}, but draws with ${browser.renderer}.`);
  for (const options of CASES.filter((known) => names.length === 0 || names.some((name) => isNamed(known, name)))) {
    const entrants = contenders.map((contender) => ({ contender, options }));
    const scaled = flags.lab && SCALED.includes(options.name);
    if (scaled) entrants.push({ contender: 'multiplane', options: { ...options, count: options.count / 10 } });
    const figures = await race(browser, entrants);
    figures.forEach((result, i) => result && log(entrants[i], result));
    const results = Object.fromEntries(contenders.map((contender, i) => [contender, figures[i]]));
    const all = Object.values(results).filter(Boolean);
    for (const result of all) result.difference = difference(all[0].picture, result.picture);
    for (const contender of flags.lab && WEIGHED.includes(options.name) ? contenders.slice(0, 2) : []) {
      results[contender].garbage = await garbageOf(contender, options);
    }
    rows.push({ ...options, results, tenth: figures[contenders.length] });
  }
} finally {
  await browser.close();
}

/** Replaces what stands between `<!-- section -->` and `<!-- end -->` in a page. */
async function fillIn(path, section, text) {
  const page = new URL(path, import.meta.url);
  const between = new RegExp(`(?<=<!-- ${section} -->).*?(?=<!-- end -->)`, 's');
  const filled = readFileSync(page, 'utf8').replace(between, `\n\n${text}\n\n`);
  writeFileSync(page, await format(filled, { ...(await resolveConfig(page)), parser: 'markdown' }));
}

const raced = rows.filter(({ scene }) => scene !== 'pixels');
if (raced.length < rows.length) console.log(pixelTable(rows.filter((row) => !raced.includes(row))));
if (!flags.only && raced.length > 0) {
  const machine = `Chromium ${browser.version}, ${driver === 'swiftshader' ? 'SwiftShader' : browser.renderer}, ${cpus().length} x ${cpus()[0].model}.`;
  const report = `${machine}\n\n${speedTable(raced)}`;
  console.log(report);
  if (flags.lab) console.log(['', floorTable(rows), scaleTable(rows), memoryTable(rows)].join('\n\n'));
  if (flags.write) {
    const section = driver === 'swiftshader' ? 'software' : driver;
    await fillIn('../docs/performance.md', section, report);
    await fillIn('../README.md', section, headlineTable(rows));
    writeFileSync(new URL(`../docs/performance-${section}.svg`, import.meta.url), chart(raced));
  }
}
