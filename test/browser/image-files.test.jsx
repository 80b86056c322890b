import { createTexture, loadAtlas, loadFont, loadModel, loadTexture, Model, Sprite, Text } from 'multiplane';
import { useAtlas, useFont, useTexture } from 'multiplane';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { inWebKit } from '../support/browser.js';
import { drawing, lettersOf, png, serve } from '../support/files.js';
import { four, modelUrl, pack, single, square, urlOf } from '../support/gltf.js';
import { expectPixel, flatTexture, frames, freshRoot, pixelsOf, renderPixels, sharedRoot } from '../support/pixels.js';
import { linearGrey } from '../support/profiles.js';

const Full = (props) => <Sprite x={8} y={8} width={16} height={16} {...props} />;
const centreOf = (element) => renderPixels(element).at(8, 8);
const cell = { frame: { x: 0, y: 0, w: 1, h: 1 } };
const FONT = {
  info: { size: 1 },
  common: { lineHeight: 1 },
  pages: ['page.png'],
  chars: [{ id: 65, x: 0, y: 0, width: 1, height: 1, xadvance: 1 }],
};

async function imageOf(props) {
  const image = Object.assign(new Image(), props);
  await image.decode();
  return image;
}

describe('an SVG', () => {
  const svg = (size) =>
    new Blob(
      [
        `<?xml version="1.0"?><!-- <svg width="9"> --><svg xmlns="http://www.w3.org/2000/svg" viewBox="0,0 4,2" ${size}>`,
        '<rect width="2" height="2" fill="red"/><rect x="2" width="2" height="2" fill="lime"/></svg>',
      ],
      { type: 'image/svg+xml' },
    );

  describe.each([
    ['', 4],
    ['width="100%" height="100%"', 4],
    ['width="8"', 8],
    ['height="3pt"', 8],
    ['width="50%" height="4px"', 8],
    ['width="8" height="4"', 8],
  ])('with a viewBox and [%s]', (size, width) => {
    // An app's own <img> has the size that the browser gives it, and WebKit ignores a lone side.
    const isSizedAlike = ([source]) =>
      !(inWebKit && source.includes('<img>') && width === 8 && size !== 'width="8" height="4"');
    test.each(
      [
        ['a URL', (src) => loadTexture(src)],
        ['an <img>', async (src) => createTexture(await imageOf({ src }))],
        ['an <img> with a width', async (src) => createTexture(await imageOf({ src, width: 40 }))],
        ['an <img> that is loading', (src) => createTexture(Object.assign(new Image(), { src }))],
        ['an atlas', async (src) => (await loadAtlas(src, { frameWidth: width, frameHeight: width / 2 })).frame(0)],
      ].filter(isSizedAlike),
    )(`is ${width} wide from %s, beside another picture`, async (_, open) => {
      const texture = await open(URL.createObjectURL(svg(size)));
      const root = sharedRoot({ width: width + 1, height: 1 });
      root.render(
        <>
          <Sprite src={flatTexture([0, 0, 255, 255])} x={width} anchor={0} />
          <Sprite src={texture} anchor={0} />
        </>,
      );
      await root.ready();
      expect([texture.width, texture.height]).toEqual([width, width / 2]);
      expect(lettersOf(pixelsOf(root))).toBe(`${'r'.repeat(width / 2)}${'g'.repeat(width / 2)}b`);
    });
  });
});

test('an <img> with a 2x srcset is whole, at its size on the page, with all its texels', async () => {
  const texture = createTexture(await imageOf({ srcset: `${urlOf(await png(drawing('rgbw wbgr')))} 2x` }));
  const root = sharedRoot({ width: 4, height: 2 });
  root.render(<Sprite src={texture} scale={2} anchor={0} />);
  await root.ready();
  expect([texture.width, texture.height]).toEqual([2, 1]);
  expect(lettersOf(pixelsOf(root))).toBe('rgbw wbgr');
});

describe('a picture that cannot be uploaded', () => {
  async function closed() {
    const bitmap = await createImageBitmap(new ImageData(1, 1));
    const texture = createTexture(bitmap);
    bitmap.close();
    return texture;
  }
  function detached() {
    const data = new Uint8Array(4);
    const texture = createTexture({ data, width: 1, height: 1 });
    structuredClone(data, { transfer: [data.buffer] });
    return texture;
  }
  async function broken() {
    const image = Object.assign(new Image(), { src: urlOf('no image') });
    await image.decode().catch(() => {});
    return createTexture(image);
  }

  test.each([closed, detached, broken])('is reported, rejects ready() and harms no other: %o', async (make) => {
    const src = await make();
    const root = sharedRoot();
    root.render(
      <>
        <Full src={flatTexture([0, 0, 255, 255])} />
        <Full src={src} />
      </>,
    );
    expect(() => root.advance(0)).toThrow('could not be read');
    await expect(root.ready()).rejects.toThrow('could not be read');
    expect(pixelsOf(root).at(8, 8)).toEqual([0, 0, 255, 255]);
    root.render(null);
    await root.ready();
  });
});

describe('colour', () => {
  // 128 / 255 of full light is 255 (1.055 x 0.502^(1/2.4) - 0.055) = 188 in sRGB.
  // WebKitGTK writes no lossless WebP to make that file from.
  test.each(inWebKit ? ['png', 'jpeg'] : ['png', 'jpeg', 'webp'])('follows the ICC profile of a %s', async (format) => {
    const src = urlOf(await linearGrey(format));
    for (const texture of [await loadTexture(src), createTexture(await imageOf({ src }))]) {
      expectPixel(centreOf(<Full src={texture} />), [188, 188, 188]);
      expectPixel(centreOf(<Full src={texture} alpha={false} />), [188, 188, 188]);
    }
  });

  test('is as stored with only a gAMA chunk, on request, and in a glTF', async () => {
    const uri = urlOf(await linearGrey('png'));
    expectPixel(centreOf(<Full src={await loadTexture(urlOf(await linearGrey('gamma')))} />), [128, 128, 128]);
    expectPixel(centreOf(<Full src={await loadTexture(uri, { colorSpaceConversion: 'none' })} />), [128, 128, 128]);
    const file = single([square({ TEXCOORD_0: four([0, 0]) }, { material: 0 })], {
      materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
      textures: [{ source: 0 }],
      images: [{ uri }],
    });
    expectPixel(centreOf(<Model src={await loadModel(modelUrl(file))} x={8} y={8} lit={false} />), [128, 128, 128]);
  });

  test('is as stored in a distance field', async () => {
    const json = { ...FONT, distanceField: { fieldType: 'msdf', distanceRange: 2 } };
    serve({ 'a/f.json': json, 'a/page.png': await linearGrey('png') });
    const font = await loadFont('a/f.json');
    // 128 is half a step inside the edge: 0.5 + (0.5 / 255) x 2 x 16 = 0.563 of white. 188 would be all white.
    expectPixel(centreOf(<Text font={font} text="A" fontSize={16} x={8} y={8} />), [144, 144, 144], 2);
  });
});

test.each([{}, { requestVideoFrameCallback: undefined }])(
  'a video plays, and asks for frames only while it plays and is in use: %o',
  async (lacking) => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 16, height: 16 });
    const context = canvas.getContext('2d');
    context.fillStyle = 'red';
    const painter = setInterval(() => context.fillRect(0, 0, 16, 16), 10);
    onTestFinished(() => clearInterval(painter));
    const video = Object.assign(document.createElement('video'), { muted: true, srcObject: canvas.captureStream() });
    Object.assign(video, lacking);
    await video.play();
    const root = freshRoot({ frameloop: 'auto' });
    const scene = <Full src={createTexture(video)} />;
    const draws = vi.spyOn(WebGL2RenderingContext.prototype, 'clear');
    onTestFinished(() => draws.mockRestore());
    const shows = (channel) => vi.waitFor(() => expect(pixelsOf(root).at(8, 8)[channel]).toBeGreaterThan(200), 5000);
    async function drawsOfLate() {
      await frames(10);
      draws.mockClear();
      await frames(20);
      return draws.mock.calls.length;
    }

    root.render(scene);
    await shows(0);
    context.fillStyle = 'blue';
    await shows(2);
    expect(await drawsOfLate()).toBeGreaterThan(0);
    video.pause();
    expect(await drawsOfLate()).toBe(0);
    context.fillStyle = 'lime';
    await video.play();
    await shows(1);
    root.render(null);
    expect(await drawsOfLate()).toBe(0);
    root.render(scene);
    context.fillStyle = 'red';
    await shows(0);
  },
);

test('a hook with other options does not suspend once the files are there', async () => {
  serve({ 'page.png': await png(drawing('r')), 'page.json': { frames: { cell } }, 'font.json': FONT });
  await Promise.all([loadTexture('page.png'), loadAtlas('page.json'), loadFont('font.json')]);
  const filter = 'nearest';
  const Hooked = () => (
    <>
      <Sprite src={useTexture('page.png', { filter })} anchor={0} />
      <Sprite src={useAtlas('page.png', { frameWidth: 1 }).frame(0)} x={1} anchor={0} />
      <Sprite src={useAtlas('page.json', { filter }).frame('cell')} x={2} anchor={0} />
      <Text font={useFont('font.json', { filter })} text="A" x={3} anchor={0} />
    </>
  );
  expect(lettersOf(renderPixels(<Hooked />, { width: 4, height: 1 }))).toBe('rrrr');
});

test('the files that a redirected one names are sought beside its new URL', async () => {
  const [moved, further] = ['moved', 'further'].map((folder) => `${location.origin}/${folder}/`);
  const { json, bytes } = pack(single([square()]));
  json.buffers[0].uri = 'data.bin';
  const image = await png(drawing('r'));
  serve(
    {
      [`${moved}page.json`]: { frames: { cell }, meta: { related_multi_packs: ['more.json'] } },
      [`${moved}page.png`]: image,
      [`${further}more.json`]: { frames: { other: cell }, meta: { image: 'other.png' } },
      [`${further}other.png`]: image,
      [`${moved}font.json`]: FONT,
      [`${moved}model.gltf`]: json,
      [`${moved}data.bin`]: Uint8Array.from(bytes),
    },
    {
      atlas: `${moved}page.json`,
      font: `${moved}font.json`,
      model: `${moved}model.gltf`,
      [`${moved}more.json`]: `${further}more.json`,
    },
  );
  const [atlas] = await Promise.all([loadAtlas('atlas'), loadFont('font'), loadModel('model')]);
  expect(Object.keys(atlas.frames)).toEqual(['cell', 'other']);
});

test('files load and draw in a browser with no URL.canParse and no OffscreenCanvas', async () => {
  serve({ 'old/page.png': await png(drawing('r')), 'old/page.json': { frames: { cell } } });
  const canParse = Reflect.get(URL, 'canParse');
  URL.canParse = undefined;
  vi.stubGlobal('OffscreenCanvas', undefined);
  onTestFinished(() => ((URL.canParse = canParse), void vi.unstubAllGlobals()));
  expectPixel(centreOf(<Full src={(await loadAtlas('old/page.json')).frame('cell')} />), [255, 0, 0]);
  const bitmap = await createImageBitmap(new ImageData(drawing('g').data, 1));
  expectPixel(centreOf(<Full src={createTexture(bitmap)} />), [0, 255, 0]);
});
