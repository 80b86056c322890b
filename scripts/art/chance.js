/** A number from 0 to 1 that is always the same for one place and seed. */
export const chance = (x, y, seed = 0) => Math.abs(Math.sin(x * 127.1 + y * 311.7 + seed * 74.7) * 43758.5453) % 1;
