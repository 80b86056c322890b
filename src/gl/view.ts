import type { Texture2D } from 'regl';
import type { Box } from '../math/box.js';

/** Where a box of the canvas's device pixels is in a texture. */
export class View {
  texture: Texture2D | null = null;
  /** For a shader: a scale and an offset from the canvas to texels, and then the texels that hold the box. */
  readonly numbers = new Float32Array(16);

  /** The box starts at (`x`, `y`) from the top left of a texture that is `height` high, at 1 / `factor` of its size. */
  set(texture: Texture2D | null, height: number, box: Box, x: number, y: number, factor: number): this {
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
    return this;
  }
}
