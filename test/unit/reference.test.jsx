import { readFileSync } from 'node:fs';
import * as core from 'multiplane';
import * as layout from 'multiplane/layout';
import { Draw } from 'multiplane/regl';
import { createRef } from 'react';
import { expect, test } from 'vitest';
import { readDeclarations } from '../../scripts/declarations.js';
import { isLiteral } from '../../scripts/reference.js';
import { headless } from '../support/headless.js';

const ELEMENTS = { ...core, ...layout, Draw };
const texture = core.createTexture({ data: [0, 0, 0, 0], width: 1, height: 1 });
const REQUIRED = {
  frames: [texture],
  priority: 'enemy',
  points: [0, 0, 1, 1],
  d: 'M0 0',
  shape: null,
  positions: [],
  draw() {},
  columns: { x: new Float32Array(), y: new Float32Array() },
  src: core.createTileMap({ frames: [texture], data: [0], columns: 1 }),
};
const elements = Object.values(readDeclarations())
  .flat()
  .filter(({ kind, name }) => kind === 'element' && name in ELEMENTS && !/Canvas|RenderTexture/.test(name));

const valueOf = (literal) => (literal.startsWith('0x') ? Number(literal) : JSON.parse(literal.replaceAll("'", '"')));

test.each(elements)('the defaults that are documented for $name are those that it has', ({ name, members }) => {
  const [Element, ref] = [ELEMENTS[name], createRef()];
  headless(
    <Element
      ref={ref}
      {...Object.fromEntries(
        members.filter(({ required }) => required).map((prop) => [prop.name, REQUIRED[prop.name]]),
      )}
    />,
  );
  const held = members.filter((prop) => !prop.required && ref.current.values[prop.name] !== undefined);
  expect(held.filter((prop) => !prop.default)).toEqual([]);
  const literal = held.filter((prop) => isLiteral(prop.default));
  expect(literal.length).toBeGreaterThan(5);
  expect(literal.map((prop) => [prop.name, ref.current[prop.name]])).toEqual(
    literal.map((prop) => [prop.name, valueOf(prop.default)]),
  );
});

test('the reference has no empty cell', () => {
  expect(readFileSync('docs/api.md', 'utf8').match(/.*\| +\|.*/g)).toBeNull();
});
