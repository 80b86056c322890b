import { unload } from 'multiplane';
import { onTestFinished, vi } from 'vitest';

/** Answers `fetch` from a record of paths for one test, after any redirect. Returns the URLs that are asked for. */
export function serve(files, redirects = {}) {
  const asked = [];
  const spy = vi.spyOn(globalThis, 'fetch').mockImplementation(async (url) => {
    asked.push(url);
    const moved = redirects[url];
    const file = files[decodeURIComponent((moved ?? url).replace(/\?.*/, ''))];
    const body = file?.constructor === Object ? JSON.stringify(file) : file;
    const response = body === undefined ? new Response('', { status: 404 }) : new Response(body);
    return moved ? Object.defineProperties(response, { url: { value: moved }, redirected: { value: true } }) : response;
  });
  onTestFinished(() => {
    spy.mockRestore();
    asked.forEach(unload);
  });
  return asked;
}

export const INKS = {
  r: [255, 0, 0, 255],
  g: [0, 255, 0, 255],
  b: [0, 0, 255, 255],
  w: [255, 255, 255, 255],
  '.': [0, 0, 0, 0],
};

/** Rows of the letters of `INKS`, parted by spaces, as pixels. */
export function drawing(text) {
  const rows = text.split(' ');
  const data = Uint8ClampedArray.from(
    rows
      .join('')
      .split('')
      .flatMap((letter) => INKS[letter]),
  );
  return { data, width: rows[0].length, height: rows.length };
}

export function png({ data, width, height }) {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d').putImageData(new ImageData(data, width), 0, 0);
  return canvas.convertToBlob();
}

/** The reverse of `drawing`, on black. A pixel of any other colour is a question mark. */
export function lettersOf({ at, width, height }) {
  const letter = (pixel) =>
    Object.keys(INKS).find((key) => [0, 1, 2].every((i) => Math.abs(INKS[key][i] - pixel[i]) <= 1)) ?? '?';
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => letter(at(x, y))).join(''),
  ).join(' ');
}
