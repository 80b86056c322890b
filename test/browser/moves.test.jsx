// A move is only recorded, and the next frame takes it. Whatever happens in between, the picture must be that of a new scene.
import fc from 'fast-check';
import { Camera, Group, Sprite } from 'multiplane';
import { createRef } from 'react';
import { expect, test } from 'vitest';
import { stages } from '../../src/react/roots.js';
import { quietErrors } from '../support/boundary.jsx';
import { difference, freshRoot, pixelsOf, renderPixels } from '../support/pixels.js';

const SIZE = { width: 32, height: 32 };
const COUNT = 20;

/** Item 0 is the camera, and 1 the parent of the rest. A sprite with a child has a transform as well as a quad. */
function scene(items, sort, refs = []) {
  const place = (i) => ({ ref: refs[i], ...items[i].position });
  return (
    <Camera {...place(0)}>
      <Group sort={sort} {...place(1)}>
        {items.map(
          ({ gone, child }, i) =>
            i > 1 &&
            !gone && (
              <Sprite key={i} width={9} color={(i * 0x9e3779) & 0xffffff} {...place(i)}>
                {child && <Sprite x={5} width={3} />}
              </Sprite>
            ),
        )}
      </Group>
    </Camera>
  );
}

const anEdit = fc.record({
  kind: fc.constantFrom('ref', 'ref', 'ref', 'prop', 'gone', 'child', 'ask', 'draw'),
  index: fc.nat(COUNT - 1),
  axis: fc.constantFrom('x', 'y', 'rotation'),
  step: fc.constantFrom(-3, 1.375),
});

test('moves by ref and by prop, among removals, new children and questions, give the pixels of a new scene', () => {
  const root = freshRoot(SIZE);
  const check = (edits, sort) => {
    const items = Array.from({ length: COUNT }, (_, i) => ({
      position: { x: i < 2 ? 16 - i * 16 : (i * 7) % 32, y: i < 2 ? 16 - i * 16 : (i * 13) % 32, rotation: 0 },
    }));
    const refs = items.map(() => createRef());
    root.render(null);
    root.render(scene(items, sort, refs));
    root.advance(0);
    for (const { kind, index, axis, step } of edits) {
      const item = items[index];
      const node = refs[index].current;
      if (kind === 'draw') root.advance(0);
      else if (kind === 'ask') node?.toCanvas(0, 0);
      else if (kind === 'ref' && node) node[axis] = item.position[axis] += step;
      else if (kind !== 'ref') {
        if (kind === 'prop') item.position[axis] += step;
        else item[kind] = !item[kind];
        root.render(scene(items, sort, refs));
      }
    }
    root.advance(0);
    expect(difference(pixelsOf(root), renderPixels(scene(items, sort), SIZE))).toBe(0);
  };
  const edits = fc.array(anEdit, { minLength: 4, maxLength: 40, size: 'max' });
  fc.assert(fc.property(edits, fc.constantFrom(undefined, 'y'), check), { seed: 5, numRuns: 60 });
});

test('a sprite is drawn where it went, though a neighbour that moved too has left', () => {
  const [first, second] = [createRef(), createRef()];
  const root = freshRoot(SIZE);
  const pair = (both) => [both && <Sprite key={0} ref={first} width={4} />, <Sprite key={1} ref={second} width={4} />];
  root.render(pair(true));
  root.advance(0);
  first.current.x = second.current.y = 8;
  root.render(pair(false));
  expect(difference(pixelsOf(root), renderPixels(<Sprite y={8} width={4} />, SIZE))).toBe(0);
});

test.each(['x', 'y', 'rotation'])('%s is drawable up to, but not at, 1e15', (axis) => {
  quietErrors('warn');
  const ref = createRef();
  const root = freshRoot(SIZE);
  root.render(<Sprite ref={ref} />);
  const counts = [1e15 - 0.125, 1e15, 0.125 - 1e15, -1e15].map((value) => {
    ref.current[axis] = value;
    return root.drawList().length;
  });
  expect(counts).toEqual([1, 0, 1, 0]);
});

test.each(['x', 'y'])('a camera whose %s is set asks for a frame, and has a new scene’s pixels', (axis) => {
  const ref = createRef();
  const root = freshRoot(SIZE);
  const view = (props) => (
    <Camera {...props}>
      <Sprite x={16} y={16} width={4} />
    </Camera>
  );
  root.render(view({ ref }));
  for (const value of [9, undefined]) {
    root.advance(0);
    ref.current[axis] = value;
    expect(stages.get(root).scene.changes.backlog).toBeGreaterThan(0);
    expect(difference(pixelsOf(root), renderPixels(view({ [axis]: value }), SIZE))).toBe(0);
  }
});
