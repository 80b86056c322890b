import { box, Clock, Group, Light, loadModel, Model, plane, sphere, Sprite, Translucent } from 'multiplane';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { clip, data, four, modelUrl, single, square, tinted } from '../support/gltf.js';
import { expectPixel, pixelsOf, renderPixels, sharedRoot, span } from '../support/pixels.js';

const load = (description) => loadModel(modelUrl(description));
const at = (src, props) => <Model src={src} x={8} y={8} lit={false} {...props} />;
const xs = (...values) => values.map((x) => [x, 0, 0]);
const UNLIT = { KHR_materials_unlit: {} };
// prettier-ignore
const UVS = data([[0, 0], [0, 1], [1, 0], [1, 1]]);

/** 2 x 2: orange and blue, over grey and clear. */
function picture() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 2, height: 2 });
  const texels = [200, 100, 50, 255, 20, 40, 220, 255, 128, 128, 128, 255, 0, 0, 0, 0];
  canvas.getContext('2d').putImageData(new ImageData(Uint8ClampedArray.from(texels), 2), 0, 0);
  return canvas.toDataURL();
}

const textured = (material, extensionsUsed = []) =>
  load(
    single([square({ half: 8, TEXCOORD_0: UVS }, { material: 0 })], {
      extensionsUsed: ['KHR_materials_unlit', ...extensionsUsed],
      images: [{ uri: picture() }],
      samplers: [{ magFilter: 9728, minFilter: 9728 }],
      textures: [{ source: 0, sampler: 0 }],
      materials: [material],
    }),
  );

describe('materials', () => {
  const pbrMetallicRoughness = { baseColorTexture: { index: 0 } };

  test('an unlit texture stands upright and keeps its colours, whatever the light', async () => {
    const pixels = renderPixels(
      at(await textured({ pbrMetallicRoughness, extensions: UNLIT }), { lit: true, children: <Light intensity={0} /> }),
    );
    expectPixel(pixels.at(4, 4), [200, 100, 50]);
    expectPixel(pixels.at(12, 4), [20, 40, 220]);
    expectPixel(pixels.at(4, 12), [128, 128, 128]);
  });

  // Head on, GGX gives back 1 / (4 x 0.7⁴) = 1.04 of the light, and facets pass on 1.44 times that among themselves. So white
  // metal that faces a light of 0.25 gives 0.375, which is 165.
  test.each([1, 2])('smooth metal has a highlight, under %d directional lights', async (count) => {
    const src = await textured({ pbrMetallicRoughness: { metallicFactor: 1, roughnessFactor: 0.7 } });
    const children = Array.from({ length: count }, (_, i) => <Light key={i} intensity={0.25 / count} />);
    expectPixel(renderPixels(at(src, { lit: true, children })).at(8, 8), [165, 165, 165]);
  });

  test('a texture transform moves it, and the sampler repeats it', async () => {
    const baseColorTexture = { index: 0, extensions: { KHR_texture_transform: { offset: [0.5, 0] } } };
    const pixels = renderPixels(
      at(await textured({ pbrMetallicRoughness: { baseColorTexture } }, ['KHR_texture_transform'])),
    );
    expectPixel(pixels.at(4, 4), [20, 40, 220]);
    expectPixel(pixels.at(12, 4), [200, 100, 50]);
  });

  test.each([
    ['OPAQUE', [0, 0, 0]],
    ['MASK', [0, 128, 0]],
    ['BLEND', [0, 128, 0]],
  ])('a clear texel under %s', async (alphaMode, wanted) => {
    expectPixel(
      renderPixels(at(await textured({ pbrMetallicRoughness, alphaMode })), { background: 'green' }).at(12, 12),
      wanted,
    );
  });

  test('an emissive texture shines in the dark', async () => {
    const src = await textured({ emissiveTexture: { index: 0 }, emissiveFactor: [1, 1, 0] });
    expectPixel(renderPixels(at(src, { lit: true, children: <Light intensity={0} /> })).at(4, 4), [200, 100, 0]);
  });

  test('factors and vertex colours are amounts of light', async () => {
    const COLOR_0 = four([255, 255, 0, 255], Uint8Array, { normalized: true });
    const src = await load(single([square({ COLOR_0 }, { material: 0 })], { materials: [tinted([0.5, 0.25, 1, 1])] }));
    expectPixel(renderPixels(at(src)).at(8, 8), [188, 137, 0]);
  });

  test('only a double-sided one has a back', async () => {
    const both = await load(single([square({}, { material: 0 })], { materials: [{ doubleSided: true }] }));
    expect(span(renderPixels(at(both, { rotationY: Math.PI })), 8)).toEqual([6, 10]);
    expect(span(renderPixels(at(await load(single([square()])), { rotationY: Math.PI })), 8)).toEqual([]);
  });

  test('a model is an item in each pass that they need', async () => {
    const materials = [tinted([0, 0, 1, 0.5], { alphaMode: 'BLEND' }), tinted([1, 0, 0, 1])];
    const root = sharedRoot();
    const src = await load(single([square({ z: 1 }, { material: 0 }), square({}, { material: 1 })], { materials }));
    root.render(at(src));
    expect(root.drawList().map(({ kind, pass }) => `${kind} ${pass}`)).toEqual(['model solid', 'model alpha']);
    expectPixel(pixelsOf(root).at(8, 8), [128, 0, 128]);
    root.render(at(src, { opacity: 0.5 }));
    expect(root.drawList().map(({ pass }) => pass)).toEqual(['alpha']);
  });
});

test('a mirrored node, or a mirrored element, shows its outer faces lit properly', async () => {
  // The normal leans 60 degrees to the right, so in the mirror it faces a light from the left.
  const NORMAL = four([Math.sqrt(0.75), 0, 0.5]);
  const meshes = [{ primitives: [square({ x: 4, NORMAL })] }];
  const mirrored = at(await load({ meshes, nodes: [{ mesh: 0, scale: [-1, 1, 1] }] }), { lit: true });
  const flipped = at(await load({ meshes, nodes: [{ mesh: 0 }] }), { lit: true, scaleX: -1 });
  for (const model of [mirrored, flipped]) {
    const pixels = renderPixels(
      <>
        <Light direction={[Math.sqrt(3), 0, -1]} intensity={0.5} />
        {model}
      </>,
    );
    expect(span(pixels, 8)).toEqual([2, 6]);
    expectPixel(pixels.at(4, 8), [188, 188, 188]);
  }
});

test('sparse and quantised positions are read', async () => {
  const rows = [[-2, 2, 0], [-2, -2, 0], [2, 2, 0], [2, -2, 0]]; // prettier-ignore
  const POSITION = data(rows, Int16Array, { sparse: { 2: [5, 2, 0], 3: [5, -2, 0] } });
  const src = await load(single([square({ POSITION })], { extensionsRequired: ['KHR_mesh_quantization'] }));
  expect(span(renderPixels(at(src)), 8)).toEqual([6, 13]);
});

test("a file's own light replaces the default", async () => {
  const src = await load({
    extensionsUsed: ['KHR_lights_punctual'],
    extensions: {
      KHR_lights_punctual: { lights: [{ type: 'directional', color: [1, 0, 0], intensity: Math.PI / 2 }] },
    },
    meshes: [{ primitives: [square()] }],
    nodes: [{ mesh: 0 }, { extensions: { KHR_lights_punctual: { light: 0 } } }],
  });
  expectPixel(renderPixels(at(src, { lit: true })).at(8, 8), [188, 0, 0]);
});

test('size scales the longest side and keeps the origin', async () => {
  expect(span(renderPixels(at(await load(single([square({ half: 50, x: 50 })])), { size: 6 })), 8)).toEqual([8, 14]);
});

describe('clips', () => {
  const moving = (...animations) => ({ ...single([square()], { animations }), nodes: [{ mesh: 0, name: 'Part' }] });
  const slide = (name, from, to, how) => clip(name, 0, 'translation', [0, 2], xs(from, to), how);

  test.each([
    ['STEP', slide('', 1, 5, 'STEP'), 1],
    ['LINEAR', slide('', 1, 5), 3],
    // Halfway, a Hermite curve is the mean plus duration (out - in) / 8: 1 + 2 (12 - -4) / 8.
    ['CUBICSPLINE', clip('', 0, 'translation', [0, 2], xs(99, 0, 12, -4, 2, 99), 'CUBICSPLINE'), 5],
  ])('%s keys, in a clip that goes by its index', async (_, animation, x) => {
    const src = await load(moving(animation));
    expect(span(renderPixels(at(src, { animation: '0', time: 1 })), 8)).toEqual([6 + x, 10 + x]);
  });

  test('morph targets add up by their weights', async () => {
    const targets = [{ POSITION: data(xs(0, 0, 4, 4)) }, { POSITION: data(xs(-8, -8, 0, 0)) }];
    const animations = [clip('Grow', 0, 'weights', [0, 1], [0, 0, 1, 0.5])];
    const src = await load({
      nodes: [{ mesh: 0 }],
      meshes: [{ primitives: [square({}, { targets })], weights: [0.25, 0] }],
      animations,
    });
    expect(span(renderPixels(at(src)), 8)).toEqual([6, 11]);
    expect(span(renderPixels(at(src, { animation: 'Grow', time: 0.5 })), 8)).toEqual([4, 12]);
  });

  test('one fades into the next', async () => {
    const src = await load(moving(slide('Left', -4, -4), slide('Right', 4, 4)));
    const root = sharedRoot();
    root.render(at(src, { animation: 'Left', crossFade: 1 }));
    root.advance(0);
    root.render(at(src, { animation: 'Right', crossFade: 1 }));
    for (const x of [-2, 0, 2, 4, 4]) {
      root.advance(0.25);
      expect(span(pixelsOf(root), 8)).toEqual([6 + x, 10 + x]);
    }
  });

  test('a file mounted many times is fetched once, and each copy keeps its own time', async () => {
    const fetched = vi.spyOn(globalThis, 'fetch');
    onTestFinished(() => fetched.mockRestore());
    const url = modelUrl(moving(slide('Go', 0, 4)));
    const onComplete = vi.fn();
    const root = sharedRoot();
    root.render(
      <>
        {at(url, { y: 2, animation: 'Go' })}
        <Clock speed={0.5}>{at(url, { animation: 'Go' })}</Clock>
        {at(url, { y: 14, animation: 'Go', speed: 3, loop: false, onComplete })}
      </>,
    );
    await root.ready();
    root.advance(1);
    expect([2, 8, 14].map((y) => span(pixelsOf(root), y)[0])).toEqual([8, 7, 10]);
    root.advance(1);
    expect(onComplete).toHaveBeenCalledOnce();
    expect(fetched).toHaveBeenCalledOnce();
  });

  test('a child with attachTo follows its part, and so do its own children', async () => {
    const src = await load(moving(slide('Go', 0, 2)));
    const children = (
      <Group attachTo="Part">
        <Sprite y={6} width={2} />
      </Group>
    );
    const root = sharedRoot();
    root.render(at(src, { size: 8, animation: 'Go', children }));
    expect(span(pixelsOf(root), 14)).toEqual([7, 9]);
    root.advance(1);
    // The part has gone 1 unit, and `size` makes a unit 2 pixels. The sprite's own size stays in pixels.
    expect(span(pixelsOf(root), 14)).toEqual([9, 11]);
  });

  test('a wrong name lists the right ones', async () => {
    const src = await load(moving(slide('Go', 0, 2)));
    expect(() => renderPixels(at(src, { animation: 'Run' }))).toThrow(
      '<Model> got animation="Run". Allowed values: "Go".',
    );
    expect(() => renderPixels(at(src, { children: <Sprite attachTo="Hand" /> }))).toThrow(
      '<Sprite> got attachTo="Hand". Allowed values: "Part".',
    );
  });
});

test.each([false, true])(
  'a translucent skinned model that a wall cuts keeps the law, antialias %s',
  async (antialias) => {
    // A red body at z = 0, and a green arm that is carried from behind it to z = 4, half by each of two joints.
    const skinned = (weights) => ({ JOINTS_0: four([0, 1, 0, 0], Uint8Array), WEIGHTS_0: four(weights) });
    const primitives = [
      square({ half: 3, z: -4, ...skinned([0.5, 0.5, 0, 0]) }, { material: 1 }),
      square({ half: 7, ...skinned([1, 0, 0, 0]) }, { material: 0 }),
    ];
    const src = await load({
      meshes: [{ primitives }],
      materials: [tinted([1, 0, 0, 1]), tinted([0, 1, 0, 1])],
      nodes: [{ mesh: 0, skin: 0 }, {}, {}],
      skins: [{ joints: [1, 2] }],
      animations: [clip('Reach', 2, 'translation', [0, 1], [[0, 0, 0], [0, 0, 16]])], // prettier-ignore
    });
    const pixels = renderPixels(
      <>
        <Translucent opacity={0.6}>{at(src, { animation: 'Reach', time: 1 })}</Translucent>
        <Sprite alpha={false} color="blue" anchor={0} x={8} z={2} />
      </>,
      { background: '#646464', antialias },
    );
    // 0.4 without + 0.6 with. The body does not show through the arm, and the wall hides the body alone.
    expectPixel(pixels.at(2, 8), [193, 40, 40], 2);
    expectPixel(pixels.at(6, 8), [40, 193, 40], 2);
    expectPixel(pixels.at(9, 8), [0, 153, 102], 2);
    expectPixel(pixels.at(13, 8), [0, 0, 255], 2);
  },
);

test('5,000 solid copies of two models take a draw for each material, and none off screen', async () => {
  const materials = [tinted([1, 0, 0, 1]), tinted([0, 1, 0, 1])];
  const src = await load(single([square({}, { material: 0 }), square({ x: 2 }, { material: 1 })], { materials }));
  const copies = Array.from({ length: 5000 }, (_, i) => (
    <Model key={i} {...(i % 2 ? { src } : { geometry: box(1 + (i % 5)) })} x={i % 16} y={i % 13} z={i % 7} />
  ));
  const root = sharedRoot();
  root.render(<Group>{copies}</Group>);
  expect(root.stats()).toMatchObject({ items: 5000, drawCalls: 3 });
  root.render(<Group x={100}>{copies}</Group>);
  expect(root.stats()).toMatchObject({ items: 5000, drawCalls: 0 });
});

describe.each([0, 3, 7, 60])('among %d other models, the later of two faces in one plane wins', (count) => {
  const others = Array.from({ length: count }, (_, i) => (
    <Model key={i} geometry={[plane(1), sphere(1), box(1)][i % 3]} x={i % 3} y={15} />
  ));
  const at = { x: 8, y: 6, lit: false };
  const cube = (color, more) => <Model {...at} geometry={box(8)} color={color} {...more} />;
  const decal = (color, more) => <Model {...at} geometry={plane(6)} z={4} color={color} {...more} />;

  test.each([
    ['a plane on a box', [cube('red'), decal('lime')]],
    ['a box over a plane', [decal('red'), cube('lime')]],
    ['a box over a plane on a box', [cube('blue'), decal('red'), cube('lime')]],
    ['a box over a mirrored one', [cube('red', { scaleX: -1 }), cube('lime')]],
  ])('%s', (_, models) => {
    const scene = (
      <Group sort="tree">
        {others}
        {models.map((model, key) => ({ ...model, key }))}
      </Group>
    );
    expectPixel(renderPixels(scene).at(8, 6), [0, 255, 0]);
  });
});

test('the later of two copies wins where their different materials lie in one plane', async () => {
  const materials = [tinted([1, 0, 0, 1]), tinted([0, 1, 0, 1])];
  const src = await load(single([square({}, { material: 0 }), square({ x: 4 }, { material: 1 })], { materials }));
  const copies = [4, 8].map((x) => <Model key={x} src={src} x={x} y={8} lit={false} />);
  expectPixel(renderPixels(copies).at(8, 8), [255, 0, 0]);
});
