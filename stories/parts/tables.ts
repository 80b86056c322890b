import { createTexture, type Texture } from 'multiplane';

type Rgb = [red: number, green: number, blue: number];

function paint(width: number, height: number, colorAt: (x: number, y: number) => Rgb): Texture {
  const data = new Uint8ClampedArray(width * height * 4);
  for (let i = 0; i < width * height; i++)
    data.set([...colorAt(i % width, Math.floor(i / width)).map((channel) => channel * 255), 255], i * 4);
  return createTexture({ data, width, height });
}

/** A strip for `lut`, as a paint program would export one: each of its colours has been through `grade`. */
const tableOf = (grade: (...color: Rgb) => Rgb): Texture =>
  paint(256, 16, (x, y) => grade((x % 16) / 15, y / 15, Math.floor(x / 16) / 15));

/** Cold and dim, but for what is bright and warm, such as a lit window. */
export const NIGHT = tableOf((red, green, blue) => {
  const light = (red * 0.3 + green * 0.5 + blue * 0.2) ** 1.5;
  const kept = Math.min(Math.max((red + green - blue * 0.8 - 1.3) * 6, 0), 1);
  const cold: Rgb = [light * 0.3 + red * 0.1, light * 0.42 + green * 0.08 + 0.02, light * 0.7 + 0.14];
  return [red, green, blue].map((own, i) => cold[i]! + (own - cold[i]!) * kept) as Rgb;
});

export const SEPIA = tableOf((red, green, blue) => {
  const light = red * 0.3 + green * 0.6 + blue * 0.1;
  return [light ** 0.6, light ** 0.95 * 0.95, light ** 1.6 * 0.8];
});

/** A map for `displace`. */
export const WAVES = paint(64, 64, (x, y) => [0.5 + Math.sin(y / 2.4) / 2, 0.5 + Math.sin(x / 5) / 6, 0]);
