// A sprite's colour, opacity and scale are written into its record without laying it out again.
import fc from 'fast-check';
import {
  AnimatedSprite,
  Camera,
  createShader,
  Group,
  linearGradient,
  Mask,
  Path,
  Sprite,
  Text,
  Translucent,
} from 'multiplane';
import { createRef } from 'react';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Texture } from '../../src/assets/texture.js';
import { stages } from '../../src/react/roots.js';
import {
  difference,
  expectPixel,
  freshRoot,
  paintTexture,
  pixelsOf,
  renderPixels,
  sharedRoot,
  span,
} from '../support/pixels.js';
import { workOf } from '../support/work.js';

/** A sprite of 8 x 8 that has been drawn. */
function drawn(Element = Sprite, props = {}) {
  const root = sharedRoot();
  const ref = createRef();
  root.render(<Element ref={ref} x={8} y={8} width={8} opacity={0.9} {...props} />);
  root.advance(0);
  return { root, node: ref.current };
}

test.each([
  ['Sprite', Sprite, {}],
  ['AnimatedSprite', AnimatedSprite, { frames: [paintTexture(1, 1, () => [255, 255, 255, 255])] }],
])('a %s is tinted, faded and scaled without being laid out', (_, Element, props) => {
  const { root, node } = drawn(Element, props);
  Object.assign(node, { color: 0xc86400, opacity: 0.5, scale: 0.5, scaleX: 3, scaleY: 0.5 });
  expect(workOf(root, stages.get(root))).toMatchObject({ quadsWritten: 0, quadsRepainted: 1, sorts: 0 });
  const pixels = pixelsOf(root);
  expectPixel(pixels.at(8, 8), [100, 50, 0]);
  expect([6, 7, 8, 9].map((y) => span(pixels, y))).toEqual([[], [2, 14], [2, 14], []]);
});

test('a value that it has already asks for no frame', () => {
  const { root, node } = drawn();
  Object.assign(node, { color: 0xffffff, opacity: 0.9, scale: 1, scaleX: 1, scaleY: 1 });
  expect(stages.get(root).scene.changes.backlog).toBe(0);
});

test.each([
  ['color', 0.5],
  ['color', 0x1000000],
  ['opacity', '1'],
  ['scale', true],
])('%s = %j is still refused', (name, value) => {
  const { node } = drawn();
  expect(() => (node[name] = value)).toThrow(new RegExp(`<Sprite>.*${name}`));
});

test('any mix of changes keeps the pixels and the order of a new scene', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const SIZE = { width: 40, height: 40 };
  const src = paintTexture(6, 4, (x, y) => [x * 50, y * 80, 200, 90 + x * 30]);
  const frame = { x: 1, y: 0, width: 3, height: 4, rotated: true, fullWidth: 7, fullHeight: 6, trimX: 1, trimY: 2 };
  const KINDS = [
    {},
    { src: new Texture(src.bitmap, 1, frame) },
    { width: -14, height: 9, anchor: [0.2, 1] },
    { tile: true, height: 11 },
    { alpha: false },
    { blend: 'add' },
    { slice: 1 },
    { shader: createShader('vec4 shade(vec2 at) { return vec4(0.5, 0.5, 0, 0.5); }')() },
    { children: <Sprite width={5} x={6} /> },
  ];
  const WRAPS = [
    (sprites) => <Group sort="y">{sprites}</Group>,
    (sprites) => <Translucent opacity={0.6}>{sprites}</Translucent>,
    ([shape, ...rest]) => <Mask shape={shape}>{rest}</Mask>,
  ];
  const valuesOf = (name, ...values) => fc.constantFrom(...values.map((value) => ({ [name]: value })));
  const change = fc.oneof(
    valuesOf('opacity', 0.3, 0.6, 0.9, 1, 2, 0, NaN, undefined),
    valuesOf('color', 0xff8040, 0x40ff80, 0x8040ff, '#0ff8', 'transparent'),
    valuesOf('scale', 0.7, 1.3, 2.2, -1, 0, Infinity),
    valuesOf('scaleX', 0.4, -1.6, 2),
    valuesOf('scaleY', 0.4, -1.6, 2),
    fc.oneof(valuesOf('width', 9, 21), valuesOf('rotationY', 0, 0.6), valuesOf('y', 12, 26)),
  );
  const batch = fc.array(fc.tuple(fc.nat(2), change), { minLength: 1, maxLength: 5 });
  // Where a picture is in the atlas can change a rounding, so neither root has held any other.
  const [live, fresh] = [freshRoot(SIZE), freshRoot(SIZE)];
  fc.assert(
    fc.property(
      fc.constantFrom(...WRAPS),
      fc.array(fc.oneof(fc.constant({}), fc.constantFrom(...KINDS)), { minLength: 3, maxLength: 3 }),
      fc.array(batch, { minLength: 8, maxLength: 8 }),
      fc.boolean(),
      (wrap, kinds, batches, byRef) => {
        const props = kinds.map((kind, i) => ({ src, x: 15 + i * 5, y: 17 + i * 3, rotation: i, width: 16, ...kind }));
        const refs = kinds.map(() => createRef());
        const scene = (withRefs) => wrap(props.map((own, i) => <Sprite key={i} ref={withRefs?.[i]} {...own} />));
        const order = (list) => list.map(({ pass, bounds, children }) => [pass, bounds, children && order(children)]);
        live.render(null);
        live.render(scene(refs));
        live.advance(0);
        for (const changes of batches) {
          for (const [i, changed] of changes) {
            Object.assign(props[i], changed);
            if (byRef) Object.assign(refs[i].current, changed);
            else live.render(scene(refs));
          }
          fresh.render(null);
          fresh.render(scene());
          expect(difference(pixelsOf(live), pixelsOf(fresh))).toBe(0);
        }
        expect(order(live.drawList())).toEqual(order(fresh.drawList()));
      },
    ),
    { seed: 16, numRuns: 120, endOnFailure: true },
  );
  expect(stages.get(live).builder.counters.quadsRepainted).toBeGreaterThan(120);
});

test("a Path's dashOffset, colours and stops change with no quad written", () => {
  const size = { width: 96, height: 96 };
  const root = sharedRoot(size);
  const path = (dashOffset, stroke, end, color) => (
    <Path
      d="M8 8C90 0 0 90 88 88z"
      dash={[6, 6]}
      strokeWidth={3}
      {...{ dashOffset, stroke, color }}
      fill={linearGradient({ stops: ['red', end] })}
    />
  );
  root.render(path(0, 'white', 'blue', 'white'));
  root.advance(0);
  root.render(path(4, 'lime', 'gold', 'silver'));
  expect(workOf(root, stages.get(root))).toMatchObject({ quadsWritten: 0, sorts: 0 });
  const fresh = freshRoot(size);
  fresh.render(path(4, 'lime', 'gold', 'silver'));
  expect(difference(pixelsOf(root), pixelsOf(fresh))).toBe(0);
});

test('a zoom that brings text into view sorts nothing, and draws as a fresh mount does', () => {
  const scene = (zoom) => (
    <Camera x={0} y={0} zoom={zoom}>
      <Sprite color="navy" />
      <Text x={60}>Far</Text>
    </Camera>
  );
  const root = freshRoot({ width: 100, height: 50 });
  const sortsFor = (element) => (root.render(element), workOf(root, stages.get(root)).sorts);
  expect([scene(8), scene(0.5)].map(sortsFor)).toEqual([1, 0]);
  expect(difference(pixelsOf(root), renderPixels(scene(0.5), { width: 100, height: 50 }))).toBe(0);
});
