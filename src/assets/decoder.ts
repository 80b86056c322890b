import type { TextureSource } from './bitmap.js';

/** All that loading needs from the platform. */
export interface Decoder {
  /** Set where there is no browser to measure and paint text. */
  readonly headless?: boolean;
  /** Rejects with the cause. The caller names the URL. */
  fetch(url: string): Promise<Blob>;
  image(file: Blob): Promise<TextureSource>;
}

export const browserDecoder: Decoder = {
  async fetch(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`.trim());
    return response.blob();
  },

  // An image element, unlike an ImageBitmap, can be uploaded both premultiplied and straight, and can hold SVG.
  async image(file) {
    const image = new Image();
    const url = URL.createObjectURL(file);
    try {
      await new Promise((resolve, reject) => {
        image.addEventListener('load', resolve);
        image.addEventListener('error', () => reject(new Error('it is damaged, or not an image')));
        image.src = url;
      });
    } finally {
      URL.revokeObjectURL(url);
    }
    return image;
  },
};
