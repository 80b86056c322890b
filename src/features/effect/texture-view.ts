import type { Texture2D } from 'regl';
import type { PixelRect } from '../../frame/frame.js';

/** Where a box of the canvas's device pixels is in a texture. */
export class TextureView {
  texture: Texture2D | null = null;
  /** For a shader: a scale and an offset from the canvas to texels, the texels that hold the box, and then those of `repeatPast`. */
  readonly numbers = new Float32Array(16);

  /** The box starts at (`x`, `y`) from the top left of a texture that is `height` high, at 1 / `factor` of its size. */
  set(texture: Texture2D | null, height: number, box: PixelRect, x: number, y: number, factor: number): this {
    const { numbers } = this;
    this.texture = texture;
    numbers[0] = 1 / factor;
    numbers[1] = -1 / factor;
    numbers[2] = x - box.left / factor;
    numbers[3] = height - y + box.top / factor;
    numbers[4] = x;
    numbers[5] = height - y - Math.ceil((box.bottom - box.top) / factor);
    numbers[6] = x + Math.ceil((box.right - box.left) / factor);
    numbers[7] = height - y;
    numbers.fill(-1e6, 8, 10).fill(1e6, 10, 12);
    return this;
  }

  /** Has a blur repeat the pixels inside a box of the canvas, where the picture has less outside it. */
  repeatPast({ left, top, right, bottom }: PixelRect): this {
    const { numbers } = this;
    numbers[8] = left + 0.5;
    numbers[9] = top + 0.5;
    numbers[10] = right - 0.5;
    numbers[11] = bottom - 0.5;
    return this;
  }
}
