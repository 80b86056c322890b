// The blends that read the backdrop, and `erase`.
import fc from 'fast-check';
import {
  box,
  Circle,
  createShader,
  Effect,
  Fade,
  Model,
  Rect,
  RenderTexture,
  Sprite,
  Swarm,
  Translucent,
  useRenderTexture,
} from 'multiplane';
import { Draw } from 'multiplane/regl';
import { describe, expect, test } from 'vitest';
import { inChromium } from '../support/browser.js';
import { quietErrors } from '../support/boundary.jsx';
import { byCanvas } from '../support/canvas-2d.js';
import { MIXES } from '../support/mixes.js';
import { difference, expectPixel, flatTexture, renderPixels, sharedRoot } from '../support/pixels.js';

const SIZE = { width: 16, height: 16 };
const colors = fc
  .sample(fc.noBias(fc.integer({ min: 0, max: 0xffffff })), { seed: 24, numRuns: 26 })
  .map((rgb) => `#${rgb.toString(16).padStart(6, '0')}`);
const [columns, rows] = [0, 13].map((first) => ['#000000', '#ffffff', '#808080', ...colors.slice(first, first + 13)]);

describe.each([...MIXES, 'screen', 'multiply'])('%s', (blend) => {
  test.each([1, 0.6])('is that of Canvas 2D over 256 pairs of colours, at opacity %s', (opacity) => {
    const ours = renderPixels([
      ...columns.map((color, x) => (
        <Sprite key={x} anchor={0} x={x} width={1} height={16} color={color} priority="background" />
      )),
      ...rows.map((color, y) => (
        <Sprite key={16 + y} anchor={0} y={y} width={16} height={1} {...{ color, blend, opacity }} priority="player" />
      )),
    ]);
    const wanted = byCanvas(SIZE, (context) => {
      columns.forEach((fillStyle, x) => Object.assign(context, { fillStyle }).fillRect(x, 0, 1, 16));
      Object.assign(context, { globalCompositeOperation: blend, globalAlpha: opacity });
      rows.forEach((fillStyle, y) => Object.assign(context, { fillStyle }).fillRect(0, y, 16, 1));
    });
    expect(difference(ours, wanted)).toBeLessThanOrEqual(3);
  });
});

describe.each([...MIXES, 'screen'])('%s', (blend) => {
  const premultiplied = ({ data, width, height }) => ({
    width,
    height,
    data: Array.from(data, (value, i) => (i % 4 === 3 ? value : (value * data[i | 3]) / 255)),
  });
  // Both pictures round the backdrop to 8 bits, which dodge and burn magnify. These alphas leave its colours exact.
  const alphas = fc.sample(fc.noBias(fc.constantFrom(0, 1 / 5, 1 / 3, 2 / 3, 4 / 5, 1)), { seed: 1, numRuns: 16 });
  const opacities = fc
    .sample(fc.noBias(fc.integer({ min: 20, max: 255 })), { seed: 2, numRuns: 16 })
    .map((a) => a / 255);
  const under = columns.map(
    (color) => `rgb(${[1, 3, 5].map((at) => Math.round(parseInt(color.slice(at, at + 2), 16) / 15) * 15)})`,
  );
  const stripes = [
    ...under.map((color, x) => (
      <Sprite key={x} anchor={0} x={x} width={1} height={16} color={color} opacity={alphas[x]} />
    )),
    ...rows.map((color, y) => (
      <Sprite key={16 + y} anchor={0} y={y} width={16} height={1} {...{ color, blend }} opacity={opacities[y]} />
    )),
  ];
  function Texture() {
    const texture = useRenderTexture(16, 16);
    return [
      <RenderTexture key="in" texture={texture}>
        {stripes}
      </RenderTexture>,
      <Sprite key="out" src={texture} anchor={0} />,
    ];
  }

  // Firefox's and WebKit's own exclusion is almost 3 from the formula.
  test.runIf(inChromium || blend !== 'exclusion').each([
    ['a clear canvas', stripes],
    ['an isolated group', <Translucent isolate>{stripes}</Translucent>],
    ['a render texture', <Texture />],
  ])('is that of Canvas 2D over any alpha, in %s', (_, element) => {
    const wanted = byCanvas({ ...SIZE, background: 'transparent' }, (context) => {
      under.forEach((fillStyle, x) =>
        Object.assign(context, { fillStyle, globalAlpha: alphas[x] }).fillRect(x, 0, 1, 16),
      );
      context.globalCompositeOperation = blend;
      rows.forEach((fillStyle, y) =>
        Object.assign(context, { fillStyle, globalAlpha: opacities[y] }).fillRect(0, y, 16, 1),
      );
    });
    const ours = renderPixels(element, { background: 'transparent' });
    expect(difference(premultiplied(ours), premultiplied(wanted))).toBeLessThanOrEqual(3);
  });

  test('over nothing is its own colour', () => {
    const pixels = renderPixels(<Rect fill="#a00" blend={blend} />, { background: 'transparent' });
    expect(pixels.at(4, 4)).toEqual([170, 0, 0, 255]);
  });
});

const all = { x: 8, y: 8 };
const green = flatTexture([0, 200, 0, 255]);
const plain = createShader('vec4 shade(vec2 at) { return picture(at); }');
const KINDS = {
  Sprite: (props) => <Sprite {...all} src={green} width={8} {...props} />,
  'a sprite with a shader': (props) => <Sprite {...all} src={green} width={8} shader={plain()} {...props} />,
  Circle: (props) => <Circle {...all} radius={4} fill="#00c800" {...props} />,
  Model: (props) => <Model {...all} geometry={box(8)} color="#00c800" {...props} />,
  Swarm: (props) => (
    <Swarm src={green} columns={{ x: Int8Array.of(8), y: Int8Array.of(8), scale: Int8Array.of(8) }} {...props} />
  ),
  Fade: (props) => <Fade color="#00c800" over {...props} />,
  Translucent: (props) => <Translucent {...props}>{KINDS.Sprite()}</Translucent>,
  Effect: (props) => (
    <Effect blur={0.5} {...props}>
      {KINDS.Sprite()}
    </Effect>
  ),
};

describe.each([false, true])('with antialias=%s', (antialias) => {
  test.each(Object.keys(KINDS))('%s takes them', (kind) => {
    const over = (blend) =>
      renderPixels(KINDS[kind]({ blend, opacity: 0.5 }), { background: '#646464', antialias }).at(8, 8);
    // In green, half of 100 + 200 - 2 x 100 x 200 / 255 = 143, and half of 100.
    expectPixel(over('exclusion'), [100, 122, 100]);
    expectPixel(over('darken'), [50, 100, 50]);
    expectPixel(over('erase'), [100, 100, 100, 128], 2);
  });
});

test.each([...MIXES, 'erase'])('the law of a fade holds for %s', (blend) => {
  const within = fc.noBias(fc.integer({ min: 2, max: 14 }));
  const sprite = fc.record({
    x: within,
    y: within,
    color: fc.constantFrom(...colors),
    opacity: fc.constantFrom(1, 0.6),
    blend: fc.constantFrom(blend, blend, 'normal', 'multiply'),
  });
  const sprites = (list) => list.map((props, i) => <Sprite key={i} width={10} {...props} />);
  const scene = fc.record({
    under: fc.array(sprite, { minLength: 1, maxLength: 3 }),
    inside: fc.array(sprite, { minLength: 1, maxLength: 4 }),
    group: fc.constantFrom({}, { isolate: true }, { blend }),
    opacity: fc.constantFrom(0.25, 0.5, 0.8),
    options: fc.record({ antialias: fc.boolean(), background: fc.constantFrom('#369', '#ca8') }),
  });
  let changed = 0;
  fc.assert(
    fc.property(scene, ({ under, inside, group, opacity, options }) => {
      const [without, faded, whole] = [0, opacity, 1].map((each) => {
        const { data } = renderPixels(
          [
            ...sprites(under),
            <Translucent key="it" priority="topmost" opacity={each} {...group}>
              {sprites(inside)}
            </Translucent>,
          ],
          options,
        );
        return Array.from(data, (value, i) => (i % 4 < 3 ? (value * data[i | 3]) / 255 : value));
      });
      // Output alpha is raised to the light that a pixel holds, so colour alone tells.
      const errors = faded.map((value, i) =>
        i % 4 < 3 ? Math.abs(value - without[i] * (1 - opacity) - whole[i] * opacity) : 0,
      );
      expect(Math.max(...errors)).toBeLessThanOrEqual(3);
      changed += Number(whole.some((value, i) => value !== without[i]));
    }),
    { seed: 24, numRuns: 30, endOnFailure: true },
  );
  expect(changed).toBeGreaterThan(10);
});

test('erase cuts a hole in an isolated group, and through the canvas in any other', () => {
  const group = (isolate) => (
    <Translucent isolate={isolate} opacity={0.6}>
      <Sprite {...all} color="red" />
      <Sprite {...all} width={4} blend="erase" />
    </Translucent>
  );
  expectPixel(renderPixels(group(true), { background: 'blue' }).at(8, 8), [0, 0, 255]);
  expectPixel(renderPixels(group(false), { background: 'blue' }).at(8, 8), [0, 0, 255, 102]);
});

test('a Draw says how to have one', () => {
  quietErrors();
  expect(() => sharedRoot().render(<Draw draw={() => {}} blend="overlay" />)).toThrow('Give it to a <Translucent>');
});
