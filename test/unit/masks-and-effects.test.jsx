import {
  blur,
  brightness,
  Circle,
  createShader,
  dropShadow,
  Effect,
  greyscale,
  Group,
  Mask,
  Mesh,
  outline,
  PostProcess,
  Rect,
  Sprite,
  Swarm,
} from 'multiplane';
import { Draw } from 'multiplane/regl';
import { expect, test, vi } from 'vitest';
import { quietErrors } from '../support/boundary.jsx';
import { headless } from '../support/headless.js';

const centre = { x: 50, y: 50 };
const BODY = 'vec4 shade(vec2 at) { return picture(at); }';
const plain = createShader(BODY, { amount: 0, tint: 'red' });

test.each([
  ['a circle', <Circle radius={20} />, false],
  ['an upright rectangle', <Rect width={40} />, false],
  ['a hole', <Circle radius={20} />, true],
])('clicks and pixel() respect %s', (_, shape, invert) => {
  const [onClick, onMissed] = [vi.fn(), vi.fn()];
  const scene = headless(
    <>
      <Sprite {...centre} width={100} color="blue" onClick={onMissed} />
      <Mask {...centre} shape={shape} invert={invert}>
        <Group hitArea={{ radius: 40 }} onClick={onClick}>
          <Sprite width={80} color="red" />
        </Group>
      </Mask>
    </>,
  );
  const [shown, hidden] = invert ? [75, 55] : [55, 75];
  scene.click(shown, 50);
  expect([onClick.mock.calls.length, onMissed.mock.calls.length]).toEqual([1, 0]);
  scene.click(hidden, 50);
  expect([onClick.mock.calls.length, onMissed.mock.calls.length]).toEqual([1, 1]);
  expect([scene.pixel(shown, 50), scene.pixel(hidden, 50)]).toEqual([
    [255, 0, 0, 255],
    [0, 0, 255, 255],
  ]);
});

test('the shape of a mask is not listed, hit or measured, and its alpha counts', () => {
  const onClick = vi.fn();
  const scene = headless(
    <Mask name="mask" {...centre} opacity={0.5} shape={<Rect width={90} opacity={0.8} onClick={onClick} />}>
      <Sprite name="content" width={10} />
    </Mask>,
  );
  expect(scene.drawList()).toMatchObject([{ kind: 'mask', opacity: 0.5, children: [{ name: 'content' }] }]);
  expect(scene.getByName('mask').getBounds()).toEqual({ x: 45, y: 45, width: 10, height: 10 });
  expect(scene.pixel(50, 50)).toEqual([102, 102, 102, 255]);
  scene.click(20, 20);
  expect(onClick).not.toHaveBeenCalled();
});

test('pixel() works out a colour matrix and a blur', () => {
  const red = <Sprite key="red" {...centre} width={10} color="red" />;
  expect(headless(<Effect colorMatrix={greyscale()}>{red}</Effect>).pixel(50, 50)).toEqual([54, 54, 54, 255]);
  const blurred = headless(
    <Effect name="fog" blur={4}>
      {red}
    </Effect>,
  );
  // The centre is 5.5 past an edge, and 0.5 from the middle: 255 x 0.0846 x 0.785 = 17.
  expect(Math.abs(blurred.pixel(60, 50)[0] - 17)).toBeLessThanOrEqual(2);
  expect(blurred.pixel(70, 50)).toEqual([0, 0, 0, 255]);
});

test.each([
  [<Mask />, '<Mask> got shape={undefined}. Expected a scene element'],
  [<Effect glow={{ size: 3 }} />, '<Effect> got glow={{ size: 3 }}. Expected a radius, or'],
  [<Effect colorMatrix={[1, 0]} />, '<Effect> got colorMatrix={[1, 0]}. Expected 20 numbers'],
  [<Effect shader={plain} />, '<Effect> got shader={a function}. Expected a call of what createShader() gave'],
  [<Sprite shader={plain({ tint: 'rde' })} />, '"rde" is not a colour.'],
  [
    <Sprite shader={createShader('vec4 shade(vec2 at) { return backdrop(at); }')()} />,
    'Only an <Effect> has a backdrop()',
  ],
  [<Draw />, '<Draw> got draw={undefined}. Expected a function.'],
])('a wrong prop says what was expected: %#', (element, message) => {
  quietErrors();
  expect(() => headless(element)).toThrow(message);
});

test.each([
  [() => createShader('void main() {}'), 'It must define vec4 shade(vec2 at).'],
  [() => createShader(`uniform float time;\n${BODY}`), 'give each uniform a default in the second argument'],
  [() => createShader(BODY, { five: [1, 2, 3, 4, 5] }), 'createShader() got five: [1, 2, 3, 4, 5]. Expected a number,'],
  [() => createShader(BODY, Object.fromEntries('abcdefghi'.split('').map((name) => [name, null]))), 'and 8 textures'],
  [() => plain({ amount: [1] }), 'A shader got amount: [1]. Expected a number.'],
  [() => plain({ amuont: 1 }), 'amuont'],
])('a wrong shader is refused when it is made: %#', (make, message) => {
  expect(make).toThrow(message);
});

test('a uniform or a blur that is not finite hides only its item', () => {
  vi.spyOn(console, 'warn').mockImplementation(() => {});
  const scene = headless(
    <>
      <Sprite shader={plain({ amount: NaN })} />
      <Effect blur={Infinity}>
        <Sprite />
      </Effect>
      <Sprite name="sound" />
    </>,
  );
  expect(scene.drawList().map(({ name }) => name)).toEqual(['sound']);
});

test('pixel() works out filters, a post-process, glass and the shadow of a sprite', () => {
  const red = <Sprite key="red" {...centre} width={20} color="red" />;
  const at = (element, x) => headless(element, { background: 'white' }).pixel(x, 50).slice(0, 3);
  const edged = (
    <Effect filters={[outline({ width: 4, color: 'lime' }), dropShadow({ x: 20, color: 'blue' })]}>{red}</Effect>
  );
  expect([62, 80, 86].map((x) => at(edged, x))).toEqual([
    [0, 255, 0],
    [0, 0, 255],
    [255, 255, 255],
  ]);
  expect(at([red, <PostProcess key="grey" filters={[greyscale()]} />], 50)).toEqual([54, 54, 54]);
  const glass = [red, <Rect key="glass" x={60} y={50} width={20} backdropFilters={[brightness(0.2)]} />];
  expect([45, 55, 65].map((x) => at(glass, x))).toEqual([
    [255, 0, 0],
    [51, 0, 0],
    [51, 51, 51],
  ]);
  expect(at(<Sprite {...centre} width={20} alpha={false} shadow={{ x: 30, blur: 1, color: '#00f8' }} />, 80)).toEqual([
    119, 119, 255,
  ]);
});

test.each([
  ['a sprite', (shader) => <Sprite {...centre} color="red" shader={shader} />],
  ['a mesh', (shader) => <Mesh positions={[0, 0, 200, 0, 0, 200]} color="red" shader={shader} />],
  [
    'a swarm',
    (shader) => <Swarm columns={{ x: Float32Array.of(50), y: Float32Array.of(50) }} color="red" shader={shader} />,
  ],
  [
    'an effect',
    (shader) => (
      <Effect filters={[blur(1), shader, greyscale()]}>
        <Sprite {...centre} color="red" />
      </Effect>
    ),
  ],
  [
    'a post-process',
    (shader) => (
      <>
        <Sprite {...centre} color="red" />
        <PostProcess filters={[shader, greyscale()]} />
      </>
    ),
  ],
  [
    'a Draw',
    (shader) => (
      <>
        <Sprite {...centre} color="red" />
        {shader && <Draw draw={() => {}} />}
      </>
    ),
  ],
])("shaders: 'skip' draws %s as if its GLSL were not there", (_, scene) => {
  const wanted = headless(scene(undefined));
  const skipping = headless(scene(plain()), { shaders: 'skip' });
  const [ours, { data }] = [skipping.readPixels().data, wanted.readPixels()];
  // In a list it is still a pass, which rounds to bytes.
  expect(ours.filter((value, i) => Math.abs(value - data[i]) > 1)).toHaveLength(0);
  expect(skipping.pixel(50, 50)).toEqual(wanted.pixel(50, 50));
  expect(wanted.pixel(50, 50)[0]).toBeGreaterThan(50);
  expect(() => headless(scene(plain())).readPixels()).toThrow(/only a GPU can draw.*shaders: 'skip'/);
});
