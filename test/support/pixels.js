import { createRoot, createTexture } from 'multiplane';
import { afterAll, afterEach, expect } from 'vitest';

const DEFAULTS = {
  width: 16,
  height: 16,
  pixelRatio: 1,
  background: 'black',
  frameloop: 'manual',
  pixelArt: undefined,
  priorities: undefined,
};

// A new context compiles its shaders again, which is most of a test's time. So tests share one for each `antialias`.
const shared = new Map();
const fresh = [];

afterEach(() => {
  for (const root of shared.values()) root.render(null);
  for (const root of fresh.splice(0)) root.unmount();
});
afterAll(() => {
  for (const root of shared.values()) root.unmount();
});

/** An empty root, 16 x 16 and black unless told. */
export function sharedRoot({ antialias = false, ...options } = {}) {
  if (!shared.has(antialias)) shared.set(antialias, createRoot(document.createElement('canvas'), { antialias }));
  const root = shared.get(antialias);
  root.render(null);
  root.configure({ ...DEFAULTS, ...options });
  return root;
}

/** A root with a context and a clock of its own, unmounted after the test. */
export function freshRoot(options, canvas = document.createElement('canvas')) {
  const root = createRoot(canvas, { ...DEFAULTS, antialias: false, ...options });
  fresh.push(root);
  return root;
}

export function pixelsOf(root) {
  const { data, width, height } = root.readPixels();
  return { data, width, height, at: (x, y) => [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 4)] };
}

export function renderPixels(element, options) {
  const root = sharedRoot(options);
  root.render(element);
  return pixelsOf(root);
}

/** Alpha is 255 unless given. The default tolerance is for one rounded write. */
export function expectPixel(actual, [r, g, b, a = 255], tolerance = 1) {
  const wanted = [r, g, b, a];
  const close = actual.every((value, i) => Math.abs(value - wanted[i]) <= tolerance);
  expect(close, `[${actual}] should be within ${tolerance} of [${wanted}]`).toBe(true);
}

/** The largest difference in any channel of any pixel. */
export function difference(a, b) {
  expect([a.width, a.height]).toEqual([b.width, b.height]);
  return a.data.reduce((most, value, i) => Math.max(most, Math.abs(value - b.data[i])), 0);
}

/** A texture whose texel at (x, y) is `paint(x, y)`. */
export function paintTexture(width, height, paint, options) {
  const data = new Uint8Array(width * height * 4);
  for (let i = 0; i < width * height; i++) data.set(paint(i % width, Math.floor(i / width)), i * 4);
  return createTexture({ data, width, height }, options);
}

export const flatTexture = (rgba) => paintTexture(1, 1, () => rgba);

/** The URL of a PNG of one colour. */
export async function pngUrl(color, width = 4, height = width) {
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d');
  context.fillStyle = color;
  context.fillRect(0, 0, width, height);
  return URL.createObjectURL(await canvas.convertToBlob());
}

export const nextFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));

export async function frames(count) {
  for (let i = 0; i < count; i++) await nextFrame();
}

/** The first and the last-plus-one column of row `y` that is not black. */
export function span({ at, width }, y) {
  const lit = [...Array(width).keys()].filter((x) => at(x, y).slice(0, 3).some(Boolean));
  return lit.length > 0 ? [lit[0], lit.at(-1) + 1] : [];
}

/** What a canvas shows, with nothing drawn for the purpose. */
export function shownOn(canvas) {
  const { width, height } = canvas;
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  context.drawImage(canvas, 0, 0);
  return context.getImageData(0, 0, width, height);
}

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
