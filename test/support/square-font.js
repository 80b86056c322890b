import { Font, Glyph, Path } from 'opentype.js';

/**
 * An OpenType file in which each of these characters is a full square, one em wide, so that widths are known. With
 * `heightOf`, it is a bar of that many ems from the bottom, so that a picture tells which character is where.
 */
export function squareFont(characters, heightOf = (_character) => 1) {
  const glyphs = [...new Set(`\0${characters}`)].map((character, i) => {
    const top = heightOf(character) * 1024 - 256;
    const path = new Path();
    path.moveTo(0, -256);
    for (const [x, y] of [[1024, -256], [1024, top], [0, top]]) path.lineTo(x, y); // prettier-ignore
    path.close();
    return new Glyph({ name: i ? `g${i}` : '.notdef', unicode: character.codePointAt(0), advanceWidth: 1024, path });
  });
  return new Font({
    familyName: 'Squares',
    styleName: 'Regular',
    unitsPerEm: 1024,
    ascender: 768,
    descender: -256,
    glyphs,
  }).toArrayBuffer();
}
