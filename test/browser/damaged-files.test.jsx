import fc from 'fast-check';
import { strFromU8, zlibSync } from 'fflate';
import {
  AnimatedSprite,
  loadAtlas,
  loadFont,
  loadModel,
  loadTileMap,
  Model,
  Sprite,
  Text,
  TileMap,
  unload,
} from 'multiplane';
import { expect, test } from 'vitest';
import { quietErrors } from '../support/boundary.jsx';
import { drawing, png, serve } from '../support/files.js';
import { glb } from '../support/gltf.js';
import { ldtkLayer, ldtkLevel, ldtkProject, SHEET, tiledMap, tileLayer, TILESET } from '../support/maps.js';
import { BINARY_FONT, GDX_ATLAS, MSDF_FONT, STARLING_ATLAS } from '../support/formats.js';
import { sharedRoot } from '../support/pixels.js';

const RUNS = Number(import.meta.env.VITE_RUNS ?? 150);
const bytesOf = (text) => new TextEncoder().encode(text);
const anywhere = fc.noBias(fc.nat());

/** A cut, changed bytes, or a stretch that is missing. */
const hurtBytes = (bytes) =>
  fc
    .tuple(
      fc.constantFrom('cut', 'change', 'change', 'drop'),
      fc.array(fc.tuple(anywhere, fc.nat(255)), { minLength: 1, maxLength: 4 }),
    )
    .map(([kind, places]) => {
      const at = places[0][0] % bytes.length;
      if (kind === 'cut') return bytes.slice(0, at);
      if (kind === 'drop') return bytes.filter((_, i) => i < at || i > at + places[0][1]);
      const changed = bytes.slice();
      for (const [place, value] of places) changed[place % bytes.length] = value;
      return changed;
    });

/** Sound JSON, with some of its values replaced. */
function hurtValues(json) {
  const pathsOf = (value) =>
    Object.entries(value ?? {}).flatMap(([key, inner]) => [
      [key],
      ...(typeof inner === 'object' ? pathsOf(inner).map((path) => [key, ...path]) : []),
    ]);
  const wrong = fc.constantFrom(undefined, null, -1, 0, 1, 2, 0.5, 1e9, 1e300, '', 'x', true, [], {}, [0, 0]);
  return fc
    .array(fc.tuple(fc.noBias(fc.constantFrom(...pathsOf(json))), fc.noBias(wrong)), { minLength: 1, maxLength: 2 })
    .map((changes) => {
      const copy = structuredClone(json);
      for (const [path, value] of changes) {
        const holder = path.slice(0, -1).reduce((inner, key) => inner?.[key], copy);
        if (holder && typeof holder === 'object') holder[path.at(-1)] = structuredClone(value);
      }
      return copy;
    });
}

/** Each file either is refused by name, or loads and draws. */
async function expectSurvival(damaged, load, show) {
  quietErrors('warn');
  const files = {
    'page.png': await png(drawing('rg bw')),
    'sheet.png': await png(drawing(SHEET)),
    'damaged.png': await png(drawing(SHEET)),
  };
  serve(files);
  const root = sharedRoot();
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(damaged, async (file) => {
      files.damaged = file;
      unload('damaged');
      const { value: asset, reason } = (await Promise.allSettled([load('damaged')]))[0];
      outcomes.add(asset ? 'drawn' : reason.message.split(':')[0]);
      root.render(asset && show(asset));
      root.advance(0.4);
    }),
    { seed: 3, numRuns: RUNS, endOnFailure: true },
  );
  expect(outcomes).toEqual(new Set(['drawn', 'Could not load "damaged"']));
}

test('atlases', async () => {
  const frame = {
    frame: { x: 0, y: 0, w: 1, h: 2 },
    rotated: false,
    spriteSourceSize: { x: 1, y: 0, w: 1, h: 2 },
    sourceSize: { w: 3, h: 2 },
    pivot: { x: 0, y: 1 },
    duration: 100,
  };
  const meta = { image: 'page.png', scale: '1', frameTags: [{ name: 'run', from: 0, to: 1, direction: 'pingpong' }] };
  const json = { frames: { a: frame, b: { ...frame, rotated: true } }, animations: { walk: ['a', 'b'] }, meta };
  await expectSurvival(
    fc.oneof(hurtValues(json), hurtValues(json), hurtBytes(bytesOf(JSON.stringify(json)))),
    loadAtlas,
    (atlas) => [
      ...Object.entries(atlas.frames).map(([name, src]) => <Sprite key={name} src={src} />),
      ...Object.entries(atlas.animations).map(([name, frames]) => <AnimatedSprite key={name} frames={frames} />),
    ],
  );
});

test('atlases of Starling, libGDX and Spine', () =>
  expectSurvival(fc.oneof(...[STARLING_ATLAS, GDX_ATLAS].map((text) => hurtBytes(bytesOf(text)))), loadAtlas, (atlas) =>
    Object.entries(atlas.frames).map(([name, src]) => <Sprite key={name} src={src} />),
  ));

test("binary fonts, and msdf-atlas-gen's", () =>
  expectSurvival(fc.oneof(hurtBytes(BINARY_FONT), hurtValues(MSDF_FONT)), loadFont, (font) => (
    <Text font={font} text="AA B" />
  )));

test("Tiled's maps", async () => {
  const objects = [
    { id: 1, gid: 1, x: 2, y: 2, width: 2, height: 2, rotation: 30 },
    { id: 2, x: 0, y: 0, polygon: [{ x: 1, y: 1 }] },
  ];
  const layers = [
    tileLayer([1, 2, 3, 4], 2, { opacity: 1, parallaxx: 0.5, tintcolor: '#ffffff' }),
    {
      type: 'group',
      layers: [
        { type: 'objectgroup', objects },
        { type: 'imagelayer', image: 'page.png', repeatx: true },
      ],
    },
  ];
  const tiles = [{ id: 0, animation: [{ tileid: 1, duration: 100 }] }];
  const json = tiledMap(layers, {
    orientation: 'hexagonal',
    hexsidelength: 1,
    tilesets: [{ firstgid: 1, ...TILESET, spacing: 0, tiles }],
  });
  const data = btoa(strFromU8(zlibSync(new Uint8Array(Uint32Array.of(1, 2, 3, 4).buffer)), true));
  const xml = `<map orientation="isometric" width="2" height="2" tilewidth="2" tileheight="2" infinite="1">
    <tileset firstgid="1" tilewidth="2" tileheight="2"><image source="sheet.png"/></tileset>
    <layer><data encoding="base64" compression="zlib"><chunk x="0" y="0" width="2" height="2">${data}</chunk></data></layer></map>`;
  await expectSurvival(fc.oneof(hurtValues(json), hurtValues(json), hurtBytes(bytesOf(xml))), loadTileMap, (map) => (
    <TileMap src={map} />
  ));
});

test("LDtk's projects", () => {
  const background = { bgRelPath: 'page.png', __bgPos: { topLeftPx: [0, 0], scale: [1, 1], cropRect: [0, 0, 2, 2] } };
  const project = ldtkProject(
    ldtkLevel(
      [
        ldtkLayer(
          'floor',
          [
            [0, 0, 1],
            [1, 0, 2],
          ],
          { intGridCsv: [0, 1, 0] },
        ),
      ],
      background,
    ),
  );
  return expectSurvival(hurtValues(project), loadTileMap, (map) => <TileMap src={map} />);
});

test('fonts', async () => {
  const glyph = { id: 65, x: 0, y: 0, width: 2, height: 2, xoffset: 0, yoffset: 0, xadvance: 3, page: 0 };
  const json = {
    info: { size: 2 },
    common: { lineHeight: 2 },
    distanceField: { fieldType: 'msdf', distanceRange: 2 },
    pages: ['page.png'],
    chars: [glyph],
    kernings: [{ first: 65, second: 65, amount: -1 }],
  };
  const pairs = Object.entries(glyph)
    .map(([key, value]) => `${key}="${value}"`)
    .join(' ');
  const lines = ['info size="2"', 'common lineHeight="2"', 'page id="0" file="page.png"', `char ${pairs}`];
  const forms = [lines.join('\n'), `<font>${lines.map((line) => `<${line}/>`).join('')}</font>`];
  await expectSurvival(
    fc.oneof(hurtValues(json), ...forms.map((text) => hurtBytes(bytesOf(text)))),
    loadFont,
    (font) => <Text font={font} maxWidth={8} text="AA A?" />,
  );
});

test('models', async () => {
  const file = new Uint8Array(
    await (await fetch(new URL('../../stories/public/models/goblin.glb', import.meta.url))).arrayBuffer(),
  );
  const end = 20 + new DataView(file.buffer).getUint32(12, true);
  const json = JSON.parse(new TextDecoder().decode(file.subarray(20, end)));
  const damaged = fc.oneof(hurtBytes(file), {
    weight: 3,
    arbitrary: hurtValues(json).map((changed) => glb({ json: changed, bytes: file.subarray(end + 8) })),
  });
  await expectSurvival(damaged, loadModel, (src) => (
    <Model src={src} size={8} animation={Object.keys(src.animations)[0]} />
  ));
});
