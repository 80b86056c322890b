/** Where there is no browser, a package may stand in for its canvases. */
export const canvases: { create?: (width: number, height: number) => HTMLCanvasElement } = {};

/** A canvas that is not in the page. A worker has only `OffscreenCanvas`, which Safari 15 lacks. */
export function createCanvas(width: number, height: number): HTMLCanvasElement {
  if (canvases.create) return canvases.create(width, height);
  if (typeof document === 'undefined') return new OffscreenCanvas(width, height) as never;
  return Object.assign(document.createElement('canvas'), { width, height });
}

/** The context of such a canvas. It stays on the CPU, where its pixels are read and no loss of context reaches them. */
export const createContext2d = (width: number, height: number): CanvasRenderingContext2D =>
  createCanvas(width, height).getContext('2d', { willReadFrequently: true })!;

/** Browsers give a PNG for a type that they cannot write. */
export function encodeImage(image: ImageData, type: string, quality: number | undefined): Promise<Blob | null> {
  const context = createContext2d(image.width, image.height);
  const canvas = context.canvas as HTMLCanvasElement | OffscreenCanvas;
  context.putImageData(image, 0, 0);
  if ('convertToBlob' in canvas) return canvas.convertToBlob({ type, quality: quality as number });
  return new Promise((resolve) => canvas.toBlob(resolve, type, quality));
}
