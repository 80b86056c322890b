import {
  box,
  createShader,
  createTexture,
  Effect,
  loadAtlas,
  Mesh,
  Particles,
  Rope,
  Sprite,
  Swarm,
  Translucent,
} from 'multiplane';
import { createRef } from 'react';
import { describe, expect, test } from 'vitest';
import { stages } from '../../src/react/roots.js';
import { quietErrors } from '../support/boundary.jsx';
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
import { workOf } from '../support/work.js';

const all = { x: 8, y: 8, width: 16 };
const quilt = paintTexture(6, 6, (x, y) => [x * 50, y * 50, 200, 255 - x * 30]);

describe.each([
  ['a sprite', (shader) => <Sprite {...all} shader={shader} />],
  ['a mesh', (shader) => <Mesh positions={[0, 0, 40, 0, 0, 40]} shader={shader} />],
  ['a crowd', (shader) => <Swarm columns={{ x: Float32Array.of(8), y: Float32Array.of(8) }} shader={shader} />],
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

describe('on meshes and crowds', () => {
  const same = createShader('vec4 shade(vec2 at) { return picture(at); }');
  const places = createShader('vec4 shade(vec2 at) { return vec4(uvOf(at), (at.x - bounds.x) / bounds.z, 1); }');
  const beside = createShader('vec4 shade(vec2 at) { return picture(at + by); }', { by: [0, 0] });

  test('a mesh has its own points, and the u and v of its texture', () => {
    for (const src of [undefined, quilt.crop(1, 2, 4, 3)]) {
      const mesh = { x: 100, positions: [-100, 0, -84, 0, -100, 16, -84, 16], uvs: [0, 0, 0, 1, 1, 0, 1, 1] };
      const { at } = renderPixels(<Mesh {...mesh} indices={[0, 1, 2, 2, 1, 3]} src={src} shader={places()} />);
      expectPixel(
        at(3, 11),
        [11.5, 3.5, 3.5].map((side) => (side / 16) * 255),
      );
    }
  });

  test('each sprite of a crowd has its own space, as a Sprite has', () => {
    const pose = { x: 7, y: 9, rotation: 0.5, scale: 2 };
    const columns = Object.fromEntries(Object.entries(pose).map(([name, value]) => [name, Float32Array.of(value)]));
    for (const shader of [places(), beside({ by: [1, -2] })]) {
      const crowd = renderPixels(<Swarm src={quilt} {...{ columns, shader }} />);
      expect(difference(crowd, renderPixels(<Sprite src={quilt} {...pose} shader={shader} />))).toBeLessThanOrEqual(1);
    }
  });

  test('one that passes its picture on changes nothing', () => {
    const repeating = paintTexture(2, 2, (x, y) => [x * 255, y * 255, 90, 255], { wrap: 'repeat' });
    const columns = { x: Float32Array.of(5, 11), y: Float32Array.of(5, 9), opacity: Float32Array.of(1, 0.5) };
    for (const item of [
      (shader) => <Rope src={quilt} points={[0, 2, 9, 8, 16, 3]} width={6} {...{ shader }} color="gold" flash={0.2} />,
      (shader) => (
        <Mesh src={repeating} positions={[0, 0, 30, 0, 0, 30]} uvs={[0, 0, 3, 0, 0, 3]} lit {...{ shader }} />
      ),
      (shader) => <Swarm src={quilt} {...{ columns, shader }} blend="add" />,
      (shader) => <Swarm src={quilt} {...{ columns, shader }} scale={0.4} lit alpha={false} />,
    ])
      expect(difference(renderPixels(item(same())), renderPixels(item()))).toBeLessThanOrEqual(1);
  });

  test('a mesh reads its picture at other points', () => {
    const src = createTexture(drawing('rgbw'), { filter: 'nearest' });
    const mesh = { src, positions: [0, 0, 8, 0, 0, 8], uvs: [0, 0, 1, 0, 0, 1] };
    const pixels = renderPixels(<Mesh {...mesh} shader={beside({ by: [2, 0] })} />, { width: 6, height: 1 });
    expect(lettersOf(pixels)).toBe('ggbbww');
  });

  test('meshes that share one share a draw, each with its own uniforms, and a new value uploads no vertex', () => {
    const ref = createRef();
    const root = sharedRoot();
    const level = createShader('vec4 shade(vec2 at) { return vec4(vec3(amount), 1); }', { amount: 0 });
    const points = Array.from({ length: 4000 }, (_, i) => (i % 2 ? i / 200 : 2));
    root.render(
      [0.2, 0.4, undefined, 0.6].map((amount, i) => (
        <Rope key={i} ref={ref} x={i * 4} width={4} points={points} shader={amount && level({ amount })} />
      )),
    );
    const row = () => [2, 6, 10, 14].map((x) => pixelsOf(root).at(x, 6)[0]);
    expect(row()).toEqual([51, 102, 255, 153]);
    expect(root.stats().drawCalls).toBe(3);
    ref.current.shader = level({ amount: 0.8 });
    expect(workOf(root, stages.get(root)).bytesUploaded).toBeLessThan(4000);
    expect(row()).toEqual([51, 102, 255, 204]);
  });

  test('particles take one, unless they are models', () => {
    const ref = createRef();
    const root = sharedRoot();
    const tinted = createShader('vec4 shade(vec2 at) { return picture(at) * tint; }', { tint: 'white' });
    root.render(<Particles ref={ref} x={8} y={8} speed={0} shader={tinted({ tint: 'lime' })} />);
    ref.current.emit(1);
    expectPixel(pixelsOf(root).at(8, 8), [0, 255, 0]);
    ref.current.shader = tinted({ tint: 'blue' });
    expectPixel(pixelsOf(root).at(8, 8), [0, 0, 255]);
    quietErrors();
    expect(() => root.render(<Particles model={box(4)} shader={tinted()} />)).toThrow(
      /<Particles> got shader.*a model take none/,
    );
  });

  test('a crowd runs it in the margins that an atlas has trimmed off', async () => {
    const trimmed = { frame: { x: 0, y: 0, w: 1, h: 1 }, spriteSourceSize: { x: 3, y: 0 }, sourceSize: { w: 7, h: 1 } };
    serve({ 'margins.json': { frames: { dot: trimmed } }, 'margins.png': await png(drawing('r')) });
    const { frame } = await loadAtlas('margins.json');
    const backed = createShader(
      'vec4 shade(vec2 at) { return picture(at) + vec4(0, 0, 1, 1) * (1. - picture(at).a); }',
    );
    const columns = { x: Float32Array.of(0), y: Float32Array.of(0) };
    const pixels = renderPixels(<Swarm src={frame('dot')} columns={columns} anchor={0} shader={backed()} />, {
      width: 8,
      height: 1,
    });
    expect(lettersOf(pixels)).toBe('bbbrbbb.');
  });
});

test('a texture may be a frame of an atlas, which is read upright and with its margins', async () => {
  const turned = {
    frame: { x: 1, y: 0, w: 2, h: 1 },
    rotated: true,
    spriteSourceSize: { x: 1, y: 0 },
    sourceSize: { w: 4, h: 1 },
  };
  serve({ 'maps.json': { frames: { turned } }, 'maps.png': await png(drawing('wrw wgw')) });
  const { frame } = await loadAtlas('maps.json', { filter: 'nearest' });
  const shown = createShader('vec4 shade(vec2 at) { return texture(map, uvOf(at)); }', { map: null });
  const pixels = renderPixels(<Sprite anchor={0} width={4} height={1} shader={shown({ map: frame('turned') })} />, {
    width: 4,
    height: 1,
  });
  expect(lettersOf(pixels)).toBe('.rg.');
});
