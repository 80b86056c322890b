import fc from 'fast-check';
import { Camera, createTexture, Group, Layer, Path, Rect, Sprite, Text, Translucent } from 'multiplane';
import { Flex } from 'multiplane/layout';
import { createRef, Fragment } from 'react';
import { expect, test } from 'vitest';
import { quarterTurns, TABLE_IDS } from '../../src/frame/tables.js';
import { Boundary, quietErrors } from '../support/boundary.jsx';
import { headless } from '../support/headless.js';
import { stagedRoot } from '../support/stage.js';
import { frameOf } from '../support/work.js';

test.each([
  [
    <Sprite blend="ad" />,
    '<Sprite> got blend="ad". Allowed values: "normal", "add", "subtract", "multiply", "screen", "erase", "overlay",',
  ],
  [<Sprite alpha={0.5} />, /<Sprite> got alpha=\{0.5\}\..*use opacity=\{0.5\}/],
  [<Group x="5" />, '<Group> got x="5". Expected a number.'],
  [<Sprite color="rde" />, '<Sprite> got color="rde". Expected a CSS colour'],
  [<Sprite anchor={[1]} />, '<Sprite> got anchor={[1]}. Expected a number or [x, y].'],
  [<Sprite src={{ url: 'a' }} />, '<Sprite> got src={{ url: "a" }}. Expected a URL, or a texture'],
  [<Sprite tint="red" />, /^<Sprite> got tint="red"\. It has no such prop\. Did you mean color\?$/],
  [
    <Translucent priority="enemies" />,
    '<Translucent> got priority="enemies". Allowed values: "background", "before-enemy",',
  ],
  [<Layer />, '<Layer> got priority={undefined}. A layer needs one'],
  [<div />, '<div> is not a scene element.'],
  [<Group>score</Group>, 'The text "score" is loose in a scene. Put it in a <Text>.'],
])('a bad element throws in JSX terms, and the root lives on: %#', (element, message) => {
  const root = stagedRoot(null);
  expect(() => root.render(element)).toThrow(message);
  root.render(<Sprite name="fine" />);
  expect(root.names()).toBe('fine');
});

test.each([
  [Sprite, 'blendMode', 'blend'],
  [Sprite, 'zIndex', 'priority'],
  [Sprite, 'texture', 'src'],
  [Sprite, 'position', 'x and y'],
  [Sprite, 'widht', 'width'],
  [Sprite, 'onclick', 'onClick'],
  [Sprite, 'onMouseEnter', 'onPointerEnter'],
  [Group, 'opactiy', 'opacity'],
  [Rect, 'borderRadius', 'cornerRadius'],
  [Rect, 'shadowBlur', 'shadow'],
  [Rect, 'stroke-width', 'strokeWidth'],
  [Path, 'data', 'd'],
  [Text, 'fill', 'color'],
  [Text, 'fontFamily', 'font'],
  [Flex, 'paddingTop', 'padding'],
  [Flex, 'flex', 'flexGrow and flexBasis'],
  [Group, 'tint', 'color'],
  [Camera, 'tint', undefined],
  [Sprite, 'w', undefined],
  [Sprite, 'hitPoints', undefined],
])('an unknown prop of %s, %s, gets the nearest that it has: %s', (Element, name, meant) => {
  expect(() => headless(null).rerender(<Element {...{ [name]: 1 }} />)).toThrow(
    new Error(`<${Element}> got ${name}={1}. It has no such prop.${meant ? ` Did you mean ${meant}?` : ''}`),
  );
});

test('a bad update goes to the nearest boundary, and a bad ref write throws to the writer', () => {
  quietErrors();
  const ref = createRef();
  const scene = (flash) => (
    <>
      <Sprite name="other" ref={ref} />
      <Boundary fallback={() => <Sprite name="caught" />}>
        <Sprite flash={flash} />
      </Boundary>
    </>
  );
  const root = stagedRoot(scene(1));
  root.render(scene(true));
  expect(() => (ref.current.rotation = true)).toThrow('<Sprite> got rotation={true}. Expected a number.');
  expect(root.names()).toBe('other caught');
});

test.each([
  [{ fit: 'stretch' }, 'got fit: "stretch". Allowed values: "contain", "cover", "fill".'],
  [{ pixelRatio: 0 }, 'got pixelRatio: 0. Expected a finite number above 0.'],
  [{ priorities: ['a', 'a'] }, 'got priorities[1]: "a". That name is already in the list.'],
  [
    { priorities: [{ name: 'a', blendOrder: ['add'] }] },
    'priority "a" got blendOrder: ["add"]. Expected "none", or a list',
  ],
])('a bad option is refused: %o', (options, message) => {
  expect(() => stagedRoot(null).configure(options)).toThrow(message);
});

test.each([
  ['ship.png', 'To load a URL, use loadTexture()'],
  [{ width: 2, height: 2, data: new Uint8Array(4) }, 'Expected data to be 2 x 2 x 4 = 16 bytes.'],
  [{ width: 2, height: 2 }, 'Expected an image, a canvas'],
])('createTexture refuses %o', (source, message) => {
  expect(() => createTexture(source)).toThrow(message);
});

test('a prop that is removed or undefined is as on a fresh mount', () => {
  const scene = (camera, sprite) => (
    <Camera {...camera}>
      <Sprite {...sprite} />
    </Camera>
  );
  const fresh = stagedRoot(scene()).drawList();
  const all = {
    x: 1,
    y: 2,
    rotation: 1,
    scale: 3,
    width: 4,
    anchor: 0,
    opacity: 0.5,
    blend: 'add',
    priority: 'shot',
    name: 'a',
  };
  for (const after of [{}, Object.fromEntries(Object.keys(all).map((name) => [name, undefined])), { flash: 0 }]) {
    const root = stagedRoot(scene({ x: 0, zoom: 2 }, all));
    expect(root.drawList()).not.toEqual(fresh);
    root.render(scene({ x: undefined }, after));
    expect(root.drawList()).toEqual(fresh);
  }
});

test('a ref write lasts until that prop next changes, even if the prop is an inline array', () => {
  const ref = createRef();
  const scene = (x, y) => <Sprite ref={ref} x={x} y={y} anchor={[0, 0]} />;
  const root = stagedRoot(scene(1, 1));
  ref.current.x += 10;
  ref.current.anchor = 1;
  root.render(scene(1, 2));
  expect(root.drawList()[0].bounds).toEqual({ x: -21, y: -30, width: 32, height: 32 });
  root.render(scene(3, 2));
  expect(ref.current.x).toBe(3);
});

test('whatever React and a ref do in turn, each prop holds what was last changed', () => {
  quietErrors('warn');
  const DEFAULTS = { x: 0, y: 0, rotation: 0, flash: 0, scale: 1 };
  const value = fc.constantFrom(undefined, 1, 2.5, NaN);
  const look = fc.constantFrom(undefined, 0.5);
  const props = fc.record({ x: value, y: value, rotation: value, flash: look, scale: look }, { requiredKeys: [] });
  const step = fc.record({ after: props, written: fc.subarray(Object.keys(DEFAULTS)) });
  const src = createTexture({ width: 1, height: 1, data: new Uint8Array(4) });
  fc.assert(
    fc.property(props, fc.array(step), (first, steps) => {
      const parent = createRef();
      const scene = (given) => (
        <Group ref={parent}>
          <Sprite src={src} x={7} flash={0.5} />
          <Sprite src={src} {...given} />
        </Group>
      );
      const root = stagedRoot(scene(first));
      const node = parent.current.lastChild;
      const expected = { ...DEFAULTS };
      let before = {};
      // What a GPU would hold.
      const poses = new Float32Array(16);
      for (const { after, written } of [{ after: first, written: [] }, ...steps]) {
        root.render(scene(after));
        for (const name in DEFAULTS) {
          if (!Object.is(after[name], before[name])) expected[name] = after[name] ?? DEFAULTS[name];
          expect(node[name]).toBe(expected[name]);
        }
        for (const { table, data, ranges } of frameOf(root, root.stage).uploads)
          for (let i = 0; table === TABLE_IDS.poses && i < ranges.length; i += 2)
            if (ranges[i] === 0) poses.set(data.subarray(0, poses.length));
        const pose = [expected.x, expected.y, quarterTurns(expected.rotation)];
        const at = root.stage.builder.instances.findIn(node.handle, root.stage.scene.canvas)?.primitive.pose * 4;
        const held = root.drawList().length === 2 ? poses.slice(at, at + 3) : 'hidden';
        expect(held).toEqual(pose.some(Number.isNaN) ? 'hidden' : Float32Array.from(pose));
        for (const name of written) node[name] = expected[name] = 0.75;
        before = after;
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('an angle is kept within half a turn, where a float holds it well', () => {
  const quarters = [0, 1, 3, -1, -3, 5.5, -5.5, 4e6 + 1.25];
  expect(quarters.map((turned) => Math.fround(quarterTurns((turned * Math.PI) / 2)))).toEqual([
    0, 1, -1, -1, 1, 1.5, -1.5, 1.25,
  ]);
});

test('a number that is not finite hides its item, with one warning', () => {
  const warned = quietErrors('warn');
  const ref = createRef();
  const root = stagedRoot(
    <>
      <Sprite name="a" ref={ref} width={NaN}>
        <Sprite name="child" />
      </Sprite>
      <Sprite name="b" />
    </>,
  );
  expect(root.names()).toBe('child b');
  ref.current.width = 5;
  expect(root.names()).toBe('a child b');
  for (const x of [Infinity, 0, NaN]) {
    ref.current.x = x;
    expect(root.names()).toBe(x === 0 ? 'a child b' : 'b');
  }
  expect(warned.mock.calls.map(([text]) => text.match(/got \w+/)[0])).toEqual(['got width', 'got x']);
});

test('nodes know their parent, their bounds and their space', () => {
  const [camera, group, sprite] = [createRef(), createRef(), createRef()];
  const wide = createTexture({ width: 4, height: 2, data: new Uint8Array(32) });
  stagedRoot(
    <Camera ref={camera} offsetX={1}>
      <Group ref={group} x={10} y={20} rotation={Math.PI / 2} scale={2}>
        <Fragment ref={createRef()}>
          <Sprite ref={sprite} src={wide} x={5} height={4} />
        </Fragment>
      </Group>
    </Camera>,
  );
  expect([sprite.current.parent, camera.current.parent, camera.current.x]).toEqual([group.current, null, 50]);
  expect(sprite.current.toCanvas(1, 0)).toEqual({ x: 11, y: 32 });
  expect(sprite.current.toLocal(9, 32)).toEqual({ x: 1, y: 1 });
  expect(group.current.getBounds()).toEqual({ x: 7, y: 22, width: 8, height: 16 });
});

test('quads past what the GPU can hold are refused, and the rest are drawn', () => {
  const root = stagedRoot(null);
  root.stage.platform.textureLimit = 1;
  root.advance(0);
  const sprites = (length) => Array.from({ length }, (_, i) => <Sprite key={i} />);
  root.render(sprites(300));
  expect(() => root.advance(0)).toThrow('<Sprite> is past the 256 quads that this GPU can hold. Use a <Swarm>.');
  expect(root.stats().items).toBe(256);
});
