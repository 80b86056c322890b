import { Bitmap } from '../../assets/bitmap.js';
import { pixelsOf } from '../../assets/pixels.js';
import { Box } from '../../math/box.js';
import { channelOf } from '../../math/color.js';
import { Quad } from '../../scene/quad.js';
import { QuadSampler } from '../../scene/quad-sampler.js';
import { emitGlyphs, type GlyphRun } from './glyphs.js';

/** A picture has at most this many texels on a side. */
const LONGEST = 2048;

/** Text in a loaded font as one picture, for what cannot draw a quad for each glyph. It is `null` if that has no ink. */
export function paintGlyphs(run: GlyphRun, resolution: number, nearest: boolean): { bitmap: Bitmap; area: Box } | null {
  const quad = new Quad();
  const ink = new Box();
  const measure = () => {
    for (const at of [0, 12]) ink.addPoint(quad.corners[at]!, quad.corners[at + 1]!, 0);
  };
  emitGlyphs({ quad, add: measure }, run);
  if (ink.empty) return null;
  const scale = Math.min(resolution, LONGEST / Math.max(ink.right - ink.left, ink.bottom - ink.top));
  const [left, top] = [Math.floor(ink.left * scale) - 1, Math.floor(ink.top * scale) - 1];
  const [width, height] = [Math.ceil(ink.right * scale) + 1 - left, Math.ceil(ink.bottom * scale) + 1 - top];
  const data = new Uint8ClampedArray(width * height * 4);

  function add(): void {
    const { corners: c, bitmap, color, opacity } = quad;
    const [fromX, fromY, toX, toY] = [
      c[0]! * scale - left,
      c[1]! * scale - top,
      c[12]! * scale - left,
      c[13]! * scale - top,
    ];
    const [du, dv] = [(c[14]! - c[2]!) / (toX - fromX), (c[15]! - c[3]!) / (toY - fromY)];
    const sampler = new QuadSampler(quad, pixelsOf(bitmap!), [du, 0, 0, dv], nearest, false);
    for (let y = Math.ceil(fromY - 0.5); y + 0.5 < toY; y++) {
      for (let x = Math.ceil(fromX - 0.5); x + 0.5 < toX; x++) {
        const texel = sampler.sample(c[2]! + (x + 0.5 - fromX) * du, c[3]! + (y + 0.5 - fromY) * dv);
        for (let i = 0, at = (y * width + x) * 4; i < 4; i++, at++)
          data[at] =
            texel[i]! * (i < 3 ? channelOf(color, i) : 1) * opacity * 255 + data[at]! * (1 - texel[3] * opacity);
      }
    }
  }

  emitGlyphs({ quad, add }, run);
  return {
    bitmap: new Bitmap({ data, width, height }, { premultiplied: true }, 'A line of text'),
    area: new Box().set(left / scale, top / scale, (left + width) / scale, (top + height) / scale),
  };
}
