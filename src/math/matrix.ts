/** A 4 x 4 matrix in column order, as in CSS `matrix3d()`. */
// prettier-ignore
export type Matrix = [
  number, number, number, number,
  number, number, number, number,
  number, number, number, number,
  number, number, number, number,
];

/** A place, in logical pixels. */
export interface Point {
  /** To the right. */
  x: number;
  /** Down. */
  y: number;
}

export function identity(): Matrix {
  return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
}

export const IDENTITY: Readonly<Matrix> = /* @__PURE__ */ identity();

export function copy(out: Matrix, from: Readonly<Matrix>): Matrix {
  for (let i = 0; i < 16; i++) out[i] = from[i]!;
  return out;
}

/** `out = a b`. `out` may be either operand. */
export function multiply(out: Matrix, a: Readonly<Matrix>, b: Readonly<Matrix>): Matrix {
  // prettier-ignore
  const a0 = a[0], a1 = a[1], a2 = a[2], a3 = a[3], a4 = a[4], a5 = a[5], a6 = a[6], a7 = a[7],
    a8 = a[8], a9 = a[9], a10 = a[10], a11 = a[11], a12 = a[12], a13 = a[13], a14 = a[14], a15 = a[15];
  for (let i = 0; i < 16; i += 4) {
    // prettier-ignore
    const x = b[i]!, y = b[i + 1]!, z = b[i + 2]!, w = b[i + 3]!;
    out[i] = a0 * x + a4 * y + a8 * z + a12 * w;
    out[i + 1] = a1 * x + a5 * y + a9 * z + a13 * w;
    out[i + 2] = a2 * x + a6 * y + a10 * z + a14 * w;
    out[i + 3] = a3 * x + a7 * y + a11 * z + a15 * w;
  }
  return out;
}

// The functions below append one step to `m`, so that calls read like a CSS transform list.

export function translate(m: Matrix, x: number, y: number, z: number): void {
  for (let i = 0; i < 4; i++) m[12 + i]! += m[i]! * x + m[4 + i]! * y + m[8 + i]! * z;
}

export function scale(m: Matrix, x: number, y: number, z: number): void {
  for (let i = 0; i < 4; i++) {
    m[i]! *= x;
    m[4 + i]! *= y;
    m[8 + i]! *= z;
  }
}

export function skew(m: Matrix, x: number, y: number): void {
  for (let i = 0; i < 4 && (x !== 0 || y !== 0); i++) {
    const across = m[i]!;
    m[i]! += m[4 + i]! * Math.tan(y);
    m[4 + i]! += across * Math.tan(x);
  }
}

export function rotateX(m: Matrix, angle: number): void {
  turn(m, 4, 8, angle);
}

export function rotateY(m: Matrix, angle: number): void {
  turn(m, 8, 0, angle);
}

export function rotateZ(m: Matrix, angle: number): void {
  turn(m, 0, 4, angle);
}

export function perspective(m: Matrix, distance: number): void {
  for (let i = 0; i < 4; i++) m[8 + i]! -= m[12 + i]! / distance;
}

/** Of a sine or cosine. A card flipped by Math.PI must face the screen exactly, or it would count as tilted. */
export const exact = (value: number): number => (Math.abs(value) < 1e-12 ? 0 : value);

/** Turns the column at `from` toward the column at `to`. */
function turn(m: Matrix, from: number, to: number, angle: number): void {
  if (angle === 0) return;
  const cos = exact(Math.cos(angle));
  const sin = exact(Math.sin(angle));
  for (let i = 0; i < 4; i++) {
    const a = m[from + i]!;
    const b = m[to + i]!;
    m[from + i] = a * cos + b * sin;
    m[to + i] = b * cos - a * sin;
  }
}

export function project(m: Readonly<Matrix>, x: number, y: number): Point & { z: number } {
  const w = m[3] * x + m[7] * y + m[15];
  return {
    x: (m[0] * x + m[4] * y + m[12]) / w,
    y: (m[1] * x + m[5] * y + m[13]) / w,
    z: (m[2] * x + m[6] * y + m[14]) / w,
  };
}

/** The point of the plane z = 0 that `m` projects onto (x, y). Not finite if the plane is seen edge on. */
export function unproject(m: Readonly<Matrix>, x: number, y: number): Point {
  // prettier-ignore
  const a = m[0] - m[3] * x, b = m[4] - m[7] * x, e = m[15] * x - m[12],
    c = m[1] - m[3] * y, d = m[5] - m[7] * y, f = m[15] * y - m[13];
  const determinant = a * d - b * c;
  return { x: (e * d - b * f) / determinant, y: (a * f - e * c) / determinant };
}

/** Of the part that turns and scales. It is negative where `m` mirrors. */
export function determinant(m: Readonly<Matrix>): number {
  return m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9]) + m[8] * (m[1] * m[6] - m[2] * m[5]);
}

const eliminated = /* @__PURE__ */ identity();

/** By elimination on columns. `out` is not finite where there is no inverse. */
export function invert(out: Matrix, from: Readonly<Matrix>): Matrix {
  const m = copy(eliminated, from);
  copy(out, IDENTITY);
  for (let row = 0; row < 4; row++) {
    const own = row * 4;
    let best = own;
    for (let at = own + 4; at < 16; at += 4) if (Math.abs(m[at + row]!) > Math.abs(m[best + row]!)) best = at;
    if (best !== own) addColumns(m, out, own, best, Math.sign(m[own + row]! * m[best + row]!) || 1);
    addColumns(m, out, own, own, 1 / m[own + row]! - 1);
    for (let at = 0; at < 16; at += 4) if (at !== own) addColumns(m, out, at, own, -m[at + row]!);
  }
  return out;
}

function addColumns(a: Matrix, b: Matrix, to: number, from: number, times: number): void {
  for (let i = 0; i < 4; i++) {
    a[to + i]! += a[from + i]! * times;
    b[to + i]! += b[from + i]! * times;
  }
}

/** The length that one axis of `m` (0, 1 or 2) gives a unit. */
export function axisLength(m: Readonly<Matrix>, axis: number): number {
  return Math.sqrt(m[axis * 4]! ** 2 + m[axis * 4 + 1]! ** 2 + m[axis * 4 + 2]! ** 2);
}

/** Writes the three rows of an affine matrix, as the GPU reads them. */
export function storeRows(m: Readonly<Matrix>, out: Float32Array | Float64Array, at: number): void {
  for (let row = 0; row < 3; row++) for (let i = 0; i < 4; i++) out[at + row * 4 + i] = m[i * 4 + row]!;
}

export const hasPerspective = (m: Readonly<Matrix>): boolean => m[3] !== 0 || m[7] !== 0 || m[11] !== 0 || m[15] !== 1;

/** Whether `m` takes a sphere to a sphere. */
export function keepsShape(m: Readonly<Matrix>): boolean {
  const unit = axisLength(m, 0);
  const isUnit = (length: number) => Math.abs(length - unit) <= unit * 1e-6;
  return isUnit(axisLength(m, 1)) && isUnit(axisLength(m, 2)) && isUnit(Math.cbrt(Math.abs(determinant(m))));
}

/** How much `m` scales its plane, or NaN if that is not the same every way. */
export function evenScaleOf(m: Readonly<Matrix>): number {
  const square = m[0] * m[0] + m[1] * m[1];
  const uneven = Math.abs(m[4] * m[4] + m[5] * m[5] - square) + Math.abs(m[0] * m[4] + m[1] * m[5]);
  return uneven <= square * 1e-9 ? Math.sqrt(square) : NaN;
}

/** The least that `m` scales its plane in any direction: the smaller singular value of the part that turns and scales. */
export const leastScaleOf = (m: Readonly<Matrix>): number =>
  Math.abs(Math.sqrt((m[0] + m[5]) ** 2 + (m[1] - m[4]) ** 2) - Math.sqrt((m[0] - m[5]) ** 2 + (m[1] + m[4]) ** 2)) / 2;
