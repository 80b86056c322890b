// Small files in the formats of atlases and fonts. All but the last name `sheet.png`, which is 8 x 2.

export const STARLING_ATLAS = `<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="sheet.png">
  <SubTexture name="run02" x="4" y="0" width="2" height="2"/>
  <SubTexture name="run01" x="2" y="0" width="2" height="2" pivotX="2" pivotY="1"/>
  <SubTexture name="turned &amp; trimmed" x="0" y="0" width="3" height="2" rotated="true" frameX="-1" frameY="0" frameWidth="3" frameHeight="4"/>
</TextureAtlas>`;

/** A page in the old form, and one in Spine's new one. */
export const GDX_ATLAS = `
sheet.png
size: 8, 2
format: RGBA8888
turned
  rotate: true
  xy: 0, 0
  size: 2, 3
  orig: 3, 4
  offset: 1, 0
  index: -1
run
  xy: 4, 0
  size: 2, 2
  index: 2
run
  xy: 2, 0
  size: 2, 2
  index: 1

sheet.png
size:8,2
pma:true
upside down
bounds:0,0,2,2
offsets:0,1,2,3
rotate:180
`;

const words = (...values) => [...new Uint8Array(Int16Array.from(values).buffer)];
const block = (type, bytes) => [type, ...words(bytes.length, 0), ...bytes];
const text = (string) => [...new TextEncoder().encode(string), 0];

/** A glyph A of 2 x 2 that advances by 4, and by one less before another. */
export const BINARY_FONT = Uint8Array.from([
  ...text('BMF\x03').slice(0, 4),
  ...block(1, [...words(-2, 0, 100, 0, 0, 0, 0), ...text('Tiny')]),
  ...block(2, [...words(2, 2, 8, 2, 1), 0, 0, 0, 0, 0]),
  ...block(3, text('sheet.png')),
  ...block(4, [...words(65, 0, 0, 0, 2, 2, 1, 0, 4), 0, 15]),
  ...block(5, words(65, 0, 65, 0, -1)),
]);

/** The same glyph. Its image has the name of its file. */
export const MSDF_FONT = {
  atlas: { type: 'softmask', size: 2, width: 8, height: 2, yOrigin: 'bottom' },
  metrics: { emSize: 1, lineHeight: 1, ascender: 0.5, descender: -0.5 },
  glyphs: [
    { unicode: 32, advance: 0.5 },
    {
      unicode: 65,
      advance: 2,
      planeBounds: { left: 0.5, bottom: -0.5, right: 1.5, top: 0.5 },
      atlasBounds: { left: 0, bottom: 0, right: 2, top: 2 },
    },
  ],
  kerning: [{ unicode1: 65, unicode2: 65, advance: -0.5 }],
};
