import {
  box,
  Camera,
  Canvas,
  Circle,
  Fade,
  Group,
  Line,
  linearGradient,
  Model,
  Particles,
  Path,
  Rect,
  Sprite,
  Swarm,
  Text,
  Translucent,
  useFrame,
  PostProcess,
  vignette,
} from 'multiplane';
import { createRef, useState } from 'react';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { quietErrors } from '../support/boundary.jsx';
import { Everything } from '../support/everything.jsx';
import { mountPage } from '../support/page.js';
import { difference, expectPixel, frames, freshRoot, pixelsOf, renderPixels, sharedRoot } from '../support/pixels.js';

/** The messages of the errors that reach the window. */
function reported() {
  const messages = [];
  const listener = (event) => (event.preventDefault(), messages.push(event.error.message));
  addEventListener('error', listener);
  onTestFinished(() => removeEventListener('error', listener));
  return messages;
}

function fail(message) {
  throw new Error(message);
}

test('errors in a frame, a handler and a render are each reported once, and the loop lives', async () => {
  quietErrors();
  const messages = reported();
  const canvas = document.body.appendChild(document.createElement('canvas'));
  onTestFinished(() => canvas.remove());
  const root = freshRoot({ frameloop: 'auto' }, canvas);
  const ticked = vi.fn();
  let breakRender;
  function Faulty() {
    const [broken, setBroken] = useState(false);
    breakRender = setBroken;
    useFrame(() => fail('frame'));
    useFrame(ticked);
    return broken ? fail('render') : <Sprite role="button" onClick={() => fail('handler')} />;
  }
  root.render(<Faulty />);
  await frames(4);
  document.querySelector('[role=button]').click();
  ticked.mockClear();
  await frames(2);
  expect(ticked).toHaveBeenCalled();
  breakRender(true);
  await frames(2);
  expect(messages).toEqual(['frame', 'handler', 'render']);
  root.render(<Sprite color="lime" />);
  expect(pixelsOf(root).at(4, 4)).toEqual([0, 255, 0, 255]);
});

describe('a bad number', () => {
  const around = (item) => (
    <>
      <Translucent opacity={0.5} z={5}>
        <Sprite color="red" x={4} width={12} />
        {item}
        <Sprite color="lime" x={8} width={12} blend="add" />
      </Translucent>
      <Sprite color="blue" y={6} width={12} z={4} />
    </>
  );
  const makers = [
    ...'x y z rotation rotationX scale scaleY opacity width anchor flash alphaTest'
      .split(' ')
      .map((name) => [name, (value) => <Sprite {...{ [name]: value }} />]),
    [
      'zoom',
      (value) => (
        <Camera zoom={value}>
          <Sprite />
        </Camera>
      ),
    ],
    [
      'opacity',
      (value) => (
        <Translucent opacity={value}>
          <Sprite />
        </Translucent>
      ),
    ],
    ['fontSize', (value) => <Text fontSize={value}>Hi</Text>],
    ['radius', (value) => <Circle radius={value} />],
    ['points', (value) => <Line points={[0, 0, 9, 9, value, 3]} />],
    ['points', (value) => <Line points={Float32Array.of(0, 0, 9, 9, value, 3)} />],
    ['size', (value) => <Model geometry={box(9)} size={value} />],
    ['speed', (value) => <Particles burst={3} speed={[1, value]} />],
  ];

  test.each(makers)('in %s hides its item, is named once, and harms nothing else: %#', (name, make) => {
    const wanted = renderPixels(around(null));
    const warned = quietErrors('warn');
    const root = freshRoot();
    // In a line's points, NaN is no mistake: it marks a gap.
    for (const value of [...(name === 'points' ? [] : [NaN]), Infinity, -Infinity, 1e30]) {
      root.render(around(make(value)));
      root.advance(0.1);
      expect(difference(pixelsOf(root), wanted)).toBe(0);
    }
    expect(warned.mock.calls).toEqual([[expect.stringContaining(`got ${name}=`)]]);
  });

  test.each([
    [
      'a scale of 0',
      <Group scale={0}>
        <Everything />
      </Group>,
    ],
    [
      'a zoom of 0',
      <Camera zoom={0}>
        <Sprite />
        <Text>Hi</Text>
        <Circle radius={5} />
      </Camera>,
    ],
    [
      'scales that overflow together',
      [1, 2, 3].reduce(
        (inner) => <Group scale={1e14}>{inner}</Group>,
        <>
          <Sprite />
          <Text>Hi</Text>
          <Circle radius={5} />
        </>,
      ),
    ],
  ])('such as %s draws nothing', (_, item) => {
    const faded = item.props.children?.type === Everything;
    const covers = [
      <PostProcess key="post" filters={[vignette({ strength: 0.2 })]} />,
      <Fade key="fade" opacity={0.1} color="teal" />,
    ];
    const wanted = renderPixels(around(faded ? covers : null));
    expect(difference(renderPixels(around(item)), wanted)).toBeLessThanOrEqual(1);
  });
});

test.each(['display: none', 'width: 0; height: 0', 'width: 30px; height: 0'])(
  'a canvas in "%s" draws once it has a size',
  async (style) => {
    const ref = createRef();
    const page = mountPage(style);
    page.render(
      <Canvas ref={ref} pixelRatio={1} frameloop="manual">
        <Everything />
      </Canvas>,
    );
    ref.current.advance(0);
    expect(ref.current.hitTest(8, 8).length).toBeGreaterThan(0);
    page.element.style.cssText = 'width: 64px; height: 64px';
    await frames(3);
    expect(
      difference(pixelsOf(ref.current), renderPixels(<Everything />, { width: 64, height: 64, antialias: true })),
    ).toBeLessThanOrEqual(1);
  },
);

describe('limits', () => {
  const nest = (Type, depth, props, inner = <Sprite color="red" />) =>
    Array.from({ length: depth }).reduce((child) => <Type {...props}>{child}</Type>, inner);

  test('a tree may be 1,000 deep, and a deeper one is refused', () => {
    const root = sharedRoot();
    root.render(nest(Group, 999, { sort: 'tree', x: 0.01 }));
    expect([pixelsOf(root).at(4, 4), root.hitTest(4, 4).length]).toEqual([[255, 0, 0, 255], 1]);
    root.render(null);
    expect(() => root.render(nest(Group, 50_000))).toThrow('<Group> makes the scene more than 1000 elements deep');
    root.render(nest(Group, 600));
    expect(() => root.render(nest(Group, 600, {}, nest(Camera, 600)))).toThrow('<Camera> makes the scene more than');
    root.render(<Sprite color="lime" />);
    expect(pixelsOf(root).at(4, 4)).toEqual([0, 255, 0, 255]);
  });

  const TOO_MANY = new Float32Array(2 ** 22 + 1);
  const Striped = ({ as: Type, paint, ...props }) => (
    <Type {...props} {...{ [paint]: linearGradient({ stops: Array(257).fill('red') }) }} />
  );
  const PAST_LIMITS = [
    [/<Line> got points=.* 100001 points, and the limit is 100000/, <Line points={new Float32Array(200_002)} />],
    [/<Path> got d=.* the limit is 1048576/, <Path d={'M0 0' + 'l1 1'.repeat(2 ** 18)} />],
    [/<Rect> got dash=.* 65 lengths, and the limit is 64/, <Rect stroke="red" dash={Array(65).fill(1)} />],
    [/<Rect> got fill=.* 257 stops, and the limit is 256/, <Striped as={Rect} paint="fill" />],
    [/<Text> got color=.* 257 stops, and the limit is 256/, <Striped as={Text} paint="color" text="a" />],
    [/<Swarm> got columns=.* limit is 4194304/, <Swarm columns={{ x: TOO_MANY, y: TOO_MANY }} />],
    [/<Particles> got limit=.* 4194304/, <Particles limit={1e7} />],
    [/<Group> makes the scene more than 1000 elements deep/, nest(Group, 1500)],
  ];

  test.each(PAST_LIMITS)('past one, the rest is drawn and the error is %s', (message, element) => {
    const root = freshRoot();
    expect(() => {
      root.render(
        <Group>
          {element}
          <Sprite color="lime" />
        </Group>,
      );
      root.advance(0);
    }).toThrow(message);
    expect(pixelsOf(root).at(4, 4)).toEqual([0, 255, 0, 255]);
  });

  test.each(PAST_LIMITS)('a <Canvas> with no boundary outlives %s', async (message, element) => {
    quietErrors();
    const messages = reported();
    const ref = createRef();
    mountPage().render(
      <Canvas ref={ref} width={16} height={16}>
        {element}
        <Sprite color="lime" aria-label="Rest" />
      </Canvas>,
    );
    await frames(2);
    expect(messages).toEqual([expect.stringMatching(message)]);
    expect(pixelsOf(ref.current).at(4, 4)).toEqual([0, 255, 0, 255]);
  });

  test.each([{}, { isolate: true }])('32 captures of %o may nest, and more are refused', (props) => {
    const parts = (
      <>
        <Sprite color="black" />
        <Sprite color="red" blend="add" />
      </>
    );
    const root = sharedRoot({ antialias: true });
    root.render(nest(Translucent, 32, { opacity: 0.98, ...props }, parts));
    // 255 x 0.98^32, with half a step for each level.
    expectPixel(pixelsOf(root).at(4, 4), [134, 0, 0], 3 + 16);
    root.render(nest(Translucent, 33, { opacity: 0.98, ...props, name: String(props.isolate) }, parts));
    expect(() => root.advance(0)).toThrow('is inside 32 other captures, which is the limit');
    expect(pixelsOf(root).at(4, 4)).toEqual([0, 0, 0, 255]);
  });

  test('a canvas larger than the GPU allows is drawn coarser', () => {
    const { width, at } = renderPixels(<Sprite anchor={0} width={50_000} height={99} color="red" />, {
      width: 100_000,
      height: 50,
    });
    expect([at(Math.floor(width * 0.49), 0)[0], at(Math.ceil(width * 0.51), 0)[0]]).toEqual([255, 0]);
  });
});

test.each([
  ['sprites', /gl_VertexID >> 2/, <Sprite />],
  ['models', /cofactors/, <Model geometry={box(9)} />],
])('if the driver cannot link the shader of %s, the error has its log, once', (_, pattern, element) => {
  const { prototype } = WebGL2RenderingContext;
  const shaderSource = Reflect.get(prototype, 'shaderSource');
  // A vertex shader with no outputs compiles, and does not link.
  const spy = vi.spyOn(prototype, 'shaderSource').mockImplementation(function (shader, source) {
    shaderSource.call(this, shader, pattern.test(source) ? '#version 300 es\nvoid main() {}' : source);
  });
  onTestFinished(() => spy.mockRestore());
  const root = freshRoot();
  root.render(element);
  expect(() => root.advance(0)).toThrow(/could not build one of multiplane's shaders.*varying/is);
  root.advance(0);
});
