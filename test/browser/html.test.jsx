import { Camera, Canvas, Group, Html, Sprite, Translucent } from 'multiplane';
import { createContext, createRef, use, useState } from 'react';
import { expect, onTestFinished, test, vi } from 'vitest';
import { mountPage } from '../support/page.js';
import { freshRoot } from '../support/pixels.js';

function render(element) {
  const page = mountPage();
  page.render(element);
  return { container: page.element, rerender: page.render };
}

const Label = () => <div data-label style={{ width: 20, height: 10 }} />;
const label = () => document.querySelector('[data-label]');

/** The label's box, from the top left of the canvas's frame. */
function boxIn(container) {
  const [outer, inner] = [container, label()].map((element) => element.getBoundingClientRect());
  return [inner.left - outer.left, inner.top - outer.top, inner.width, inner.height].map(Math.round);
}

test('it follows props, refs and cameras in the same frame', () => {
  const [root, html, camera] = [createRef(), createRef(), createRef()];
  const app = (x) => (
    <Canvas ref={root} width={200} height={100} frameloop="manual">
      <Camera ref={camera} x={0} y={0} zoom={2}>
        <Html ref={html} x={x}>
          <Label />
        </Html>
      </Camera>
    </Canvas>
  );
  const { container, rerender } = render(app(10));
  // Its middle is at the canvas's, plus 10 x 2.
  expect(boxIn(container)).toEqual([110, 45, 20, 10]);
  rerender(app(20));
  expect(boxIn(container)).toEqual([130, 45, 20, 10]);
  Object.assign(html.current, { y: 5, anchor: 0 });
  camera.current.x = 30;
  root.current.advance(0);
  expect(boxIn(container)).toEqual([80, 60, 20, 10]);
});

test.each([
  [false, [140, 40, 20, 10]],
  // Three times by the group and twice by the fit, and a quarter turn about its top left.
  [true, [80, 40, 60, 120]],
])('under fit, with transform=%s', (transform, box) => {
  const { container } = render(
    <div style={{ width: 300, height: 200 }}>
      <Canvas width={100} height={100} fit="contain">
        <Group x={45} y={20} scale={3} rotation={Math.PI / 2}>
          <Html anchor={0} transform={transform}>
            <Label />
          </Html>
        </Group>
      </Canvas>
    </div>,
  );
  expect(boxIn(container)).toEqual(box);
});

test('it inherits opacity and visibility, keeps its state while hidden, and leaves with its node', () => {
  const app = (visible, mounted = true) => (
    <Canvas width={50} height={50}>
      <Translucent opacity={0.5} visible={visible}>
        {mounted && (
          <Html opacity={0.5}>
            <Label />
          </Html>
        )}
      </Translucent>
    </Canvas>
  );
  const { rerender } = render(app(true));
  const element = label();
  expect(getComputedStyle(element.parentElement).opacity).toBe('0.25');
  rerender(app(false));
  expect(element.offsetWidth).toBe(0);
  rerender(app(true));
  expect([label() === element, element.offsetWidth]).toEqual([true, 20]);
  rerender(app(true, false));
  expect(label()).toBe(null);
});

test('it gets the context outside the canvas and inside, and its text stays text', () => {
  const [Outer, Inner] = [createContext(), createContext()];
  const Both = () => `${use(Outer)} ${use(Inner)}`;
  const { container } = render(
    <Outer value="<b>outer</b>">
      <Canvas width={50} height={50}>
        <Inner value="<img src=x>">
          <Html>
            <Both />
          </Html>
        </Inner>
      </Canvas>
    </Outer>,
  );
  expect([container.textContent, container.querySelector('b, img')]).toEqual(['<b>outer</b> <img src=x>', null]);
});

test('an input whose value is state in the scene keeps its caret', () => {
  function Field() {
    const [text, setText] = useState('ac');
    return (
      <Html x={100} y={25}>
        <input value={text} onChange={({ target }) => setText(target.value)} />
      </Html>
    );
  }
  const { container } = render(
    <Canvas width={200} height={50}>
      <Field />
    </Canvas>,
  );
  const input = container.querySelector('input');
  input.focus();
  input.setSelectionRange(1, 1);
  document.execCommand('insertText', false, 'b');
  expect([input.value, input.selectionStart]).toEqual(['abc', 2]);
});

test('its own handlers get the events of its contents, and the scene under it gets none', () => {
  const [onClick, onBehind] = [vi.fn(), vi.fn()];
  render(
    <Canvas width={50} height={50}>
      <Sprite width={100} onClick={onBehind} />
      <Html name="tip" x={25} y={25} onClick={({ target }) => onClick(target.name)}>
        <Label />
      </Html>
    </Canvas>,
  );
  label().click();
  expect([onClick.mock.calls, onBehind.mock.calls]).toEqual([[['tip']], []]);
});

test('a root with no <Canvas> shows it too, once it is ready', async () => {
  const frame = document.body.appendChild(document.createElement('div'));
  onTestFinished(() => frame.remove());
  const canvas = frame.appendChild(document.createElement('canvas'));
  const root = freshRoot({ width: 100, height: 100 }, canvas);
  root.render(
    <Html x={50} y={30}>
      <Label />
    </Html>,
  );
  await root.ready();
  expect(boxIn(canvas)).toEqual([40, 25, 20, 10]);
  root.unmount();
  expect(frame.children.length).toBe(1);
});
