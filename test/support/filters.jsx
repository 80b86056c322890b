import fc from 'fast-check';
import { blur, brightness, contrast, dropShadow, greyscale, hue, saturation, Sprite } from 'multiplane';
import { expect, onTestFinished } from 'vitest';
import { cpuRoot } from './cpu.js';
import { difference, pixelsOf, renderPixels } from './pixels.js';

/** Sprites for rectangles of `[color, x, y, width, height]`. */
export const spritesOf = (rectangles) =>
  rectangles.map(([color, x, y, width, height], i) => (
    <Sprite key={i} anchor={0} {...{ color, x, y, width, height }} />
  ));

/** The same rectangles under the browser's own filter, on a background. */
export function byBrowser(filter, rectangles, side, ratio = 1, background = 'black') {
  const margin = 200;
  const [sharp, filtered] = [side + margin * 2, side].map((size) =>
    Object.assign(document.createElement('canvas'), { width: size * ratio, height: size * ratio }).getContext('2d'),
  );
  sharp.setTransform(ratio, 0, 0, ratio, margin * ratio, margin * ratio);
  for (const [color, ...area] of rectangles) Object.assign(sharp, { fillStyle: color }).fillRect(...area);
  Object.assign(filtered, { fillStyle: background }).fillRect(0, 0, side * ratio, side * ratio);
  filtered.filter = filter;
  filtered.drawImage(sharp.canvas, -margin * ratio, -margin * ratio);
  return filtered.getImageData(0, 0, side * ratio, side * ratio);
}

export function cpuPixels(element, options) {
  const root = cpuRoot({ width: 16, height: 16, antialias: false, ...options });
  onTestFinished(() => root.unmount());
  root.render(element);
  return pixelsOf(root);
}

/** The GPU's picture, once the CPU's has been found to be the same. */
export function bothPixels(element, options, tolerance = 2) {
  const pixels = renderPixels(element, options);
  expect(difference(cpuPixels(element, options), pixels), 'the CPU beside the GPU').toBeLessThanOrEqual(tolerance);
  return pixels;
}

const tenths = (min, max) => fc.integer({ min: min * 10, max: max * 10 }).map((count) => count / 10);
const matrix = (name, make, amounts, unit = '') =>
  amounts.map((amount) => ({ ours: make(amount), css: () => `${name}(${amount}${unit})` }));

/** A filter that CSS has too, and the CSS for it at a scale. */
export const aCssFilter = fc.oneof(
  tenths(0.5, 6).map((sigma) => ({ ours: blur(sigma), css: (scale) => `blur(${sigma * scale}px)` })),
  fc
    .record({
      x: fc.integer({ min: -12, max: 12 }),
      y: fc.integer({ min: -12, max: 12 }),
      blur: fc.oneof(fc.constant(0), tenths(0.5, 6)),
      color: fc.constantFrom('black', '#f80', '#0088ff80'),
    })
    .map((shadow) => ({
      ours: dropShadow(shadow),
      css: (scale) =>
        `drop-shadow(${shadow.x * scale}px ${shadow.y * scale}px ${shadow.blur * scale}px ${shadow.color})`,
    })),
  fc.oneof(
    matrix('grayscale', greyscale, tenths(0, 1)),
    matrix('saturate', saturation, tenths(0, 1.5)),
    matrix('hue-rotate', hue, tenths(0, 6), 'rad'),
    matrix('brightness', brightness, tenths(0.3, 1.3)),
    matrix('contrast', contrast, tenths(0.3, 1.3)),
  ),
);
