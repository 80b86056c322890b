import type { Framebuffer2D } from 'regl';
import { unpremultiply } from '../../math/color.js';
import type { GlDevice } from './device.js';

/** The pixels of a framebuffer, or with `null` of the canvas: top row first, with straight alpha. */
export function readImage(
  device: GlDevice,
  framebuffer: Framebuffer2D | null,
  width: number,
  height: number,
): ImageData {
  const { gl } = device;
  const bytes = new Uint8Array(width * height * 4);
  device.bind(framebuffer, null);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  device.unbind();
  const image = new ImageData(width, height);
  const { data } = image;
  for (let y = 0; y < height; y++)
    data.set(bytes.subarray(y * width * 4, (y + 1) * width * 4), (height - 1 - y) * width * 4);
  unpremultiply(data);
  return image;
}
