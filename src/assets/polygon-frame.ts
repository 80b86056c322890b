import { Bitmap } from './bitmap.js';
import { pixelsOf } from './pixels.js';
import type { Frame } from './texture.js';

/**
 * A frame that is packed by its outline shares its rectangle with parts of others. This copies the texels whose centres
 * are in its own triangles into a bitmap of their own, so that it can be drawn in every way that a plain frame can.
 */
export function cutOut(page: Bitmap, frame: Frame, outline: readonly number[]): { bitmap: Bitmap; frame: Frame } {
  const pixels = pixelsOf(page);
  if (!pixels?.data.length) return { bitmap: page, frame };
  const [x, y, width, height] = [
    Math.floor(frame.x),
    Math.floor(frame.y),
    Math.floor(frame.width),
    Math.floor(frame.height),
  ];
  const data = new Uint8Array(width * height * 4);
  for (let at = 0; at < outline.length; at += 6) {
    const ys = [outline[at + 1]!, outline[at + 3]!, outline[at + 5]!];
    const end = Math.min(Math.max(...ys) - y, height);
    for (let row = Math.max(Math.floor(Math.min(...ys) - y), 0); row < end; row++) {
      const [left, right] = spanOf(outline, at, y + row + 0.5);
      const from = Math.max(Math.ceil(left - x - 0.5), 0) * 4;
      const to = Math.min(Math.floor(right - x + 0.5), width) * 4;
      for (let i = from; i < to; i++) data[row * width * 4 + i] = pixels.data[((y + row) * page.width + x) * 4 + i]!;
    }
  }
  const bitmap = new Bitmap({ data, width, height }, page.sampling, page.label);
  const { normals } = page;
  if (normals?.width === page.width && normals.height === page.height)
    bitmap.normals = cutRectangle(normals, x, y, width, height);
  return { bitmap, frame: { ...frame, x: 0, y: 0, width, height } };
}

function cutRectangle(page: Bitmap, x: number, y: number, width: number, height: number): Bitmap | undefined {
  const pixels = pixelsOf(page)?.data;
  const data = new Uint8Array(width * height * 4).map(
    (_, i) => pixels?.[((y + Math.floor(i / 4 / width)) * page.width + x) * 4 + (i % (width * 4))] ?? 0,
  );
  return pixels && new Bitmap({ data, width, height }, page.sampling, page.label);
}

/** Where the triangle at `at` starts and ends along a level line. */
function spanOf(outline: readonly number[], at: number, y: number): [left: number, right: number] {
  const crossings = [0, 2, 4].flatMap((corner) => {
    const [from, to] = [at + corner, at + ((corner + 2) % 6)];
    const share = (y - outline[from + 1]!) / (outline[to + 1]! - outline[from + 1]!);
    return share >= 0 && share <= 1 ? outline[from]! + (outline[to]! - outline[from]!) * share : [];
  });
  return [Math.min(...crossings), Math.max(...crossings)];
}
