import { createShader, Effect, loadAtlas, Sprite, Translucent } from 'multiplane';
import { createRef } from 'react';
import { describe, expect, test } from 'vitest';
import { drawing, lettersOf, png, serve } from '../support/files.js';
import {
  difference,
  expectPixel,
  flatTexture,
  paintTexture,
  pixelsOf,
  renderPixels,
  sharedRoot,
} from '../support/pixels.js';

const all = { x: 8, y: 8, width: 16 };
const quilt = paintTexture(6, 6, (x, y) => [x * 50, y * 50, 200, 255 - x * 30]);

describe.each([
  ['a sprite', (shader) => <Sprite {...all} shader={shader} />],
  [
    '<Effect name="fx">',
    (shader) => (
      <Effect name="fx" shader={shader}>
        <Sprite {...all} />
      </Effect>
    ),
  ],
])('the shader of %s', (subject, shaded) => {
  test.each([
    [0, 0.2, 'vec4(u, 0, 0, 1)', [51, 0, 0]],
    [false, true, 'vec4(u, 0, 0, 1)', [255, 0, 0]],
    [[0, 0], [0.2, 0.4], 'vec4(u, 0, 1)', [51, 102, 0]],
    [[0, 0, 0], [0.2, 0.4, 0.6], 'vec4(u, 1)', [51, 102, 153]],
    ['red', 'rgb(0 255 0 / 0.4)', 'u', [0, 102, 0]],
    ['red', 0x0000ff, 'u', [0, 0, 255]],
    [Array(9).fill(0), [0, 0, 0, 0, 0, 0, 0.2, 0.4, 0.6], 'vec4(u[2], 1)', [51, 102, 153]],
    [Array(16).fill(0), [...Array(12).fill(0), 0.6, 0.4, 0.2, 1], 'u[3]', [153, 102, 51]],
    [null, flatTexture([10, 20, 30, 255]), 'texture(u, uvOf(at))', [10, 20, 30]],
    [null, undefined, 'texture(u, uvOf(at))', [255, 255, 255]],
  ])('takes a uniform like %j', (initial, u, expression, wanted) => {
    const shader = createShader(`vec4 shade(vec2 at) { return ${expression}; }`, { before: 1, u: initial });
    expectPixel(renderPixels(shaded(shader({ u }))).at(8, 8), wanted);
  });

  test('may use any names', () => {
    const shader = createShader(
      `// A float mix of the vec4 picture.
      const float k = 1., window = .2;
      float[1] weight = float[1](1.);
      float pixel(float nearest) { float length = 2.; return nearest * length; }
      vec4 shade(vec2 uv) {
        float distance = distance(vec2(0), vec2(0, page));
        vec4 result = vec4(window * inverse(mat2(1))[0].x, pixel(source), mix(0., distance, length(k)), texture(a, uv).a);
        return result * picture(uv).a * texture(hot, uv) * weight[0] * point;
      }`,
      { source: 0.2, page: 0.6, point: 1, a: null, hot: null },
    );
    expectPixel(renderPixels(shaded(shader())).at(8, 8), [51, 102, 153]);
  });

  test('that does not compile throws once with its own line, and the rest is drawn', () => {
    const broken = createShader('vec4 shade(vec2 at) {\r\n  float amount = 1.;\r\n  return oops * amount;\r\n}');
    const root = sharedRoot();
    root.render(
      <>
        {shaded(broken())}
        <Sprite color="lime" width={8} />
      </>,
    );
    expect(() => root.advance(0)).toThrow(
      new RegExp(`^The shader of ${subject} does not compile at line 3: .*oops.*\n3 \\| return oops \\* amount;$`),
    );
    const { at } = pixelsOf(root);
    expect([at(1, 1)[1], at(8, 8)[1]]).toEqual([255, 0]);
  });
});

test('a sprite whose shader passes its picture on looks the same, however it is laid out', async () => {
  const same = createShader('vec4 shade(vec2 at) { return picture(at); }');
  const frame = {
    frame: { x: 1, y: 1, w: 4, h: 3 },
    rotated: true,
    trimmed: true,
    spriteSourceSize: { x: 1, y: 2, w: 4, h: 3 },
    sourceSize: { w: 7, h: 7 },
  };
  const canvas = new OffscreenCanvas(6, 6);
  canvas.getContext('2d').putImageData(new ImageData(Uint8ClampedArray.from(quilt.bitmap.source.data), 6), 0, 0);
  const image = URL.createObjectURL(await canvas.convertToBlob());
  const atlas = await loadAtlas(
    URL.createObjectURL(new Blob([JSON.stringify({ frames: { frame }, meta: { image } })])),
  );
  for (const props of [
    { src: quilt, rotation: 0.4, color: 'gold', flash: 0.2 },
    { src: quilt, width: -12, lit: true },
    { src: quilt, slice: 2 },
    { src: quilt, tile: true, tileOffsetX: 1.3 },
    { src: quilt, alpha: false, blend: 'add' },
    { src: atlas.frame('frame'), rotation: 1 },
    { color: 'teal', scale: 0.5 },
  ]) {
    const [plain, shaded] = [undefined, same()].map((shader) =>
      renderPixels(<Sprite {...all} width={13} {...props} shader={shader} />),
    );
    expect(difference(plain, shaded)).toBeLessThanOrEqual(1);
  }
});

test('sprites that share a shader share a draw, each with its own uniforms, and need no capture', () => {
  const wipe = createShader('vec4 shade(vec2 at) { return picture(at) * step(uvOf(at).y, amount); }', { amount: 0 });
  const root = sharedRoot();
  const ref = createRef();
  root.render(
    [0, 1, 2, 3].map((i) => (
      <Sprite key={i} ref={ref} x={i * 4} anchor={0} width={4} height={16} shader={wipe({ amount: i / 4 })} />
    )),
  );
  const row = () => [2, 6, 10, 14].map((x) => pixelsOf(root).at(x, 6)[0]);
  expect(row()).toEqual([0, 0, 255, 255]);
  expect(root.stats()).toMatchObject({ drawCalls: 1, captures: 0 });
  ref.current.shader = wipe();
  expect(row()).toEqual([0, 0, 255, 0]);
  ref.current.shader = undefined;
  expect(row()).toEqual([0, 0, 255, 255]);
});

test('a palette swap keeps its place among other shaders, fades with its group, and follows its texture', () => {
  const swap = createShader('vec4 shade(vec2 at) { return texture(palette, vec2(picture(at).r, .5)); }', {
    palette: null,
  });
  const palettes = [
    [0, 200, 0, 255],
    [0, 0, 200, 255],
  ].map((color) => paintTexture(2, 1, (x) => (x ? color : [0, 0, 0, 255]), { filter: 'nearest' }));
  const root = sharedRoot();
  root.render(
    <Translucent opacity={0.5}>
      {palettes.map((palette, i) => (
        <Sprite key={i} x={i * 8} anchor={0} shader={swap({ palette })} />
      ))}
    </Translucent>,
  );
  expectPixel(pixelsOf(root).at(4, 4), [0, 100, 0]);
  expectPixel(pixelsOf(root).at(12, 4), [0, 0, 100]);
  palettes[0].bitmap.source.data[4] = 100;
  palettes[0].update();
  for (let i = 0; i < 300; i++) root.advance(0);
  expectPixel(pixelsOf(root).at(4, 4), [50, 100, 0]);
});

test('a shader runs in the margins that an atlas has trimmed off', async () => {
  const trimmed = { frame: { x: 0, y: 0, w: 1, h: 1 }, spriteSourceSize: { x: 3, y: 0 }, sourceSize: { w: 7, h: 1 } };
  serve({ 'trimmed.json': { frames: { dot: trimmed } }, 'trimmed.png': await png(drawing('r')) });
  const { frame } = await loadAtlas('trimmed.json');
  const backed = createShader('vec4 shade(vec2 at) { return picture(at) + vec4(0, 0, 1, 1) * (1. - picture(at).a); }');
  const pixels = renderPixels(<Sprite src={frame('dot')} anchor={0} shader={backed()} />, { width: 8, height: 1 });
  expect(lettersOf(pixels)).toBe('bbbrbbb.');
});
