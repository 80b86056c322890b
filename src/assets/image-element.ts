import { vectors, type Bitmap, type TextureSource } from './bitmap.js';
import { createCanvas } from './canvas.js';
import { browserDecoder, NOT_AN_IMAGE } from './decoder.js';
import { decodeSvg, DEFAULT_SIZE, isSvg, loadEnd } from './svg.js';

// An app's own <img> does not always tell the size of its file. A srcset divides `naturalWidth` by a density, and an
// SVG with no size reports one that the browser made up. In both cases the file is opened again, to stand in for it.

const RASTER_URL = /^data:image\/(?!svg)|^[^?#]*\.(a?png|jpe?g|gif|webp|avif|bmp|ico)($|[?#])/i;

const hasDensity = (image: HTMLImageElement) => image.srcset !== '' || image.parentElement?.localName === 'picture';

function mayBeUnsized({ naturalWidth: width, naturalHeight: height, currentSrc }: HTMLImageElement): boolean {
  const fitted = Math.max(width / DEFAULT_SIZE.width, height / DEFAULT_SIZE.height) === 1;
  return (width === 0 || height === 0 || fitted) && !RASTER_URL.test(currentSrc);
}

/** Whether WebGL reads an image at its `naturalWidth` and `naturalHeight`. It reads an SVG at its size on the page. */
export function uploadsAtNaturalSize(image: HTMLImageElement): boolean {
  if (vectors.has(image) || hasDensity(image) || mayBeUnsized(image)) return false;
  return (
    RASTER_URL.test(image.currentSrc) || (image.width === image.naturalWidth && image.height === image.naturalHeight)
  );
}

/** Keeps a bitmap true to an app's `<img>`, through each file that it loads. */
export function followImage(bitmap: Bitmap, image: HTMLImageElement): void {
  let turn = 0;

  function show(source: TextureSource, density: number, error?: Error): void {
    Object.assign(bitmap, { source, density, error }).update();
  }

  function wait(work: Promise<unknown>): void {
    const pending: Promise<unknown> = work.then(() => {
      if (bitmap.pending === pending) bitmap.pending = undefined;
      return bitmap.pending;
    });
    bitmap.pending = pending;
  }

  async function replace(): Promise<void> {
    const started = turn;
    // If the file cannot be had again, the element itself is drawn, at the size that it reports.
    const standIn = await reopen(image).catch(() => undefined);
    if (started !== turn) return;
    if (standIn) show(standIn, vectors.has(standIn) ? 1 : standIn.width / image.naturalWidth);
    else if (bitmap.width === 0) onError();
  }

  function onLoad(): void {
    turn++;
    show(image, 1);
    if (hasDensity(image) || mayBeUnsized(image)) wait(replace());
  }

  function onError(): void {
    turn++;
    show(image, 1, bitmap.unreadable(NOT_AN_IMAGE));
  }

  image.addEventListener('load', onLoad);
  image.addEventListener('error', onError);
  if (!image.complete) {
    // A lazy image may never start.
    if (image.loading !== 'lazy') wait(loadEnd(image));
  } else if (image.naturalWidth > 0) onLoad();
  else if (image.currentSrc) (isBroken(image) ? onError : onLoad)();
}

/** Tells a failed image from an SVG with no size, which also has a `naturalWidth` of 0 in some browsers. */
function isBroken(image: HTMLImageElement): boolean {
  try {
    createCanvas(1, 1).getContext('2d')!.drawImage(image, 0, 0);
    return false;
  } catch {
    return true;
  }
}

async function reopen(image: HTMLImageElement): Promise<TextureSource | undefined> {
  const { currentSrc, crossOrigin, referrerPolicy } = image;
  const file = mayBeUnsized(image) && (await browserDecoder.fetch(currentSrc)).file;
  if (file && (await isSvg(file))) return decodeSvg(file, currentSrc);
  if (!hasDensity(image)) return undefined;
  const plain = Object.assign(new Image(), { crossOrigin, referrerPolicy, src: currentSrc });
  return (await loadEnd(plain)) ? plain : undefined;
}
