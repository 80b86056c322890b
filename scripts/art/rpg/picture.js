// A small canvas for pixel art. A colour is `0xRRGGBB`, or `[0xRRGGBB, alpha]`.
import { mkdirSync, writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { chance } from '../chance.js';

const FOLDER = 'stories/public/rpg';
mkdirSync(FOLDER, { recursive: true });

export const INK = 0x2b2133;
export const range = (length) => [...Array(length).keys()];
export const saveJson = (name, json) => writeFileSync(`${FOLDER}/${name}`, `${JSON.stringify(json)}\n`);

/** The colour at a share of the way along a ramp, with a chequer where two meet. */
export function shade(ramp, share, x, y) {
  const index = Math.floor(share * ramp.length + ((x + y) % 2 ? 0.12 : -0.12));
  return ramp[Math.min(Math.max(index, 0), ramp.length - 1)];
}

export class Picture {
  constructor(width, height) {
    Object.assign(this, { width, height, pixels: Array.from({ length: width * height }) });
  }

  /** Rows of letters, parted by white space. A letter that is not in the palette is clear. */
  static of(text, palette) {
    const rows = text.trim().split(/\s+/);
    return new Picture(rows[0].length, rows.length).paint((x, y) => palette[rows[y][x]]);
  }

  at(x, y) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height ? this.pixels[y * this.width + x] : undefined;
  }

  /** `color` may be a function of the pixel within the rectangle, which gives nothing to leave that as it is. */
  rect(left, top, width, height, color) {
    for (let y = Math.max(top, 0); y < Math.min(top + height, this.height); y++) {
      for (let x = Math.max(left, 0); x < Math.min(left + width, this.width); x++)
        this.pixels[y * this.width + x] =
          (typeof color === 'function' ? color(x - left, y - top) : color) ?? this.at(x, y);
    }
    return this;
  }

  paint(color) {
    return this.rect(0, 0, this.width, this.height, color);
  }

  /** With a ramp from dark to light, it is a ball that is lit from the top left. */
  oval(centerX, centerY, radiusX, radiusY, color, rough = 0) {
    return this.paint((x, y) => {
      const [u, v] = [(x + 0.5 - centerX) / radiusX, (y + 0.5 - centerY) / radiusY];
      const grain = (chance(x >> 1, y >> 1, centerX) - 0.5) * rough;
      if (Math.hypot(u, v) > 1 + grain * 0.5) return undefined;
      return color.length > 2 ? shade(color, 0.52 - u * 0.2 - v * 0.42 + grain, x, y) : color;
    });
  }

  put(picture, left = 0, top = 0) {
    return this.rect(left, top, picture.width, picture.height, (x, y) => picture.at(x, y));
  }

  mirrored() {
    return new Picture(this.width, this.height).paint((x, y) => this.at(this.width - 1 - x, y));
  }

  /** With a line around it, where there is room. */
  outlined(color = INK) {
    const touches = (x, y) =>
      (this.at(x - 1, y) ?? this.at(x + 1, y) ?? this.at(x, y - 1) ?? this.at(x, y + 1)) !== undefined;
    return new Picture(this.width, this.height).paint((x, y) => this.at(x, y) ?? (touches(x, y) ? color : undefined));
  }

  /** With a shadow on the ground at its foot. */
  grounded(radiusX, radiusY = 3) {
    return new Picture(this.width, this.height)
      .oval(this.width / 2, this.height - radiusY, radiusX, radiusY, [0x14283c, 80])
      .put(this);
  }

  save(name) {
    const png = new PNG({ width: this.width, height: this.height });
    for (const [i, pixel] of this.pixels.entries()) {
      const [rgb, alpha = 255] = [pixel].flat();
      if (rgb !== undefined) png.data.set([rgb >> 16, (rgb >> 8) & 255, rgb & 255, alpha], i * 4);
    }
    writeFileSync(`${FOLDER}/${name}`, PNG.sync.write(png));
    return { image: name, imagewidth: this.width, imageheight: this.height };
  }
}

/** Lays pictures out in rows. Gives the sheet, and each one's rectangle in it. */
export function pack(pictures, width) {
  let [x, y, bottom] = [0, 0, 0];
  const places = pictures.map((picture) => {
    if (x + picture.width > width) [x, y] = [0, bottom];
    bottom = Math.max(bottom, y + picture.height);
    return { x: (x += picture.width) - picture.width, y, width: picture.width, height: picture.height };
  });
  return {
    places,
    sheet: pictures.reduce(
      (sheet, picture, i) => sheet.put(picture, places[i].x, places[i].y),
      new Picture(width, bottom),
    ),
  };
}
