// Accessible twins in a large world: their order after any edit, and what an edit costs the page.
import fc from 'fast-check';
import { Camera, Canvas, Group, Html, Rect } from 'multiplane';
import { createRef } from 'react';
import { expect, test, vi } from 'vitest';
import { mountPage } from '../support/page.js';
import { freshRoot } from '../support/pixels.js';

const range = (count) => [...Array(count).keys()];

/** Each twin or piece of contents in the order of the page, with the name of the twin that it is in. */
const listOf = (element) =>
  [...element.querySelectorAll('[data-name]')]
    .filter((each) => getComputedStyle(each).visibility !== 'hidden' && each.getClientRects().length > 0)
    .map((each) => `${each.parentElement.closest('[data-name]')?.dataset.name}>${each.dataset.name}`);

/** The same by the rules. Contents are never in a button. */
const expectedOf = (nodes, outer, roomy) =>
  nodes
    .filter(({ visible }) => visible)
    .flatMap(({ name, role, isHtml, children }) => {
      if (isHtml) return [`${roomy}>${name}`];
      if (!role) return expectedOf(children, outer, roomy);
      return [`${outer}>${name}`, ...expectedOf(children, name, role === 'button' ? roomy : name)];
    });

const elementOf = ({ name, role, visible, isHtml, children }) =>
  isHtml ? (
    <Html key={name} visible={visible}>
      <b data-name={name}>b</b>
    </Html>
  ) : (
    <Group key={name} role={role} data-name={name} visible={visible}>
      {children.map(elementOf)}
    </Group>
  );

test('twins and contents keep to the order of the tree through any edits', async () => {
  const aRole = fc.constantFrom(undefined, 'group', 'group', 'button');
  const anEdit = fc.record({
    kind: fc.constantFrom('insert', 'insert', 'crowd', 'html', 'remove', 'move', 'move', 'hide', 'label'),
    path: fc.array(fc.nat(500), { minLength: 1, maxLength: 3 }),
    role: aRole,
  });
  const steps = fc.array(fc.array(anEdit, { minLength: 1, maxLength: 4 }), { minLength: 12, maxLength: 12 });
  const page = mountPage();
  let count = 0;
  const create = (role, children = [], isHtml = false) => ({
    name: `n${count++}`,
    role,
    visible: true,
    isHtml,
    children,
  });

  function edit(list, { kind, path, role }) {
    for (const at of path.slice(1))
      if (list.length > 0 && !list[at % list.length].isHtml) list = list[at % list.length].children;
    const at = path[0] % (list.length + 1);
    const node = list[at];
    if (kind === 'insert') list.splice(at, 0, create(role, [create('group'), create(role)]));
    if (kind === 'crowd') list.splice(at, 0, ...range(140).map(() => create('group')));
    if (kind === 'html') list.splice(at, 0, create(undefined, [], true));
    if (kind === 'remove') list.splice(at, path[0] % 2 ? 1 : 100);
    if (kind === 'move' && node) list.splice((path[0] * 7) % list.length, 0, ...list.splice(at, 1));
    if (kind === 'hide' && node) node.visible = !node.visible;
    if (kind === 'label' && node) node.role = node.role ? undefined : role;
  }

  const property = fc.asyncProperty(steps, async (all) => {
    const top = range(6).map((i) =>
      create(
        i % 2 ? 'group' : undefined,
        range(30).map(() => create('button')),
      ),
    );
    for (const step of [[], ...all]) {
      for (const each of step) edit(top, each);
      page.render(
        <Canvas width={50} height={50}>
          {top.map(elementOf)}
        </Canvas>,
      );
      await vi.waitFor(() => expect(listOf(page.element)).toEqual(expectedOf(top)), { interval: 5, timeout: 5000 });
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 12, endOnFailure: true });
});

function mountBoard(count) {
  const { element } = mountPage();
  const root = freshRoot({ width: 100, height: 100 }, element.appendChild(document.createElement('canvas')));
  const camera = createRef();
  const render = (keys) =>
    root.render(
      <Group role="application">
        <Camera ref={camera} x={0} y={0}>
          {keys.map((i) => (
            <Rect key={i} x={i * 30} width={20} role="button" aria-label={`${i}`} />
          ))}
        </Camera>
      </Group>,
    );
  render(range(count));
  return { element, root, camera, render };
}

test('a pan, one more twin and a reordering touch as many elements in a board of any size', () => {
  const [few, many] = [1100, 4000].map((count) => {
    const { element, root, camera, render } = mountBoard(count);
    const observer = new MutationObserver(() => {});
    observer.observe(element, { subtree: true, childList: true, attributes: true });
    const touchedBy = (change) => (change(), root.advance(0), observer.takeRecords().length);
    return [
      touchedBy(() => (camera.current.x = 100)),
      touchedBy(() => render([-1, ...range(count)])),
      touchedBy(() => render([...range(count), -1])),
    ];
  });
  expect(many).toEqual(few);
  expect(Math.max(...many)).toBeLessThan(80);
});

test('no element has many children, and a twin is over its node once that comes near', () => {
  const { element, root, camera } = mountBoard(4000);
  const boxOf = (selector) => {
    const [own, canvas] = [selector, 'canvas'].map((each) => element.querySelector(each).getBoundingClientRect());
    return [own.x - canvas.x, own.y - canvas.y, own.width, own.height];
  };
  expect(Math.max(...[...element.querySelectorAll('*')].map((each) => each.childElementCount))).toBeLessThan(200);
  expect(boxOf('[aria-label="3000"]')[0]).toBeLessThan(-1000);
  camera.current.x = 3000 * 30;
  root.advance(0);
  expect(boxOf('[aria-label="3000"]')).toEqual([40, 40, 20, 20]);
  expect(boxOf('[role="application"]')).toEqual([0, 0, 100, 100]);
});

test('only the twins of what is seen lie over the canvas, wherever the camera has been', () => {
  const { element, root, camera, render } = mountBoard(40);
  const canvas = element.querySelector('canvas').getBoundingClientRect();
  const over = () =>
    [...element.querySelectorAll('[aria-label]')]
      .filter(
        (twin) => twin.getBoundingClientRect().right > canvas.left && twin.getBoundingClientRect().left < canvas.right,
      )
      .map(({ ariaLabel }) => Number(ariaLabel));
  for (const x of [600, 300]) {
    camera.current.x = x;
    root.advance(0);
  }
  // This moves the corner of the twin that they are all in.
  render([-10, ...range(40)]);
  root.advance(0);
  expect(over()).toEqual([9, 10, 11]);
  for (const zoom of [0.25, 0.5, 1]) {
    Object.assign(camera.current, { x: 120, zoom });
    root.advance(0);
  }
  expect(over()).toEqual([3, 4, 5]);
});
