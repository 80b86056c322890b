// `PostProcess` and `backdropFilters`, which filter what has been drawn before them.
import {
  blur,
  brightness,
  Camera,
  Circle,
  contrast,
  createShader,
  Effect,
  greyscale,
  Group,
  hue,
  Layer,
  Line,
  Mask,
  outline,
  Path,
  pixelate,
  PostProcess,
  Rect,
  saturation,
  Sprite,
  Translucent,
  View,
  vignette,
} from 'multiplane';
import { Flex } from 'multiplane/layout';
import { createRef } from 'react';
import { describe, expect, onTestFinished, test } from 'vitest';
import { page } from 'vitest/browser';
import { quietErrors } from '../support/boundary.jsx';
import { inChromium, onMesa } from '../support/browser.js';
import { bothPixels, spritesOf } from '../support/filters.jsx';
import { difference, expectPixel, freshRoot, pixelsOf, renderPixels, sharedRoot, shownOn } from '../support/pixels.js';

const range = (count) => [...Array(count).keys()];
const SIZE = { width: 64, height: 48 };
const RECTANGLES = [
  ['white', 10, 6, 20, 25],
  ['rgb(200, 90, 30)', 24, 20, 45, 20],
  ['rgb(20, 140, 220)', -10, 34, 36, 9],
];
const world = spritesOf(RECTANGLES);
const whiteLeft = <Sprite anchor={0} width={32} height={48} />;
const gray = (level) => [level, level, level];

describe('PostProcess', () => {
  test.each(onMesa ? [false] : [false, true])(
    'filters the background and every blend, with antialias=%s',
    (antialias) => {
      const { at } = bothPixels(
        <>
          <Sprite x={8} y={8} width={8} blend="multiply" color="#808080" />
          <Sprite x={24} y={8} width={8} blend="add" color="#006400" />
          <PostProcess filters={[greyscale()]} />
        </>,
        { ...SIZE, background: '#c80000', antialias },
      );
      // 0.2126 of red, and 0.7152 of green.
      expectPixel(at(60, 40), gray(43));
      expectPixel(at(8, 8), gray(21));
      expectPixel(at(24, 8), gray(114));
    },
  );

  test('takes its place as a Fade does, is in the draw list, and is never hit', () => {
    const root = sharedRoot(SIZE);
    const redAfter = (props) => {
      root.render(
        <>
          <Layer priority="topmost">
            <Sprite x={8} y={8} width={8} color="red" />
          </Layer>
          <PostProcess filters={[brightness(0.5)]} {...props} />
          <Sprite x={24} y={8} width={8} color="red" priority="enemy" />
        </>,
      );
      const { at } = pixelsOf(root);
      return [at(8, 8)[0], at(24, 8)[0]].map((red) => red > 200);
    };
    expect(redAfter()).toEqual([true, false]);
    expect(root.drawList().map(({ kind }) => kind)).toEqual(['sprite', 'postprocess', 'sprite']);
    expect([root.stats().items, root.hitTest(50, 40)]).toEqual([3, []]);
    expect(redAfter({ over: true })).toEqual([false, false]);
    expect(redAfter({ priority: 'enemy' })).toEqual([true, true]);
    expect(redAfter({ priority: 'enemy', over: true })).toEqual([true, false]);
    expect(redAfter({ over: true, filters: [] })).toEqual([true, true]);
    expect(root.stats().items).toBe(2);
  });

  test('mixes its result in by its opacity, on a clear canvas too', () => {
    const scene = (
      <>
        {whiteLeft}
        <Group opacity={0.5}>
          <PostProcess opacity={0.8} filters={[outline({ width: 4, color: 'blue' }), brightness(0.5)]} />
        </Group>
      </>
    );
    const { at } = bothPixels(scene, { ...SIZE, background: 'transparent' });
    // 0.6 of 255 and 0.4 of 128.
    expectPixel(at(8, 8), gray(204));
    expectPixel(at(33, 8), [0, 0, 128, 102], 2);
    expectPixel(at(40, 8), [0, 0, 0, 0]);
  });

  test.each([1, 3, 8, 30])(
    'repeats the edge pixels of the canvas in a blur of %s, and sees nothing off it',
    (sigma) => {
      const scene = (
        <>
          <Sprite anchor={0} width={1} height={48} />
          <Sprite anchor={0} x={-40} width={40} height={48} color="red" />
          <PostProcess filters={[blur(sigma)]} />
        </>
      );
      const { at } = bothPixels(scene, SIZE);
      // White from 1 leftward: the normal distribution at 0.5 / sigma.
      const level = { 1: 178, 3: 144, 8: 134, 30: 129 }[sigma];
      for (const y of [0, 47]) expectPixel(at(0, y), gray(level), 3);
    },
  );

  test('gives a shader the canvas as its bounds, whatever is around it', () => {
    const ruler = createShader('vec4 shade(vec2 at) { return vec4(at.x / 100., uvOf(at).y, bounds.z / 255., 1); }');
    const scene = (
      <Camera x={500} zoom={3} rotation={1}>
        <PostProcess x={9} scale={2} filters={[ruler()]} />
      </Camera>
    );
    // The centre of this pixel is at (20.25, 12.25).
    expectPixel(renderPixels(scene, { ...SIZE, pixelRatio: 2 }).at(40, 24), [52, 65, 64]);
  });

  test('leaves an opaque canvas opaque', () => {
    const clear = createShader('vec4 shade(vec2 at) { return picture(at) * .4; }');
    expectPixel(renderPixels(<PostProcess filters={[clear()]} />, { background: 'white' }).at(8, 8), gray(102));
  });

  test('keeps the law in a translucent, stays in a mask, and in an effect has only what is in that', () => {
    const dim = <PostProcess priority="background" over filters={[brightness(0.2)]} />;
    const pixelsWith = (element) =>
      bothPixels(
        <>
          {whiteLeft}
          {element}
        </>,
        SIZE,
      );
    // 0.75 of 255 and 0.25 of 51.
    expectPixel(pixelsWith(<Translucent opacity={0.25}>{dim}</Translucent>).at(8, 8), gray(204));
    for (const shape of [<Rect x={8} y={8} width={10} />, <Circle x={8} y={8} radius={5} />]) {
      const { at } = pixelsWith(<Mask shape={shape}>{dim}</Mask>);
      expect([at(8, 8)[0], at(20, 20)[0]]).toEqual([51, 255]);
    }
    const { at } = pixelsWith(
      <Effect filters={[contrast(1)]}>
        <Sprite x={8} y={8} width={8} color="red" />
        {dim}
      </Effect>,
    );
    expect([at(8, 8), at(20, 20)].map(String)).toEqual(['51,0,0,255', '255,255,255,255']);
  });

  describe('gives the same pixels', () => {
    const scene = (
      <>
        {world}
        <PostProcess filters={[blur(2), pixelate(3), vignette()]} />
      </>
    );
    const part = ({ at }, x, y, width, height) => ({
      width,
      height,
      data: range(width * height).flatMap((i) => at(x + (i % width), y + Math.floor(i / width))),
    });

    test('in an export of a part of the canvas, and in a view', () => {
      const wanted = bothPixels(scene, SIZE);
      const root = sharedRoot(SIZE);
      root.render(scene);
      const bounds = { x: 20, y: 16, width: 44, height: 12 };
      expect(difference(root.readPixels({ bounds }), part(wanted, ...Object.values(bounds)))).toBeLessThanOrEqual(1);
      const subject = createRef();
      const viewed = (
        <>
          <Group ref={subject} visible={false}>
            <Group>{scene}</Group>
          </Group>
          <View of={subject} anchor={0} {...SIZE} background="black" />
        </>
      );
      expect(difference(renderPixels(viewed, SIZE), wanted)).toBeLessThanOrEqual(1);
    });

    test('on both sides of the seam between the tiles of a large export', () => {
      const root = sharedRoot({ width: 2100, height: 4 });
      root.render(
        <>
          <Sprite anchor={0} width={2046} height={4} />
          <PostProcess filters={[blur(4)]} />
        </>,
      );
      expect(difference(root.readPixels({ pixelRatio: 1 }), root.readPixels())).toBeLessThanOrEqual(1);
    });
  });

  test.each(onMesa ? [false] : [false, true])(
    'five filters at 1080p take under 24 MB, with antialias=%s',
    (antialias) => {
      const root = freshRoot({ width: 1920, height: 1080, antialias });
      const wave = createShader('vec4 shade(vec2 at) { return picture(at + sin(at.yx)); }');
      const bytesWith = (filters) => {
        root.render(
          <>
            {world}
            <PostProcess filters={filters} />
          </>,
        );
        return (root.advance(0), root.stats().gpuBytes);
      };
      const none = bytesWith([]);
      expect(bytesWith([wave(), blur(4), wave(), pixelate(2), vignette()]) - none).toBeLessThan(24e6);
    },
  );

  test('names the entry that reads a backdrop, which it has not', () => {
    quietErrors();
    const mirror = createShader('vec4 shade(vec2 at) { return backdrop(at); }');
    expect(() => sharedRoot().render(<PostProcess filters={[blur(1), mirror()]} />)).toThrow(
      /<PostProcess> got filters=.*filters\[1\] is wrong. Only an <Effect> has a backdrop/,
    );
  });
});

describe('backdropFilters', () => {
  /** What the browser shows of the same rectangles, under a box with a style. */
  async function screenshotOf(style) {
    const box = (css, x, y, width, height) =>
      `<div style="position:absolute;left:${x}px;top:${y}px;width:${width}px;height:${height}px;${css}"></div>`;
    const element = document.createElement('div');
    element.style.cssText = 'position:fixed;left:0;top:0;width:64px;height:48px;overflow:hidden;background:#235';
    element.innerHTML =
      RECTANGLES.map(([color, ...area]) => box(`background:${color}`, ...area)).join('') + box(style, 6, 12, 48, 32);
    document.body.append(element);
    onTestFinished(() => element.remove());
    // A larger frame would be scaled down to fit the window.
    const [width, height] = [innerWidth, innerHeight];
    await page.viewport(200, 200);
    onTestFinished(() => page.viewport(width, height));
    const png = await page.screenshot({ element, save: false });
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    return context.getImageData(0, 0, image.width, image.height);
  }

  test.runIf(inChromium).each([
    ['blur(2px)', [blur(2)]],
    ['blur(5px) saturate(1.6)', [blur(5), saturation(1.6)]],
    ['hue-rotate(2rad) blur(12px)', [hue(2), blur(12)]],
    ['grayscale(1) contrast(1.4)', [greyscale(), contrast(1.4)]],
  ])('does as CSS does for %s', async (css, backdropFilters) => {
    const wanted = await screenshotOf(`backdrop-filter:${css};border-radius:10px;background:#ffffff30`);
    const panel = (
      <Rect
        anchor={0}
        x={6}
        y={12}
        width={48}
        height={32}
        cornerRadius={10}
        fill="#ffffff30"
        {...{ backdropFilters }}
      />
    );
    const ours = bothPixels(
      <>
        {world}
        {panel}
      </>,
      { ...SIZE, background: '#235' },
      3,
    );
    expect(difference(ours, wanted)).toBeLessThanOrEqual(4);
  });

  const dim = [brightness(0.2)];

  test.each([
    ['Rect', <Rect x={16} y={16} width={12} backdropFilters={dim} />],
    ['turned Rect with a stroke', <Rect x={16} y={16} width={12} rotation={0.7} stroke="red" backdropFilters={dim} />],
    ['Circle', <Circle x={16} y={16} radius={6} fill="none" backdropFilters={dim} />],
    ['Path', <Path d="M8 8H24L16 26Z" backdropFilters={dim} />],
    ['Line', <Line points={[10, 16, 22, 16]} strokeWidth={6} backdropFilters={dim} />],
    ['Flex', <Flex x={10} y={10} width={12} height={12} backdropFilters={dim} />],
  ])('shows inside a %s, which is one item and is hit there', async (_, shape) => {
    const root = sharedRoot(SIZE);
    root.render(
      <>
        {whiteLeft}
        {shape}
      </>,
    );
    await root.ready();
    const { at } = pixelsOf(root);
    expect([at(16, 16), at(8, 24)].map(String)).toEqual(['51,51,51,255', '255,255,255,255']);
    expect([root.drawList().length, root.stats().items, root.hitTest(16, 16).length]).toEqual([2, 2, 2]);
  });

  test('lies under the fill, fades with the shape, and leaves what is drawn later alone', () => {
    const { at } = bothPixels(
      <>
        {whiteLeft}
        <Rect x={8} y={8} width={12} fill="rgba(255, 0, 0, 0.4)" backdropFilters={dim} />
        <Rect x={24} y={8} width={12} opacity={0.25} backdropFilters={dim}>
          <Sprite y={4} width={2} color="lime" />
        </Rect>
        <Translucent opacity={0.25}>
          <Rect x={8} y={24} width={12} backdropFilters={dim} />
        </Translucent>
      </>,
      SIZE,
    );
    // 0.6 of 51, and 102 more of red.
    expectPixel(at(8, 8), [133, 31, 31]);
    expectPixel(at(24, 8), gray(204));
    expectPixel(at(24, 12), [153, 217, 153]);
    expectPixel(at(8, 24), gray(204));
  });

  test('scales with the shape', () => {
    const panel = (scale) => (
      <Rect x={32} y={24} width={40 / scale} scale={scale} backdropFilters={[blur(4 / scale)]} />
    );
    expect(
      difference(
        ...[1, 4].map((scale) =>
          bothPixels(
            <>
              {world}
              {panel(scale)}
            </>,
            SIZE,
          ),
        ),
      ),
    ).toBeLessThanOrEqual(1);
  });

  test('shapes that do not overlap share their passes, and those that do filter each other', () => {
    const root = sharedRoot({ width: 400, height: 200 });
    const panels = range(50).map((i) => (
      <Rect
        key={i}
        x={20 + (i % 10) * 40}
        y={20 + Math.floor(i / 10) * 40}
        cornerRadius={6}
        fill="#ffffff20"
        backdropFilters={[blur(5), brightness(0.5)]}
      />
    ));
    root.render(
      <>
        <Sprite anchor={0} width={400} height={200} color="#c80000" />
        {panels}
        <Rect x={20} y={20} width={10} backdropFilters={[brightness(0.5)]} />
      </>,
    );
    const { at } = pixelsOf(root);
    // 100, and then an eighth of the way to white.
    expectPixel(at(380, 180), [119, 32, 32]);
    expectPixel(at(20, 20), [60, 16, 16]);
    expect(root.stats().drawCalls).toBeLessThan(16);
  });

  test.each(onMesa ? [false] : [false, true])(
    'follows what moves behind it, and may come and go, with antialias=%s',
    (antialias) => {
      const canvas = document.createElement('canvas');
      const options = { width: 200, height: 100, antialias };
      const root = freshRoot(options, canvas);
      const scene = (x, backdropFilters, postFilters) => (
        <>
          <Sprite x={x} y={30} width={6} />
          <Rect x={30} y={30} width={40} cornerRadius={8} fill="#00ff0020" {...{ backdropFilters }} />
          <Rect x={60} y={40} width={40} backdropFilters={[blur(3)]} />
          {postFilters && <PostProcess filters={postFilters} />}
        </>
      );
      const steps = [
        [12, [blur(4)]],
        [14, [blur(4)]],
        [45, [blur(4)]],
        [45],
        [45, [pixelate(8)]],
        [150, [], [blur(2)]],
        [152, [], [blur(2)]],
        [152, []],
      ];
      for (const step of steps) {
        root.render(scene(...step));
        root.advance(0);
        expect(difference(shownOn(canvas), renderPixels(scene(...step), options))).toBe(0);
      }
    },
  );
});

test('in the export of a node, a post-process takes that for the canvas', () => {
  const ref = createRef();
  const filters = [blur(2), vignette({ strength: 1 })];
  const root = sharedRoot(SIZE);
  root.render(
    <Group ref={ref} x={30} y={20}>
      <Sprite x={1000} width={40} height={30} />
      <PostProcess filters={filters} />
    </Group>,
  );
  const exported = root.readPixels({ node: ref.current });
  const alone = [<Sprite key="all" anchor={0} width={40} height={30} />, <PostProcess key="post" filters={filters} />];
  expect(difference(exported, renderPixels(alone, { width: 40, height: 30 }))).toBeLessThanOrEqual(1);
});
