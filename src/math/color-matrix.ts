import { clamp01 } from './color.js';

/** Four rows of five, as in SVG: red, green, blue and alpha each become a weighted sum of all four and of 1. */
export type ColorMatrix = readonly number[];

const LUMA = [0.2126, 0.7152, 0.0722];
/** What a quarter turn of hue adds to grey. */
const QUARTER_TURN = [-0.213, -0.715, 0.928, 0.143, 0.14, -0.283, -0.787, 0.715, 0.072];

/** A matrix that leaves alpha alone. */
function ofColor(weight: (row: number, column: number) => number, offset = 0): ColorMatrix {
  return [...[0, 1, 2].flatMap((row) => [weight(row, 0), weight(row, 1), weight(row, 2), 0, offset]), 0, 0, 0, 1, 0];
}

/** As CSS `saturate()`: 0 is grey, and 1 changes nothing. */
export const saturation = (amount: number): ColorMatrix =>
  ofColor((row, column) => LUMA[column]! * (1 - amount) + (row === column ? amount : 0));

/** As CSS `grayscale()`: 0 changes nothing, and 1 is grey. */
export const greyscale = (amount = 1): ColorMatrix => saturation(1 - clamp01(amount));

/** As CSS `hue-rotate()`, in radians. */
export function hue(angle: number): ColorMatrix {
  const along = saturation(Math.cos(angle));
  return ofColor((row, column) => along[row * 5 + column]! + QUARTER_TURN[row * 3 + column]! * Math.sin(angle));
}

/** As CSS `brightness()`: 0 is black, and 1 changes nothing. */
export const brightness = (amount: number): ColorMatrix => ofColor((row, column) => (row === column ? amount : 0));

/** As CSS `contrast()`: 0 is flat grey, and 1 changes nothing. */
export const contrast = (amount: number): ColorMatrix =>
  ofColor((row, column) => (row === column ? amount : 0), (1 - amount) / 2);

/** One matrix that does `first`, and then `second`. */
export function chain(first: ColorMatrix, second: ColorMatrix): ColorMatrix {
  return second.map((own, i) => {
    const column = i % 5;
    const products = [0, 1, 2, 3].map((k) => second[i - column + k]! * first[k * 5 + column]!);
    return products.reduce((sum, product) => sum + product, column === 4 ? own : 0);
  });
}
