// Counts of draws, uploads and programs, in scenes as real apps have them.
import fc from 'fast-check';
import {
  Circle,
  createShader,
  createTexture,
  Group,
  loadTexture,
  Mask,
  Sprite,
  Swarm,
  Text,
  Translucent,
} from 'multiplane';
import { createRef } from 'react';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { CaptureStrategies } from '../../src/features/capture/strategies.js';
import { stages } from '../../src/react/roots.js';
import { SceneNode } from '../../src/scene/node.js';
import { difference, expectPixel, freshRoot, paintTexture, pixelsOf, pngUrl, renderPixels } from '../support/pixels.js';
import { DRAW_BUDGET, shadingOf } from '../support/shading.js';
import { callsOf, watchGl } from '../support/spies.js';
import { workOf } from '../support/work.js';

const range = (count) => [...Array(count).keys()];
const imageUploads = (spy) => spy.mock.calls.filter((args) => args[7] === WebGL2RenderingContext.UNSIGNED_BYTE);
const sheets = range(12).map((i) => paintTexture(2048, 4, () => [i * 20, 200, 0, 255]));
const plain = createShader('vec4 shade(vec2 at) { return picture(at); }')();

describe('draws', () => {
  test.each([1, 3, 7, 8, 12])(
    "30 rows of a label and an icon from %i large sheets take few, with a sprite's shader",
    (count) => {
      const root = freshRoot({ width: 100, height: 620 });
      root.render(
        range(30).map((i) => (
          <Group key={i} y={10 + i * 20}>
            <Sprite src={sheets[i % count]} x={10} width={12} height={12} />
            <Text x={60} text={`Row ${i}`} />
          </Group>
        )),
      );
      const { at } = pixelsOf(root);
      for (const i of range(30)) expectPixel(at(10, 10 + i * 20), [(i % count) * 20, 200, 0]);
      const { draws, light, dear } = shadingOf(root);
      expect(draws).toBeLessThanOrEqual(DRAW_BUDGET);
      expect(light + dear).toBe(0);
    },
  );

  test.each([
    ['bare', Group, {}],
    ['in a translucent', Translucent, { opacity: 0.5 }],
  ])('200 cards with a shader and a label take two, %s', (_, Parent, props) => {
    const root = freshRoot({ width: 800, height: 300 });
    const card = (i) => (
      <Group key={i} x={20 + (i % 20) * 40} y={15 + Math.floor(i / 20) * 30}>
        <Sprite shader={plain} color="navy" width={39} height={29} />
        <Text text={i} fontSize={12} />
      </Group>
    );
    root.render(<Parent {...props}>{range(200).map(card)}</Parent>);
    expect(root.stats().drawCalls).toBeLessThanOrEqual(2 + root.stats().captures);
  });

  test('a batch outlives the sheet of a sprite that has left it', () => {
    const root = freshRoot();
    const row = (count) =>
      range(count).map((i) => <Sprite key={i} src={sheets[i < 40 ? 1 : 2]} x={8} y={8} width={4} height={4} />);
    root.render(row(41));
    expectPixel(pixelsOf(root).at(8, 8), [40, 200, 0]);
    root.render(row(40));
    for (const _ of range(300)) root.advance(1 / 60);
    expectPixel(pixelsOf(root).at(8, 8), [20, 200, 0]);
  });

  test('regrouping changes no pixel', () => {
    const SIZE = { width: 64, height: 64 };
    const place = fc.integer({ min: -8, max: 72 });
    const item = fc.record({
      x: place,
      y: place,
      width: fc.integer({ min: 4, max: 30 }),
      color: fc.nat(0xffffff),
      shaded: fc.boolean(),
    });
    const scene = (items, shader) =>
      items.map(({ shaded, ...props }, i) => <Sprite key={i} shader={shaded ? shader : undefined} {...props} />);
    fc.assert(
      fc.property(fc.array(fc.noBias(item), { minLength: 20, maxLength: 60 }), (items) => {
        expect(difference(renderPixels(scene(items, plain), SIZE), renderPixels(scene(items), SIZE))).toBe(0);
      }),
      { seed: 21, numRuns: 60 },
    );
  });
});

describe('uploads', () => {
  test('a static swarm goes up only on update()', () => {
    const columns = { x: new Float32Array(5000).fill(4), y: new Float32Array(5000).fill(4) };
    const ref = createRef();
    const root = freshRoot();
    root.render(<Swarm ref={ref} static columns={columns} width={4} />);
    root.advance(0);
    columns.x.fill(12);
    Object.assign(ref.current, { y: 4, opacity: 0.9, color: 'red' });
    expect(workOf(root, stages.get(root)).bytesUploaded).toBeLessThan(4000);
    expectPixel(pixelsOf(root).at(4, 8), [255, 0, 0]);
    ref.current.update();
    expect(workOf(root, stages.get(root)).bytesUploaded).toBeGreaterThanOrEqual(40_000);
    expectPixel(pixelsOf(root).at(12, 8), [255, 0, 0]);
  });

  test('a page that grows keeps its pictures, and only the new one goes up', () => {
    const textures = range(9).map((i) => paintTexture(512, 512, () => [i * 30, 0, 90, 255]));
    const row = (count) => range(count).map((i) => <Sprite key={i} src={textures[i]} anchor={0} x={i} />);
    const root = freshRoot();
    root.render(row(8));
    root.advance(0);
    const uploads = watchGl('texSubImage2D');
    root.render(row(9));
    const { at } = pixelsOf(root);
    expect(imageUploads(uploads)).toHaveLength(1);
    for (const i of range(9)) expectPixel(at(i, 4), [i * 30, 0, 90]);
  });

  test('a file is decoded before its first frame', async () => {
    const src = await loadTexture(await pngUrl('rgb(200 100 0 / 0.5)', 64));
    const uploads = watchGl('texSubImage2D');
    expectPixel(renderPixels(<Sprite src={src} />).at(4, 4), [100, 50, 0]);
    expect(imageUploads(uploads).map((args) => args.at(-1).constructor)).toEqual([ImageBitmap]);
  });

  test('a video replaces the whole of its texture', async () => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 8, height: 8 });
    const video = Object.assign(document.createElement('video'), { muted: true, srcObject: canvas.captureStream() });
    Object.assign(canvas.getContext('2d'), { fillStyle: 'lime' }).fillRect(0, 0, 8, 8);
    await video.play();
    const uploads = watchGl('texImage2D');
    const root = freshRoot();
    root.render(<Sprite src={createTexture(video)} />);
    expectPixel(pixelsOf(root).at(2, 2), [0, 255, 0], 3);
    expect(uploads.mock.calls.filter((args) => args.at(-1) === video)).toHaveLength(1);
  });
});

test('still accessible twins are not measured again while something else moves, and follow when they do', () => {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  onTestFinished(() => canvas.remove());
  const [mover, parent] = [createRef(), createRef()];
  const root = freshRoot({}, canvas);
  root.render(
    <>
      <Group ref={parent}>
        {range(100).map((i) => (
          <Sprite key={i} aria-label={`${i}`} anchor={0} />
        ))}
      </Group>
      <Sprite ref={mover} />
    </>,
  );
  root.advance(0);
  const measures = callsOf(SceneNode, 'getBounds');
  mover.current.x = 5;
  root.advance(0);
  expect(measures).not.toHaveBeenCalled();
  parent.current.x = 7;
  root.advance(0);
  expect(document.querySelector('[aria-label="99"]').style.left).toBe('7px');
});

test("masks in masks' shapes are measured a few times each", () => {
  const nested = (depth) => (
    <Mask shape={depth > 1 ? nested(depth - 1) : <Circle x={8} y={8} radius={5} />}>
      <Sprite />
    </Mask>
  );
  const measures = callsOf(CaptureStrategies, 'measure');
  const root = freshRoot();
  root.render(nested(12));
  const { at } = pixelsOf(root);
  expect(measures.mock.calls.length).toBeLessThanOrEqual(12 * 5);
  expect([at(8, 8)[0], at(1, 1)[0]]).toEqual([255, 0]);
});

describe('for real GPUs', () => {
  test('the first vertex provokes, where that can be chosen', () => {
    const native = Reflect.get(WebGL2RenderingContext.prototype, 'getExtension');
    const extension = { FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d, provokingVertexWEBGL: vi.fn() };
    watchGl('getExtension').mockImplementation(function (name) {
      return name === 'WEBGL_provoking_vertex' ? extension : native.call(this, name);
    });
    freshRoot().advance(0);
    expect(extension.provokingVertexWEBGL.mock.calls).toEqual([[0x8e4d]]);
  });

  test('samples are invalidated once they are resolved', () => {
    const invalidations = watchGl('invalidateFramebuffer');
    expectPixel(renderPixels(<Sprite />, { antialias: true }).at(4, 4), [255, 255, 255]);
    expect(invalidations.mock.calls.map(([, attachments]) => attachments)).toEqual([
      [WebGL2RenderingContext.COLOR_ATTACHMENT0],
    ]);
  });

  test.each([
    ['sprites', <Sprite />],
    ['a swarm', <Swarm columns={{ x: new Float32Array(1), y: new Float32Array(1) }} />],
  ])('attribute 0 is an array in a draw of %s', (_, scene) => {
    const canvas = document.createElement('canvas');
    const root = freshRoot({}, canvas);
    root.render(scene);
    root.advance(0);
    const gl = canvas.getContext('webgl2');
    expect(gl.getAttribLocation(gl.getParameter(gl.CURRENT_PROGRAM), 'zero')).toBe(0);
    expect(gl.getVertexAttrib(0, gl.VERTEX_ATTRIB_ARRAY_ENABLED)).toBe(true);
  });
});
