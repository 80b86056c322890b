// @vitest-environment node
// The production build of the reconciler is edited by `scripts/vendor/reconciler.js`, and other tests never run it.
import { execFileSync } from 'node:child_process';
import { build } from 'esbuild';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hasSameProps } from '../../scripts/vendor/idle-siblings.js';
import { pairChildren } from '../../scripts/vendor/pair-children.js';

/** What a program in `test/support` prints. */
async function linesOf(program, mode, define) {
  const { outputFiles } = await build({
    entryPoints: [`test/support/${program}.jsx`],
    define: { 'process.env.NODE_ENV': JSON.stringify(mode), ...define },
    jsx: 'automatic',
    platform: 'node',
    format: 'esm',
    bundle: true,
    write: false,
  });
  const options = { input: outputFiles[0].text, encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity };
  return execFileSync(process.execPath, ['--input-type=module'], options).trim().split('\n');
}

test.each(['development', 'production'])("React's features work in the %s build", async (mode) => {
  expect(await linesOf('react-tour', mode)).toEqual([
    'c a b',
    'b c',
    'waiting',
    'loaded',
    'first',
    'second',
    'awake',
    '',
    'awake',
    'caught',
    'from context',
  ]);
});

test("lists keep, move and unmount the same members in production as in React's own code", async () => {
  const kind = fc.constantFrom(...Array(10).fill('keyed'), 'other', 'unkeyed', 'fragment', 'nested', 'hole');
  const edit = fc.record({
    at: fc.nat(50),
    cut: fc.nat(3),
    added: fc.array(kind, { maxLength: 3 }),
    /** Where what was cut comes back, if it does, and as what. */
    to: fc.option(fc.nat(50), { freq: 2 }),
    as: fc.option(kind, { freq: 2 }),
  });
  let keys = 0;
  const list = [];
  const lists = fc.sample(fc.array(edit, { maxLength: 6 }), { seed: 1, numRuns: 500 }).map((edits) => {
    while (list.length < 30) list.push([keys++, 'keyed']);
    for (const { at, cut, added, to, as } of edits) {
      const taken = list.splice(at, cut, ...added.map((each) => [keys++, each]));
      if (to !== null) list.splice(to, 0, ...taken.map(([key, was]) => [key, as ?? was]));
    }
    list.splice(0, list.length - 50);
    return [...list];
  });
  const define = { 'globalThis.LISTS': JSON.stringify(lists) };
  const expected = await linesOf('react-lists', 'development', define);
  expect(expected.length).toBeGreaterThan(lists.length * 2);
  expect(await linesOf('react-lists', 'production', define)).toEqual(expected);
});

test("long lists of leaves keep their fibers in production, and give the scene that React's own code gives", async () => {
  const kinds = 'plain rekeyed circle parent component empty lastingRef inlineRef unchanged hole wrong'.split(' ');
  const manners = ['urgent', 'transition', 'waits', 'transition that waits'];
  // One odd member comes, stays and goes, and does so again while the list shortens.
  const steps = kinds.flatMap((kind, k) =>
    ['plain', 'unkeyed'].flatMap((rest, r) => {
      const plain = { length: 18, rest, manner: 'urgent' };
      const odd = { ...plain, kind, at: r ? 0 : 17 };
      return [plain, odd, { ...odd, manner: manners[(k + r) % 4] }, plain, odd, { ...plain, length: 17 }];
    }),
  );
  const define = { 'globalThis.STEPS': JSON.stringify(steps) };
  const expected = await linesOf('react-leaves', 'development', define);
  const actual = await linesOf('react-leaves', 'production', define);
  expect([expected.pop(), actual.pop()]).toEqual(['2', '1']);
  expect(new Set(expected).size).toBeGreaterThan(steps.length * 5);
  expect(actual).toEqual(expected);
});

test("components with nothing to do are passed over in production, and the rest render as in React's own code", async () => {
  const names = 'render props reshape state inner outer near swap replace hide wait reset'.split(' ');
  const act = fc.record({ name: fc.constantFrom(...names), at: fc.nat(11), transition: fc.boolean() });
  const steps = fc.sample(fc.array(act, { minLength: 1, maxLength: 3 }), { seed: 1, numRuns: 600 });
  const define = { 'globalThis.STEPS': JSON.stringify(steps) };
  const expected = await linesOf('react-siblings', 'development', define);
  const actual = await linesOf('react-siblings', 'production', define);
  expect([expected.pop(), actual.pop()]).toEqual(['20', '1']);
  expect(new Set(expected).size).toBeGreaterThan(steps.length * 2);
  expect(actual).toEqual(expected);
});

test.each([
  [{ a: 1, b: NaN }, { b: NaN, a: 1 }, true],
  [{ a: undefined }, { a: undefined }, true],
  [{ a: 0 }, { a: -0 }, false],
  [{ a: undefined }, { b: undefined }, false],
  [{ a: 1 }, { a: 1, b: undefined }, false],
  [{ a: {} }, { a: {} }, false],
])('whether the props %o and %o are the same: %s', (one, other, same) => {
  expect([hasSameProps(one, other), hasSameProps(other, one)]).toEqual([same, same]);
});

test.each([
  ['replaced', 'abcdefghijklmnopqrst', 'XbcdefgYijklmnoZqrst', 'ahp'],
  ['removed at the front', 'abcdefghijklmnopqrst', 'cdefghijklmnopqrstXY', 'abcd'],
  ['inserted at the front', 'abcdefghijklmnopqrst', 'XYabcdefghijklmnopqrst', 'ab'],
])('when a few members are %s, only those near them are looked up by key', (_, before, after, lookedUp) => {
  const first = before.split('').reduceRight((sibling, key) => ({ key, elementType: 'Sprite', sibling }), null);
  const children = after.split('').map((key) => ({ key, type: 'Sprite' }));
  const unpaired = new Map();
  const pairs = pairChildren(first, children, 0, unpaired);
  expect([...unpaired.keys()].join('')).toBe(lookedUp);
  expect(pairs.filter(({ key }, index) => key === after[index])).toHaveLength(before.length - lookedUp.length);
});
