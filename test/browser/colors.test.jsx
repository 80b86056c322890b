import { Sprite } from 'multiplane';
import { expect, test } from 'vitest';
import { parseColor } from '../../src/css-color/node.js';
import { expectPixel, renderPixels } from '../support/pixels.js';

test.each([
  ['RebeccaPurple', [102, 51, 153]],
  ['#f008', [136, 0, 0]],
  ['rgb(10 20 30 / 50%)', [5, 10, 15]],
  ['hsl(120, 100%, 25%)', [0, 128, 0]],
  ['oklch(1 0 0 / 0.4)', [102, 102, 102]],
  ['lab(0 0 0)', [0, 0, 0]],
  ['color(srgb 1 0.6 0)', [255, 153, 0]],
])('%s is the same colour in the browser and with none', (color, onBlack) => {
  expectPixel(renderPixels(<Sprite color={color} />).at(1, 1), onBlack);
  const { r, g, b, alpha = 1 } = parseColor(color.toLowerCase());
  expectPixel([...[r, g, b].map((value) => value * alpha * 255), 255], onBlack);
});

test.each(['', 'bleu', '#12', 'rgb(1, 2'.repeat(2)])('%j is no colour', (color) => {
  expect(() => renderPixels(<Sprite color={color} />)).toThrow('Expected a CSS colour');
});
