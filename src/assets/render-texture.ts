import { aPositiveNumber, badValue, checkOptions } from '../validate/rules.js';
import { Bitmap } from './bitmap.js';
import { Texture, TEXTURE_RULES, type TextureOptions } from './texture.js';

/** The options of `useRenderTexture`. */
export interface RenderTextureOptions extends Pick<TextureOptions, 'filter' | 'wrap' | 'mipmaps'> {
  /** Texels to a logical pixel. By default the canvas's pixel ratio at the time, rounded up, or 1 under `pixelArt`. */
  resolution?: number | undefined;
}

/** No GPU has larger textures. */
const LONGEST_SIDE = 2 ** 15;

/** A clear texture that a `<RenderTexture>` can draw into. `subject` names the caller in errors. */
export function createRenderTexture(
  subject: string,
  width: number,
  height: number,
  options: RenderTextureOptions,
  defaultResolution: number,
): Texture {
  const { filter, wrap, mipmaps, resolution: aResolution } = TEXTURE_RULES;
  checkOptions(subject, options, { filter, wrap, mipmaps, resolution: aResolution });
  const { resolution = defaultResolution, ...sampling } = options;
  const texelsOf = (name: string, length: number) => {
    if (!aPositiveNumber.accepts(length)) throw badValue(subject, name, length, aPositiveNumber.expected);
    if (length * resolution > LONGEST_SIDE)
      throw badValue(subject, name, length, `The limit is ${LONGEST_SIDE} texels.`);
    return Math.max(Math.round(length * resolution), 1);
  };
  const source = { data: [], width: texelsOf('width', width), height: texelsOf('height', height) };
  return new Texture(new Bitmap(source, { ...sampling, rendered: true }, 'A render texture'), resolution);
}
