import type { Framebuffer2D } from 'regl';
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
  for (let i = 0; i < data.length; i += 4) {
    const alpha = data[i + 3]!;
    if (alpha > 0 && alpha < 255) for (let c = i; c < i + 3; c++) data[c] = (data[c]! * 255) / alpha;
  }
  return image;
}
