import { Font, Glyph, Path } from 'opentype.js';

/** An OpenType file in which each of these characters is a full square, one em wide, so that widths are known. */
export function squareFont(characters) {
  const path = new Path();
  path.moveTo(0, -256);
  for (const [x, y] of [[1024, -256], [1024, 768], [0, 768]]) path.lineTo(x, y); // prettier-ignore
  path.close();
  const glyphs = [...new Set(`\0${characters}`)].map(
    (character, i) =>
      new Glyph({ name: i ? `g${i}` : '.notdef', unicode: character.codePointAt(0), advanceWidth: 1024, path }),
  );
  return new Font({
    familyName: 'Squares',
    styleName: 'Regular',
    unitsPerEm: 1024,
    ascender: 768,
    descender: -256,
    glyphs,
  }).toArrayBuffer();
}
