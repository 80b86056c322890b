import { Canvas, Sprite, useFrame, useSize, useTexture } from 'multiplane';
import {
  Activity,
  createContext,
  createRef,
  Fragment,
  memo,
  startTransition,
  StrictMode,
  Suspense,
  use,
  useEffect,
  useState,
  ViewTransition,
} from 'react';
import { flushSync } from 'react-dom';
import { hydrateRoot } from 'react-dom/client';
import { renderToString } from 'react-dom/server';
import { describe, expect, inject, test, vi } from 'vitest';
import { Boundary, quietErrors } from '../support/boundary.jsx';
import { mountPage } from '../support/page.js';
import { frames, paintTexture, pixelsOf, pngUrl, renderPixels } from '../support/pixels.js';

const Full = (props) => <Sprite x={8} y={8} width={16} height={16} {...props} />;
const Small = (props) => <Canvas width={16} height={16} pixelRatio={1} antialias={false} {...props} />;
const centreOf = (ref) => pixelsOf(ref.current).at(8, 8);

describe('size', () => {
  const shownAt = ({ element }) => {
    const { x, y, width, height } = element.querySelector('canvas').getBoundingClientRect();
    const outer = element.getBoundingClientRect();
    return [x - outer.x, y - outer.y, width, height];
  };

  test.each([
    [{}, [0, 0, 100, 50]],
    [{ fit: 'contain' }, [0, 75, 350, 175]],
    [{ fit: 'cover' }, [-150, 0, 650, 325]],
    [{ fit: 'fill' }, [0, 0, 350, 325]],
    [{ fit: 'contain', pixelArt: true }, [25, 87.5, 300, 150]],
  ])('100 x 50 with %o in 350 x 325 is shown at %j, and drawn at that size', (options, box) => {
    const ref = createRef();
    const page = mountPage('width: 350px; height: 325px');
    page.render(
      <Canvas ref={ref} width={100} height={50} pixelRatio={2} antialias={false} {...options}>
        <Sprite anchor={0} width={50} height={25} />
      </Canvas>,
    );
    expect(shownAt(page)).toEqual(box);
    const pixels = pixelsOf(ref.current);
    const [, , width, height] = box;
    expect([pixels.width, pixels.height]).toEqual([width * 2, height * 2]);
    expect([
      pixels.at(width - 1, height - 1)[0],
      pixels.at(width, height - 1)[0],
      pixels.at(width - 1, height)[0],
    ]).toEqual([255, 0, 0]);
  });

  test('with none given it follows its parent, and useSize follows it', async () => {
    const sizes = [];
    const Probe = () => void sizes.push(useSize());
    const page = mountPage('width: 120px; height: 80px');
    page.render(
      <Canvas pixelRatio={1.5}>
        <Probe />
      </Canvas>,
    );
    page.element.style.width = '60px';
    await vi.waitFor(() => expect(shownAt(page)).toEqual([0, 0, 60, 80]));
    expect(sizes).toEqual([
      { width: 120, height: 80, pixelRatio: 1.5 },
      { width: 60, height: 80, pixelRatio: 1.5 },
    ]);
  });

  test('pixelArt samples by nearest and puts edges on whole logical pixels', () => {
    const src = paintTexture(3, 1, (x) => [x === 1 ? 255 : 90, 0, 0, 255]);
    const pixels = renderPixels(<Sprite src={src} x={4.3} y={4} scaleY={4} />, {
      pixelArt: true,
      pixelRatio: 2,
      antialias: true,
    });
    // From 2.8 to 5.8, the sprite moves to 3 to 6.
    expect([5, 6, 7, 8, 9, 10, 11, 12].map((x) => pixels.at(x, 8)[0])).toEqual([0, 90, 90, 255, 255, 90, 90, 0]);
  });
});

test('options are live, DOM props reach the div, and the ref is the root', () => {
  const ref = createRef();
  const page = mountPage();
  page.render(<Small ref={ref} background="red" className="game" />);
  const root = ref.current;
  page.render(
    <Small ref={ref} className="game" priorities={['only']}>
      <Sprite priority="only" x={-99} />
    </Small>,
  );
  expect(ref.current).toBe(root);
  expect(page.element.firstChild.className).toBe('game');
  expect(centreOf(ref)).toEqual([0, 0, 0, 255]);
  expect(root.drawList()[0].priority).toBe('only');
});

// StrictMode does nothing in production.
test.runIf(inject('build') === 'development')(
  'StrictMode reaches the scene, and leaves one frame loop drawing',
  async () => {
    const effects = [];
    let calls = 0;
    function Ticking() {
      useFrame(() => calls++);
      useEffect(() => (effects.push('on'), () => void effects.push('off')), []);
      return <Full color="lime" />;
    }
    const ref = createRef();
    mountPage().render(
      <StrictMode>
        <Small ref={ref}>
          <Ticking />
        </Small>
      </StrictMode>,
    );
    await new Promise((resolve) => setTimeout(resolve, 2000));
    await frames(1);
    calls = 0;
    await frames(5);
    expect(calls).toBe(5);
    expect(effects).toEqual(['on', 'off', 'on']);
    expect(centreOf(ref)).toEqual([0, 255, 0, 255]);
  },
);

test('a provider outside changes a consumer inside, without remounting it', () => {
  const Theme = createContext('black');
  const mounted = vi.fn();
  const Themed = memo(function Themed() {
    useEffect(mounted, []);
    return <Full color={use(Theme)} />;
  });
  const ref = createRef();
  const canvas = (
    <Small ref={ref}>
      <Themed />
    </Small>
  );
  const page = mountPage();
  page.render(<Theme value="red">{canvas}</Theme>);
  page.render(<Theme value="blue">{canvas}</Theme>);
  expect(centreOf(ref)).toEqual([0, 0, 255, 255]);
  expect(mounted).toHaveBeenCalledOnce();
});

describe('a child that suspends with the only boundary outside', () => {
  let setColor;
  function Sibling() {
    const [color, set] = useState('red');
    setColor = set;
    return <Full x={0} color={color} />;
  }
  const app = (ref, child) => (
    <Suspense fallback="Loading">
      <Small ref={ref}>
        <Sibling />
        {child}
      </Small>
    </Suspense>
  );

  test('shows that fallback, then the same root with its state', async () => {
    const url = await pngUrl('blue');
    const Late = () => <Full x={16} src={useTexture(url)} />;
    const ref = createRef();
    const page = mountPage();
    page.render(app(ref));
    const root = ref.current;
    setColor('lime');
    page.render(app(ref, <Late />));
    expect(page.element.textContent).toBe('Loading');
    await vi.waitFor(() => expect(page.element.textContent).toBe(''));
    expect(ref.current).toBe(root);
    expect([pixelsOf(root).at(2, 8), pixelsOf(root).at(14, 8)]).toEqual([
      [0, 255, 0, 255],
      [0, 0, 255, 255],
    ]);
  });

  test('stops suspending when it is taken away', async () => {
    const never = new Promise(() => {});
    const Stuck = () => use(never);
    const page = mountPage();
    page.render(app(null, <Stuck />));
    expect(page.element.textContent).toBe('Loading');
    page.render(app(null));
    await vi.waitFor(() => expect(page.element.textContent).toBe(''));
  });
});

test('an error in the scene reaches a boundary outside, once', () => {
  const logged = quietErrors();
  const page = mountPage();
  page.render(
    <Boundary fallback={(error) => error.message}>
      <Small>
        <Sprite blend="ad" />
      </Small>
    </Boundary>,
  );
  expect(page.element.textContent).toContain('<Sprite> got blend="ad"');
  expect(logged).toHaveBeenCalledOnce();
});

test.runIf(Activity)('a hidden Activity stops the frames and keeps the state', async () => {
  let calls = 0;
  const created = vi.fn();
  function Ticking() {
    useState(created);
    useFrame(() => calls++);
    return <Full />;
  }
  const ref = createRef();
  const page = mountPage();
  const app = (mode) => (
    <Activity mode={mode}>
      <Small ref={ref}>
        <Ticking />
      </Small>
    </Activity>
  );
  page.render(app('visible'));
  page.render(app('hidden'));
  await frames(2);
  calls = 0;
  await frames(3);
  expect(calls).toBe(0);
  page.render(app('visible'));
  await frames(3);
  expect(calls).toBeGreaterThan(0);
  expect(created).toHaveBeenCalledOnce();
  expect(centreOf(ref)).toEqual([255, 255, 255, 255]);
});

test('a transition in the scene commits, and so does the state that it sets outside', async () => {
  const Transition = ViewTransition ?? Fragment;
  function Inner({ onDone }) {
    const [color, setColor] = useState('red');
    useEffect(() => startTransition(() => (setColor('blue'), onDone('done'))), [onDone]);
    return (
      <Transition>
        <Full color={color} />
      </Transition>
    );
  }
  const ref = createRef();
  function App() {
    const [text, setText] = useState('');
    return (
      <>
        {text}
        <Small ref={ref}>
          <Inner onDone={setText} />
        </Small>
      </>
    );
  }
  const page = mountPage();
  page.render(<App />);
  await vi.waitFor(() => expect([page.element.textContent, centreOf(ref)]).toEqual(['done', [0, 0, 255, 255]]));
});

test('unmounting runs the clean-ups, which may set state outside', () => {
  const logged = quietErrors();
  const Inner = ({ onGone }) => useEffect(() => () => onGone('gone'), [onGone]);
  function App({ shown }) {
    const [text, setText] = useState('');
    return (
      <>
        {text}
        {shown && (
          <Small>
            <Inner onGone={setText} />
          </Small>
        )}
      </>
    );
  }
  const page = mountPage();
  page.render(<App shown />);
  page.render(<App />);
  expect(page.element.textContent).toBe('gone');
  expect(logged).not.toHaveBeenCalled();
});

test('what the server rendered hydrates without a warning', async () => {
  const logged = quietErrors();
  const ref = createRef();
  const app = (
    <Small ref={ref}>
      <Full color="red" />
    </Small>
  );
  const element = document.createElement('div');
  element.innerHTML = renderToString(app);
  const onRecoverableError = vi.fn();
  const root = hydrateRoot(element, app, { onRecoverableError });
  await vi.waitFor(() => expect(centreOf(ref)).toEqual([255, 0, 0, 255]));
  flushSync(() => root.unmount());
  expect([...logged.mock.calls, ...onRecoverableError.mock.calls]).toEqual([]);
});

test('a canvas that has been shown keeps its background when it has nothing to draw', async () => {
  const root = { current: null };
  mountPage().render(<Canvas ref={root} width={8} height={8} background="red" />);
  await frames(3);
  expect(pixelsOf(root.current).at(4, 4)).toEqual([255, 0, 0, 255]);
});
