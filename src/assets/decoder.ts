import { imageKinds, type TextureSource } from './bitmap.js';
import { decodeAhead } from './decode-ahead.js';
import { isUntaggedPng } from './png.js';
import { sizedSvg } from './svg.js';

export interface Fetched {
  readonly file: Blob;
  /** The URL that a redirect led to. */
  readonly movedTo?: string | undefined;
}

/** All that loading needs from the platform. */
export interface Decoder {
  /** Set where there is no browser to measure and paint text. */
  readonly headless?: boolean;
  /** Rejects with the cause. The caller names the URL. */
  fetch(url: string): Promise<Fetched>;
  image(file: Blob): Promise<TextureSource>;
}

export const NOT_AN_IMAGE = 'it is damaged, or not an image';

export const browserDecoder: Decoder = {
  async fetch(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`.trim());
    return { file: await response.blob(), movedTo: response.redirected ? response.url : undefined };
  },

  // An image element, unlike an ImageBitmap, can be uploaded both premultiplied and straight, and can hold SVG.
  async image(file) {
    const svg = await sizedSvg(file);
    const image = new Image();
    imageKinds.set(image, svg ? 'vector' : (await isUntaggedPng(file)) ? 'untagged' : 'raster');
    const url = URL.createObjectURL(svg ?? file);
    try {
      image.src = url;
      if (!(await loadEnd(image))) throw new Error(NOT_AN_IMAGE);
    } finally {
      URL.revokeObjectURL(url);
    }
    if (!svg) await decodeAhead(image, file);
    return image;
  },
};

/** Waits for the load that an image has started, and gives whether it worked. */
export function loadEnd(image: HTMLImageElement): Promise<boolean> {
  return new Promise((resolve) => {
    image.addEventListener('load', () => resolve(true), { once: true });
    image.addEventListener('error', () => resolve(false), { once: true });
  });
}
