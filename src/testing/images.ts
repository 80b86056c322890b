import type { PixelData } from '../assets/bitmap.js';
import { NOT_AN_IMAGE, undecodable } from '../assets/decoder.js';
import type { Picture } from '../backends/cpu/renderer.js';
import { decodeNatively, paintSvg, type CanvasPackage } from './canvas-package.js';
import { bufferOf, requirePackage, type Bytes } from './node.js';

interface PngPackage {
  PNG: { sync: { read(bytes: Uint8Array): PixelData; write(image: PixelData): Uint8Array<ArrayBuffer> } };
}

interface JpegPackage {
  decode(bytes: Uint8Array, options: object): PixelData & { exifBuffer?: Uint8Array };
}

/** The starts of the files that only the canvas package reads. */
const SVG = /^(\xef\xbb\xbf)?\s*<(?!!doctype html|html)/i;
const OTHER = /^(GIF8|RIFF....WEBP|....ftyp|BM|\0\0[^]\0)/s;

/** Gives `undefined` for an image of a kind that cannot be decoded here, and throws for a file that is no image. */
export function decodeImage(bytes: Bytes, canvas: CanvasPackage | null): PixelData | Promise<PixelData> | undefined {
  const start = bytes.toString('latin1', 0, 256);
  if (start.startsWith('PNG', 1)) return orDamaged(() => decodePng(bytes));
  if (start.startsWith('\xff\xd8')) return orDamaged(() => decodeJpeg(bytes));
  if (SVG.test(start)) return canvas ? paintSvg(canvas, bytes) : undefined;
  if (OTHER.test(start)) return canvas ? decodeNatively(canvas, bytes) : undefined;
  throw undecodable(start);
}

function orDamaged(decode: () => PixelData): PixelData {
  try {
    return decode();
  } catch (cause) {
    throw new Error(NOT_AN_IMAGE, { cause });
  }
}

export function decodePng(bytes: Bytes): PixelData {
  // Browsers ignore what follows the last chunk, and the decoder does not.
  const whole = bytes.subarray(0, bytes.lastIndexOf('IEND') + 8);
  const { data, width, height } = (requirePackage('pngjs') as PngPackage).PNG.sync.read(whole);
  return { data, width, height };
}

export const encodePng = ({ data, width, height }: Picture): Uint8Array<ArrayBuffer> =>
  (requirePackage('pngjs') as PngPackage).PNG.sync.write({ data: bufferOf(data.buffer), width, height });

function decodeJpeg(bytes: Bytes): PixelData {
  const options = { useTArray: true, maxMemoryUsageInMB: 2048 };
  const { data, width, height, exifBuffer } = (requirePackage('jpeg-js') as JpegPackage).decode(bytes, options);
  return upright({ data, width, height }, exifBuffer ? orientationOf(exifBuffer) : 1);
}

/** From 1 to 8. The block is a byte of padding, and then a TIFF whose first directory may have the tag. */
function orientationOf(exif: Uint8Array): number {
  const tiff = new DataView(exif.buffer, exif.byteOffset + 1, exif.length - 1);
  const little = tiff.getUint8(0) === 0x49;
  const directory = tiff.getUint32(4, little);
  for (
    let i = 0, at = directory + 2;
    at + 12 <= tiff.byteLength && i < tiff.getUint16(directory, little);
    i++, at += 12
  )
    if (tiff.getUint16(at, little) === 0x112) return tiff.getUint16(at + 8, little);
  return 1;
}

/** A photograph as a browser shows it. */
function upright(stored: PixelData, orientation: number): PixelData {
  if (!(orientation > 1 && orientation <= 8)) return stored;
  const turned = orientation > 4;
  const [flipsX, flipsY] = [[2, 3, 7, 8].includes(orientation), [3, 4, 6, 7].includes(orientation)];
  const [width, height] = turned ? [stored.height, stored.width] : [stored.width, stored.height];
  const data = new Uint8Array(width * height * 4);
  for (let at = 0; at < width * height; at++) {
    const [column, row] = [at % width, Math.floor(at / width)];
    const [x, y] = turned ? [row, column] : [column, row];
    const from = ((flipsY ? stored.height - 1 - y : y) * stored.width + (flipsX ? stored.width - 1 - x : x)) * 4;
    for (let i = 0; i < 4; i++) data[at * 4 + i] = stored.data[from + i]!;
  }
  return { data, width, height };
}
