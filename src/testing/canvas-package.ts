import { vectors, type PixelData } from '../assets/bitmap.js';
import { canvases } from '../assets/canvas.js';
import { NOT_AN_IMAGE } from '../assets/decoder.js';
import { sizeOfSvg } from '../assets/svg.js';
import { bufferOf, inNode, requirePackage, type Bytes } from './node.js';

// The optional package `@napi-rs/canvas` paints text and SVG, and decodes the rarer formats of images.

type NativeImage = HTMLImageElement & { src: unknown };

export interface CanvasPackage {
  createCanvas(this: void, width: number, height: number): HTMLCanvasElement;
  loadImage(bytes: Bytes): Promise<NativeImage>;
  Image: new () => NativeImage;
}

/** An SVG is painted no longer than this, and stretched from there. */
const LONGEST_SVG = 8192;

let loaded: CanvasPackage | null | undefined;

export function canvasPackage(): CanvasPackage | null {
  if (loaded !== undefined) return loaded;
  try {
    loaded = inNode() ? (requirePackage('@napi-rs/canvas') as CanvasPackage) : null;
  } catch (error) {
    if ((error as { code?: string }).code !== 'MODULE_NOT_FOUND') throw error;
    loaded = null;
  }
  if (loaded) canvases.create = loaded.createCanvas;
  return loaded;
}

function pixelsOf({ createCanvas }: CanvasPackage, image: NativeImage): PixelData {
  const { width, height } = image;
  if (!(width > 0 && height > 0)) throw new Error(NOT_AN_IMAGE);
  const context = createCanvas(width, height).getContext('2d')!;
  context.drawImage(image, 0, 0);
  return { data: context.getImageData(0, 0, width, height).data, width, height };
}

export async function decodeNatively(canvas: CanvasPackage, bytes: Bytes): Promise<PixelData> {
  const image = await canvas.loadImage(bytes).catch((cause: unknown) => {
    throw new Error(NOT_AN_IMAGE, { cause });
  });
  return pixelsOf(canvas, image);
}

/** Its root element is written anew for each size, since the package sizes an SVG otherwise than a browser does. */
export function paintSvg(canvas: CanvasPackage, bytes: Bytes): PixelData {
  const text = new TextDecoder().decode(bytes).replace(/<!--.*?-->/gs, '');
  const [tag] = /<svg\b("[^"]*"|'[^']*'|[^'">])*/.exec(text) ?? [];
  if (!tag) throw new Error(NOT_AN_IMAGE);
  const attribute = (name: string) => new RegExp(`\\s${name}\\s*=\\s*(["'])(.*?)\\1`, 's').exec(tag)?.[2];
  const { width, height } = sizeOfSvg(attribute);
  const rest = tag.replace(/\s(width|height|viewBox)\s*=\s*(["']).*?\2/gs, '').slice('<svg'.length);
  function enlarged(wanted: number): NativeImage {
    const times = Math.min(wanted, LONGEST_SVG / Math.max(width, height));
    const size = `width="${Math.round(width * times)}" height="${Math.round(height * times)}"`;
    const sized = `<svg ${size} viewBox="${attribute('viewBox') ?? `0 0 ${width} ${height}`}"${rest}`;
    return Object.assign(new canvas.Image(), { src: bufferOf(text.replace(tag!, () => sized)) });
  }
  const pixels = pixelsOf(canvas, enlarged(1));
  vectors.set(pixels, { width: pixels.width, height: pixels.height, enlarged });
  return pixels;
}
