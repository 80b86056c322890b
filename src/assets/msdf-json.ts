import { fieldsOf, listOf, numberIn, type Fields } from './fields.js';
import type { FontRecords } from './font-records.js';

// The JSON of msdf-atlas-gen. Its lengths are from the baseline, in units of `size` texels, and its y goes up unless it says otherwise.

export function readMsdfJson(json: Fields): FontRecords {
  const atlas = fieldsOf(json.atlas);
  const font = fieldsOf(listOf(json.variants)[0] ?? json);
  const metrics = fieldsOf(font.metrics);
  const scale = numberIn(atlas, 'size', 'its atlas');
  const size = scale * (numberIn(metrics, 'emSize', 'its metrics', 1) || 1);
  const down = atlas.yOrigin === 'top' ? 1 : -1;
  const lengthOf = (name: string) => Math.abs(numberIn(metrics, name, 'its metrics')) * scale;
  const lineHeight = lengthOf('lineHeight');
  // As in CSS, the spare height of a line is shared above and below.
  const baseline = (lineHeight + lengthOf('ascender') - lengthOf('descender')) / 2;

  function readGlyph(glyph: Fields): Fields {
    const owner = `glyph ${numberIn(glyph, 'unicode', 'a glyph')}`;
    const read = (part: unknown, name: string) => numberIn(fieldsOf(part), name, owner, 0);
    const { atlasBounds: texels, planeBounds: plane } = glyph;
    return {
      id: glyph.unicode,
      x: read(texels, 'left'),
      y: down > 0 ? read(texels, 'top') : numberIn(atlas, 'height', 'its atlas') - read(texels, 'top'),
      width: read(texels, 'right') - read(texels, 'left'),
      height: Math.abs(read(texels, 'top') - read(texels, 'bottom')),
      xoffset: read(plane, 'left') * scale,
      yoffset: baseline + read(plane, 'top') * scale * down,
      xadvance: read(glyph, 'advance') * scale,
    };
  }

  const { type, distanceRange, distanceRangeMiddle } = atlas;
  return {
    info: [{ size, face: font.name }],
    common: [{ lineHeight, base: baseline }],
    page: [],
    char: listOf(font.glyphs).map((glyph) => readGlyph(fieldsOf(glyph))),
    kerning: listOf(font.kerning)
      .map(fieldsOf)
      .map((pair) => ({
        first: pair.unicode1,
        second: pair.unicode2,
        amount: numberIn(pair, 'advance', 'a kerning pair') * scale,
      })),
    distanceField: String(type).endsWith('sdf') ? [{ fieldType: type, distanceRange, distanceRangeMiddle }] : [],
  };
}
