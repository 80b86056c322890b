import type { TextureSource } from './bitmap.js';
import { decodeRaster } from './raster.js';
import { decodeSvg, isSvg } from './svg.js';
import { decodeDataUrl } from './url.js';

export interface Fetched {
  readonly file: Blob;
  /** The URL that a redirect led to. */
  readonly movedTo?: string | undefined;
}

/** All that loading needs from the platform. */
export interface Decoder {
  /** False where there is no canvas to measure and paint text with. */
  readonly paintsText: boolean;
  /** Rejects with the cause. The caller names the URL. */
  fetch(url: string): Promise<Fetched>;
  /** `url` is where the file came from, if it was one of its own. */
  image(file: Blob, url?: string): Promise<TextureSource>;
}

export const NOT_AN_IMAGE = 'it is damaged, or not an image';

/** Formats that games and artists use and that no browser reads, by how their files start. */
const UNREAD = /^(DDS|.KTX|PVR|PKM|sB|8BPS|II\*|MM.\*|v\/1|#\?R|.«¡\\)/;

/** The error for a file that could not be decoded, given its first bytes as Latin-1. */
export const undecodable = (start: string): Error =>
  new Error(
    `${UNREAD.test(start) ? 'its format is not read' : NOT_AN_IMAGE}. Images must be PNG, JPEG, WebP, AVIF, GIF or SVG`,
  );

export const browserDecoder: Decoder = {
  paintsText: true,

  async fetch(url) {
    // A strict policy does not let these be fetched.
    if (url.startsWith('data:')) {
      const { bytes, type } = decodeDataUrl(url);
      return { file: new Blob([bytes], { type }) };
    }
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`.trim());
    return { file: await response.blob(), movedTo: response.redirected ? response.url : undefined };
  },

  async image(file, url) {
    const image = await ((await isSvg(file)) ? decodeSvg(file, url) : decodeRaster(file));
    if (!image) throw undecodable(new TextDecoder('latin1').decode(await file.slice(0, 4).arrayBuffer()));
    return image;
  },
};
