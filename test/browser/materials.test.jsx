// glTF's materials, beside three.js. Its lights have a factor of pi that ours lack.
import { Light, loadModel, Model } from 'multiplane';
import * as three from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { afterAll, describe, expect, test } from 'vitest';
import { bothPixels, cpuPixels } from '../support/filters.jsx';
import { data, four, modelUrl, single, square } from '../support/gltf.js';
import { grey, range } from '../support/light.js';
import { expectPixel, renderPixels, shownOn } from '../support/pixels.js';

const SIDE = 300;
const SIZE = { width: SIDE, height: SIDE };
const renderer = new three.WebGLRenderer({ preserveDrawingBuffer: true });
afterAll(() => renderer.dispose());

async function byThree(url, [x, y, z]) {
  const light = new three.DirectionalLight(0xffffff, Math.PI);
  light.position.set(-x, y, -z);
  const scene = new three.Scene().add((await new GLTFLoader().loadAsync(url)).scene, light);
  renderer.setSize(SIDE, SIDE);
  renderer.render(scene, new three.OrthographicCamera(-SIDE / 2, SIDE / 2, SIDE / 2, -SIDE / 2, -1000, 1000));
  return shownOn(renderer.domElement);
}

async function apart(description, direction, forThree = description) {
  const url = modelUrl(description);
  const model = <Model src={await loadModel(url)} x={SIDE / 2} y={SIDE / 2} />;
  const scene = (
    <>
      <Light direction={direction} />
      {model}
    </>
  );
  const ours = renderPixels(scene, SIZE);
  const theirs = await byThree(modelUrl(forThree), direction);
  expect(gapsOf(ours, cpuPixels(scene, SIZE)).most, 'the CPU beside the GPU').toBeLessThanOrEqual(1);
  return gapsOf(ours, theirs);
}

/** The mean difference, and the one that 99 in 100 channels are within. */
function gapsOf(ours, theirs) {
  const gaps = range(SIDE * SIDE * 4)
    .filter((i) => i % 4 < 3)
    .map((i) => Math.abs(ours.data[i] - theirs.data[i]))
    .sort((a, b) => a - b);
  return { mean: gaps.reduce((sum, gap) => sum + gap) / gaps.length, most: gaps[Math.floor(gaps.length * 0.99)] };
}

function ball(radius, { tangents = false } = {}) {
  const geometry = new three.SphereGeometry(radius, 40, 24);
  if (tangents) geometry.computeTangents();
  const rowsOf = (name) => {
    const { count, itemSize, array } = geometry.attributes[name];
    return range(count).map((i) => Array.from(array.subarray(i * itemSize, (i + 1) * itemSize)));
  };
  const POSITION = data(rowsOf('position'), Float32Array, { min: range(3).fill(-radius), max: range(3).fill(radius) });
  const attributes = {
    POSITION,
    NORMAL: data(rowsOf('normal')),
    TEXCOORD_0: data(rowsOf('uv').map(([u, v]) => [u, 1 - v])),
    ...(tangents && { TANGENT: data(rowsOf('tangent')) }),
  };
  return { attributes, indices: data([...geometry.index.array], Uint16Array) };
}

function image(paint, side = 64) {
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  const texels = range(side * side).flatMap((i) =>
    [...paint((i % side) / side, Math.floor(i / side) / side), 1].map((value) => value * 255),
  );
  canvas.getContext('2d').putImageData(new ImageData(Uint8ClampedArray.from(texels), side), 0, 0);
  return { uri: canvas.toDataURL() };
}

const withImages = (...images) => ({ images, textures: images.map((_, source) => ({ source })) });
const wave = (at, times) => Math.sin(at * times * 2 * Math.PI);

describe('beside three.js', () => {
  test.each([[[0, 0, -1]], [[2, 1, -1]]])(
    'a grid of metalness and roughness, in a light along %j',
    async (direction) => {
      const cells = range(15).map((i) => ({
        metallicFactor: Math.floor(i / 5) / 2,
        roughnessFactor: 0.2 + (i % 5) * 0.2,
        baseColorFactor: [0.8, 0.4, 0.1, 1],
      }));
      const shape = ball(29);
      const { mean, most } = await apart(
        {
          nodes: cells.map((_, mesh) => ({
            mesh,
            translation: [(mesh % 5) * 60 - 120, Math.floor(mesh / 5) * 60 - 60, 0],
          })),
          meshes: cells.map((_, material) => ({ primitives: [{ ...shape, material }] })),
          materials: cells.map((pbrMetallicRoughness) => ({ pbrMetallicRoughness })),
        },
        direction,
      );
      // Most of this is at the rims, where three.js adds to the roughness of what curves sharply.
      expect(mean).toBeLessThan(1.5);
      expect(most).toBeLessThanOrEqual(18);
    },
  );

  // With no tangents, three.js weakens the normals along a texture's more stretched side. So it is always given them.
  test.each([
    ['from the file', true],
    ['worked out', false],
  ])('all three textures, with tangents %s', async (_, tangents) => {
    const normals = image((u, v) => [0.5 + 0.25 * wave(u, 8), 0.5 + 0.25 * wave(v, 4), 0.9]);
    const rest = image((u, v) => [0.6 + 0.4 * wave(v, 2), 0.6 + 0.2 * wave(u, 3), 0]);
    const material = {
      pbrMetallicRoughness: { baseColorFactor: [0.2, 0.5, 0.6, 1], metallicRoughnessTexture: { index: 1 } },
      normalTexture: { index: 0, scale: 0.8 },
      occlusionTexture: { index: 1, strength: 0.9 },
    };
    const file = (options) =>
      single([{ ...ball(140, options), material: 0 }], { materials: [material], ...withImages(normals, rest) });
    const { mean, most } = await apart(file({ tangents }), [2, 1, -2], file({ tangents: true }));
    expect(mean).toBeLessThan(0.5);
    expect(most).toBeLessThanOrEqual(5);
  });
});

describe('a surface', () => {
  const UVS = data([
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
  ]);
  async function shownBy(light, material, more, props) {
    const src = await loadModel(
      modelUrl(single([square({ half: 8, TEXCOORD_0: UVS }, { material: 0 })], { materials: [material], ...more })),
    );
    return bothPixels(
      <>
        {light}
        <Model src={src} x={8} y={8} {...props} />
      </>,
    ).at(8, 8);
  }
  const made = (metallicFactor, roughnessFactor, more) => ({
    pbrMetallicRoughness: { metallicFactor, roughnessFactor, baseColorFactor: [0.5, 0.25, 0, 1], ...more },
  });

  test('that is matte shows its own colour in white light, and any does in ambient light', async () => {
    expectPixel(await shownBy(<Light />, made(0, 1)), [188, 137, 0]);
    for (const material of [made(1, 0), made(1, 1), made(0, 0.5)])
      expectPixel(await shownBy(<Light kind="ambient" />, material), [188, 137, 0]);
  });

  test('is metal and rough as its texture says', async () => {
    const light = <Light direction={[1, 0, -2]} />;
    const textured = await shownBy(
      light,
      made(1, 1, { metallicRoughnessTexture: { index: 0 } }),
      withImages(image(() => [0, 0.6, 0.8], 2)),
    );
    expectPixel(textured, await shownBy(light, made(0.8, 0.6)));
  });

  test('is occluded from ambient light alone', async () => {
    const material = {
      ...made(0, 1, { baseColorFactor: [1, 1, 1, 1] }),
      occlusionTexture: { index: 0, strength: 0.5 },
    };
    const lights = (
      <>
        <Light kind="ambient" intensity={0.5} />
        <Light intensity={0.25} />
      </>
    );
    expectPixel(await shownBy(lights, material, withImages(image(() => [0.2, 1, 1], 2))), grey(0.5 * 0.6 + 0.25));
  });

  test.each([
    [-1, 1],
    [1, -1],
  ])("mirrors its file's tangents with it, by %d and %d", async (x, y) => {
    const material = { ...made(0, 1, { baseColorFactor: [1, 1, 1, 1] }), normalTexture: { index: 0 } };
    const primitive = square(
      { half: 8, TEXCOORD_0: UVS, NORMAL: four([0, 0, 1]), TANGENT: four([0, 1, 0, 1]) },
      { material: 0 },
    );
    const more = {
      meshes: [{ primitives: [primitive] }],
      nodes: [{ mesh: 0, scale: [x, y, 1] }],
      ...withImages(image(() => [0.8, 0.8, 0.7667], 2)),
    };
    // Red leans it up by 0.6, and green to the left by 0.6, out of a length of 1.
    for (const direction of [
      [x, 0, 0],
      [0, y, 0],
    ])
      expectPixel(await shownBy(<Light direction={direction} />, material, more), grey(0.6));
  });

  test('has green up in its normal map, and the opposite normal on its back', async () => {
    const material = {
      ...made(0, 1, { baseColorFactor: [1, 1, 1, 1] }),
      normalTexture: { index: 0 },
      doubleSided: true,
    };
    const images = withImages(image(() => [0.502, 0.8, 0.9], 2));
    expectPixel(await shownBy(<Light direction={[0, 1, 0]} />, material, images), grey(0.6));
    expectPixel(await shownBy(<Light direction={[0, -1, 0]} />, material, images, { rotationY: Math.PI }), grey(0.6));
  });
});
