import { Light, loadModel, Model, plane } from 'multiplane';
import { describe, expect, test } from 'vitest';
import { drawing, lettersOf, png, serve } from '../support/files.js';
import { data, four, glb, modelUrl, pack, single, square, tinted, urlOf } from '../support/gltf.js';
import { expectPixel, renderPixels, span } from '../support/pixels.js';

// A pixel is 255 (1.055 light^(1/2.4) - 0.055): 0.125 is 99, 0.25 is 137 and 0.5 is 188.

const open = (description) => loadModel(modelUrl(description));
const centreOf = (src, props) => renderPixels(<Model src={src} x={8} y={8} {...props} />).at(8, 8);

test('each instance of a node is moved, turned and scaled within it', async () => {
  const attributes = {
    TRANSLATION: data([0, 4, 8, 12].map((x) => [x, 0, 0])),
    ROTATION: data(
      [0, 1, 0, 0].map((turned) => [0, 0, turned * 127, (1 - turned) * 127]),
      Int8Array,
      { normalized: true },
    ),
    SCALE: data([1, 1, -1, 2].map((x) => [x, 1, 1])),
  };
  const src = await open({
    extensionsUsed: ['EXT_mesh_gpu_instancing'],
    meshes: [{ primitives: [square({ half: 0.5, x: 0.5 })] }],
    nodes: [{ mesh: 0, translation: [1, 0, 0], extensions: { EXT_mesh_gpu_instancing: { attributes } } }],
  });
  expect(lettersOf(renderPixels(<Model src={src} y={0.5} lit={false} />, { width: 16, height: 1 }))).toBe(
    '.w..w...w....ww.',
  );
});

test('KHR_meshopt_compression is read', async () => {
  const file = await (await fetch(new URL('../fixtures/square-meshopt.glb', import.meta.url))).arrayBuffer();
  const end = 20 + new DataView(file).getUint32(12, true);
  const json = JSON.parse(new TextDecoder().decode(file.slice(20, end)).replaceAll('EXT_meshopt', 'KHR_meshopt'));
  const src = await loadModel(urlOf(glb({ json, bytes: new Uint8Array(file, end + 8) })));
  expect(span(renderPixels(<Model src={src} x={8} y={8} />), 8)).toEqual([6, 10]);
});

describe("a file's lights", () => {
  const litBy = (...lights) =>
    open({
      extensionsUsed: ['KHR_lights_punctual'],
      extensions: { KHR_lights_punctual: { lights } },
      materials: [tinted([0.5, 0.25, 0.125, 1])],
      meshes: [{ primitives: [square({}, { material: 0 })] }],
      nodes: [
        { mesh: 0 },
        ...lights.map(({ tilt = 0 }, light) => ({
          translation: [0, 0, 6],
          rotation: [0, Math.sin(tilt / 2), 0, Math.cos(tilt / 2)],
          extensions: { KHR_lights_punctual: { light } },
        })),
      ],
    });
  const sun = (intensity, tilt) => ({ type: 'directional', intensity, tilt });

  test.each([
    [[sun(2000)]],
    [[sun(70_000)]],
    [[{ type: 'point', intensity: 54_351 }]],
    [[{ type: 'spot', intensity: 54_351, spot: {} }]],
    [[sun(683), { type: 'point', intensity: 54_351 }]],
  ])('show its own colours: %j', async (lights) => {
    expectPixel(centreOf(await litBy(...lights)), [188, 137, 99]);
  });

  test('keep their shading and their balance', async () => {
    // Half of the light comes from behind, and the rest at 60 degrees: 0.25 x (0.5, 0.25, 0.125).
    expectPixel(centreOf(await litBy(sun(2000, Math.PI / 3), sun(2000, Math.PI))), [99, 71, 49]);
  });

  test('show its colours in several copies', async () => {
    const src = await litBy(sun(2000));
    const copies = [2, 8, 14].map((x) => <Model key={x} src={src} x={x} y={8} />);
    expectPixel(renderPixels(copies).at(8, 8), [188, 137, 99]);
  });

  test('of several copies light another model as one copy does', async () => {
    const src = await litBy(sun(2000));
    const copies = [2, 8, 14].map((x) => <Model key={x} src={src} x={x} y={2} />);
    const other = <Model key="other" geometry={plane(4)} x={8} y={12} color="#808080" />;
    expectPixel(renderPixels([...copies, other]).at(8, 12), [128, 128, 128]);
  });

  test('go off with lights={false}', async () => {
    const scene = (
      <>
        <Light kind="ambient" intensity={0.5} />
        <Model src={await litBy(sun(2000))} x={8} y={8} lights={false} />
      </>
    );
    expectPixel(renderPixels(scene).at(8, 8), [137, 99, 71]);
  });
});

describe('red behind glass', () => {
  const behind = (transmission, color = [1, 1, 1, 1], more = {}) =>
    open(
      single([square({ z: 1, TEXCOORD_0: four([0.5, 0.5]) }, { material: 1 }), square({}, { material: 0 })], {
        extensionsUsed: ['KHR_materials_transmission'],
        materials: [tinted([1, 0, 0, 1]), tinted(color, { extensions: { KHR_materials_transmission: transmission } })],
        ...more,
      }),
    );

  // Glass that faces the viewer passes 0.96 of what its factor says, and shows its own colour for the rest.
  test.each([
    [1, [1, 1, 1, 1], [255, 10, 10]],
    [0.5, [1, 1, 1, 1], [255, 133, 133]],
    [0, [1, 1, 1, 1], [255, 255, 255]],
    [1, [0.5, 0.5, 0.5, 0], [188, 8, 8]],
  ])('with a factor of %d and the colour %j', async (transmissionFactor, color, wanted) => {
    expectPixel(centreOf(await behind({ transmissionFactor }, color), { lit: false }), wanted);
  });

  test('is hidden where the transmission texture has no red', async () => {
    const textures = { textures: [{ source: 0 }], images: [{ uri: urlOf(await png(drawing('g'))) }] };
    const src = await behind({ transmissionFactor: 1, transmissionTexture: { index: 0 } }, undefined, textures);
    expectPixel(centreOf(src, { lit: false }), [255, 255, 255]);
  });
});

test('only the images that are drawn are fetched', async () => {
  const file = single([square({ TEXCOORD_0: four([0, 0]) }, { material: 0 })], {
    materials: [
      { pbrMetallicRoughness: { baseColorTexture: { index: 0 } }, normalTexture: { index: 1 } },
      { pbrMetallicRoughness: { baseColorTexture: { index: 2 } } },
    ],
    textures: [{ source: 0 }, { source: 1 }, { source: 2 }],
    images: ['base.png', 'normal.png', 'spare.png', 'stray.png'].map((uri) => ({ uri })),
  });
  const image = await png(drawing('g'));
  const asked = serve({ 'a.glb': glb(pack(file)), 'b/a.glb': glb(pack(file)), 'base.png': image, 'normal.png': image });
  expectPixel(centreOf(await loadModel('a.glb'), { lit: false }), [0, 255, 0]);
  expect(asked).toEqual(['a.glb', 'base.png', 'normal.png']);
  await expect(loadModel('b/a.glb')).rejects.toThrow('its image "base.png" is missing');
});
