import { commands } from 'vitest/browser';

/** A thumbnail's pixel is the mean of a square of this side. */
export const CELL = 6;

export function thumbnailOf({ data, width, height }) {
  const thumbnail = new ImageData(Math.floor(width / CELL), Math.floor(height / CELL));
  for (let cell = 0; cell < thumbnail.width * thumbnail.height; cell++) {
    const [left, top] = [(cell % thumbnail.width) * CELL, Math.floor(cell / thumbnail.width) * CELL];
    const sum = [0, 0, 0];
    for (let i = 0; i < CELL * CELL; i++) {
      for (let c = 0; c < 3; c++) sum[c] += data[((top + Math.floor(i / CELL)) * width + left + (i % CELL)) * 4 + c];
    }
    thumbnail.data.set([...sum.map((value) => Math.round(value / CELL ** 2)), 255], cell * 4);
  }
  return thumbnail;
}

/** The largest difference of a channel. */
export function distance(a, b) {
  if (a.width !== b.width || a.height !== b.height) return Infinity;
  return a.data.reduce((most, value, i) => Math.max(most, Math.abs(value - b.data[i])), 0);
}

const contextOf = ({ width, height }) =>
  Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');

export async function save(path, thumbnail) {
  const context = contextOf(thumbnail);
  context.putImageData(thumbnail, 0, 0);
  await commands.writeFile(path, context.canvas.toDataURL().split(',')[1], 'base64');
}

export async function load(path) {
  const image = new Image();
  image.src = `data:image/png;base64,${await commands.readFile(path, 'base64')}`;
  await image.decode();
  const context = contextOf(image);
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height);
}

/** Saves a whole picture as WebP. The small ones are pixel art, and are doubled. */
export async function saveForManual(path, picture) {
  const scale = picture.width < 400 ? 2 : 1;
  const context = contextOf({ width: picture.width * scale, height: picture.height * scale });
  const { canvas } = context;
  context.imageSmoothingEnabled = false;
  context.drawImage(await createImageBitmap(picture), 0, 0, canvas.width, canvas.height);
  await commands.writeFile(path, canvas.toDataURL('image/webp', scale > 1 ? 1 : 0.88).split(',')[1], 'base64');
}
