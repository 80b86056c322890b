// Text, shapes and SVG cost what is in view.
import {
  Camera,
  createTexture,
  Effect,
  Group,
  Light,
  Line,
  loadTexture,
  Polygon,
  Rect,
  Sprite,
  Text,
} from 'multiplane';
import { Flex, Scroll } from 'multiplane/layout';
import { createRef } from 'react';
import { describe, expect, test } from 'vitest';
import { stages } from '../../src/react/roots.js';
import { inChromium } from '../support/browser.js';
import { difference, expectPixel, freshRoot, pixelsOf, renderPixels } from '../support/pixels.js';
import { callsOf, watchGl } from '../support/spies.js';
import { workOf } from '../support/work.js';

const SIZE = { width: 320, height: 200 };
const MB = 2 ** 20;
const range = (count) => [...Array(count).keys()];
const watchPaints = () => callsOf(CanvasRenderingContext2D, 'fillText');

/** Zooms in on the first of a grid of things, which is the only one in view. */
function zoomOn(count, thing, zooms) {
  const camera = createRef();
  const root = freshRoot(SIZE);
  root.render(
    <Camera ref={camera} x={0} y={0}>
      {range(count).map((i) => thing(i, (i % 32) * 400, Math.floor(i / 32) * 400))}
    </Camera>,
  );
  const stats = zooms.map((zoom) => {
    camera.current.zoom = zoom;
    return root.stats();
  });
  return { root, stats, camera: camera.current };
}

describe('text', () => {
  const label = (i, x, y) => <Text key={i} x={x} y={y} text={`Label ${i}`} />;
  const ZOOMS = range(31).map((i) => 8 ** (i / 30));

  test('out of view costs no paints, draws or textures, however much there is', () => {
    const paints = watchPaints();
    const uploads = watchGl('texSubImage2D');
    const bytes = [];
    const [few, many] = [100, 1000].map((count) => {
      paints.mockClear();
      uploads.mockClear();
      const { stats } = zoomOn(count, label, ZOOMS);
      bytes.push(Math.max(...stats.map(({ gpuBytes }) => gpuBytes)));
      return {
        texts: paints.mock.calls.map(([text]) => text),
        images: uploads.mock.calls.filter((args) => args[7] === WebGL2RenderingContext.UNSIGNED_BYTE).length,
        stats: stats.map(({ drawCalls, textures }) => [drawCalls, textures]),
      };
    });
    // Other browsers give looser boxes of glyphs, for which the page doubles once more.
    expect(Math.max(...bytes)).toBeLessThan((inChromium ? 8 : 12) * MB);
    expect(many).toEqual(few);
    expect(new Set(many.texts)).toEqual(new Set(['Label 0']));
  });

  test('gives its memory back', () => {
    const { root, stats, camera } = zoomOn(10, label, ZOOMS);
    camera.zoom = 1;
    for (let i = 0; i < 300; i++) root.advance(0);
    expect(root.stats().textures).toBe(1);
    expect(root.stats().gpuBytes).toBeLessThan(stats.at(-1).gpuBytes / 2);
  });

  test('that is hidden is not painted, and is right in the first frame that shows it', () => {
    const paints = watchPaints();
    const scene = (props) => (
      <Group {...props}>
        <Text x={160} y={100} text="Late" />
      </Group>
    );
    const root = freshRoot(SIZE);
    for (const away of [{ visible: false }, { x: 900 }, { opacity: 0 }]) {
      paints.mockClear();
      root.render(null);
      root.render(scene(away));
      root.advance(0);
      expect(paints).not.toHaveBeenCalled();
      root.render(scene());
      expect(difference(pixelsOf(root), renderPixels(scene(), SIZE))).toBe(0);
    }
  });

  test('off the canvas still spreads onto it by a blur', () => {
    const blurred = (
      <Effect blur={40}>
        <Text x={-50} y={100} anchor={[1, 0.5]} fontSize={16} stroke="white" strokeWidth={12} text="MMMMMMMM" />
      </Effect>
    );
    expect(renderPixels(blurred, SIZE).at(0, 100)[0]).toBeGreaterThan(2);
  });

  test('that is larger than the canvas is painted only where it is seen, and is sharp', () => {
    const { root, stats, camera } = zoomOn(1, (i) => <Text key={i} fontSize={40} text="I" />, [400]);
    expect(stats[0].gpuBytes).toBeLessThan(8 * MB);
    expectPixel(pixelsOf(root).at(160, 100), [255, 255, 255]);
    // Along to the edge of the stem.
    while (pixelsOf(root).at(319, 100)[0] > 0) camera.x += 0.5;
    const { at } = pixelsOf(root);
    expect(range(320).filter((x) => at(x, 100)[0] % 255 > 0).length).toBeLessThanOrEqual(1);
    expectPixel(at(0, 100), [255, 255, 255]);
  });

  test.each([{}, { stroke: 'blue' }])('is painted once for equal labels and for all colours, with %j', (props) => {
    const paints = watchPaints();
    const root = freshRoot(SIZE);
    for (const color of ['white', 'red', '#804020']) {
      root.render(
        range(20).map((i) => (
          <Text key={i} x={160} y={100 + i * 400 * (i % 2)} fontSize={120} color={color} text="I" {...props} />
        )),
      );
      root.advance(0);
    }
    expect(paints).toHaveBeenCalledTimes(1);
    expectPixel(pixelsOf(root).at(160, 100), [128, 64, 32]);
  });

  test('is painted in the first swing of a pulse, and never after', () => {
    const paints = watchPaints();
    const nodes = [];
    const root = freshRoot(SIZE);
    root.render(
      range(30).map((i) => <Text key={i} ref={(node) => void (nodes[i] = node)} x={160} y={i * 6} text={i} />),
    );
    const counts = range(3).map((swing) => {
      paints.mockClear();
      for (let frame = 0; frame < 20; frame++) {
        for (const node of nodes) node.scale = 1.1 - 0.1 * Math.cos((frame + swing / 3) * 0.314);
        root.advance(0);
      }
      return paints.mock.calls.length;
    });
    expect([counts[0] > 0, ...counts.slice(1)]).toEqual([true, 0, 0]);
  });

  test('is wrapped by measuring each character only a few times', () => {
    const measures = callsOf(CanvasRenderingContext2D, 'measureText');
    const ref = createRef();
    freshRoot(SIZE).render(<Text ref={ref} maxWidth={1e6} text={'word '.repeat(6000)} />);
    expect(ref.current.lines).toHaveLength(1);
    expect(measures.mock.calls.reduce((sum, [text]) => sum + text.length, 0)).toBeLessThan(30_000 * 8);
  });
});

describe('a shape', () => {
  const ring = (count, radius) =>
    range(count).map((i) => [
      radius * Math.cos((i * 2 * Math.PI) / count),
      radius * Math.sin((i * 2 * Math.PI) / count),
    ]);

  test('costs the same few megabytes at any zoom', () => {
    const hexagon = (i, x, y) => <Polygon key={i} x={x} y={y} points={ring(6, 64)} />;
    const { root, stats } = zoomOn(225, hexagon, [1, 4, 32, 1000]);
    expect(Math.max(...stats.map(({ gpuBytes }) => gpuBytes))).toBeLessThan(2 * MB);
    expectPixel(pixelsOf(root).at(5, 5), [255, 255, 255]);
  });

  test.each([Polygon, Line])(
    'takes a bounded number of quads however large it is, and none for opacity: %s',
    (Shape) => {
      const ref = createRef();
      const root = freshRoot(SIZE);
      root.render(<Shape ref={ref} points={ring(40, 2000)} />);
      expect(workOf(root, stages.get(root)).quadsWritten).toBeLessThan(Shape === Line ? 120 : 6 * 48);
      ref.current.opacity = 0.5;
      expect(workOf(root, stages.get(root))).toMatchObject({ quadsWritten: 0, quadsRepainted: 0 });
    },
  );
});

describe('an SVG', () => {
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16"><rect x="5" width="11" height="16" fill="#fff"/></svg>';
  const load = () => loadTexture(`data:image/svg+xml,${encodeURIComponent(svg)}`);
  const greysIn = ({ at, width }, y) => range(width).filter((x) => at(x, y)[0] % 255 > 0).length;

  test.each([
    ['at pixel ratio 3', { pixelRatio: 3 }, { x: 10 }, 45],
    ['enlarged', {}, { width: 160 }, 50],
    ['mirrored', {}, { x: 300, width: -3200, anchor: [0.25, 0] }, 0],
    ['zoomed far into', {}, { x: -2400, scale: 512 }, 160],
    ['tiled', { pixelRatio: 4 }, { width: 16, height: 99, tile: true }, 20],
  ])('is sharp %s', async (_, options, props, edge) => {
    const root = freshRoot({ ...SIZE, ...options });
    root.render(<Sprite src={await load()} anchor={0} {...props} />);
    const pixels = pixelsOf(root);
    expect(greysIn(pixels, 8)).toBeLessThanOrEqual(1);
    expectPixel(pixels.at(edge + 1, 8), [255, 255, 255]);
    expectPixel(pixels.at(edge > 0 ? edge - 2 : 110, 8), [0, 0, 0]);
    expect(root.stats().gpuBytes).toBeLessThan(8 * MB);
  });

  test('keeps its own texels on a pixelArt canvas', async () => {
    const root = freshRoot({ ...SIZE, pixelArt: true });
    const src = await load();
    const paints = callsOf(CanvasRenderingContext2D, 'drawImage');
    root.render(<Sprite src={src} scale={8} />);
    root.advance(0);
    expect(paints.mock.calls.map((args) => args.at(-1))).toEqual([16]);
  });
});

test('of 40 lamps along a level, those that reach the view light it', () => {
  const { at } = renderPixels(
    <Camera x={39 * 200} y={0}>
      <Light kind="ambient" intensity={0} />
      {range(40).map((i) => (
        <Light key={i} kind="point" x={i * 200} z={10} range={150} />
      ))}
      <Sprite lit x={39 * 200} width={400} />
    </Camera>,
    SIZE,
  );
  expect(at(160, 100)[0]).toBeGreaterThan(200);
  // Only the lamp before the last, which is 40 off the canvas, reaches here.
  expect(at(0, 100)[0]).toBeGreaterThan(60);
});

test('the shadow of a row scrolls out after the row', async () => {
  const root = freshRoot(SIZE);
  root.render(
    <Scroll width={100} height={100} flexDirection="column" scrollY={70}>
      <Rect width={100} height={20} shadow={{ y: 60, color: 'red' }} />
      <Flex height={400} />
    </Scroll>,
  );
  await root.ready();
  // The row is from -70 to -50, and its shadow from -10 to 10.
  expect([pixelsOf(root).at(50, 8)[0], pixelsOf(root).at(50, 12)[0]]).toEqual([255, 0]);
});

test('each text of a long list is measured once', async () => {
  const measures = callsOf(CanvasRenderingContext2D, 'measureText');
  const root = freshRoot(SIZE);
  root.render(
    <Scroll width={200} height={100} flexDirection="column">
      {range(2000).map((i) => (
        <Flex key={i} padding={4}>
          <Text text={`Row number ${i}`} />
        </Flex>
      ))}
    </Scroll>,
  );
  await root.ready();
  expect(measures.mock.calls.length).toBeLessThan(2000 + 50);
});

test('text far from the view is not measured', () => {
  const measures = callsOf(CanvasRenderingContext2D, 'measureText');
  zoomOn(1024, (key, x, y) => <Text key={key} x={x} y={y} text={`Far ${key}`} />, [1, 2]);
  expect(measures.mock.calls.length).toBeLessThan(40);
});

test('a picture off the canvas that grows onto it is drawn', () => {
  const source = Object.assign(document.createElement('canvas'), { width: 2, height: 2 });
  const texture = createTexture(source);
  const root = freshRoot(SIZE);
  root.render(<Sprite src={texture} x={-400} anchor={0} />);
  root.advance(0);
  source.width = 500;
  Object.assign(source.getContext('2d'), { fillStyle: 'red' }).fillRect(0, 0, 500, 2);
  texture.update();
  expectPixel(pixelsOf(root).at(50, 1), [255, 0, 0]);
});
