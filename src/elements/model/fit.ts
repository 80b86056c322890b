import type { ModelData, Vector } from '../../assets/model.js';
import type { Box } from '../../math/box.js';

/** How a model's own coordinates are stretched into its node's space. */
export class Fit {
  x = 1;
  y = 1;
  z = 1;
  /** Whether that turns its faces inside out. Turning a glTF's y down does not: it then looks as it was made. */
  mirrored = false;

  /** `size` is what its longest side should be at rest. */
  set({ rest: { box }, flipsY }: ModelData, stretch: Vector | undefined, size: number | undefined): void {
    const [x, y, z] = stretch ?? [1, 1, 1];
    const longest = Math.max(
      Math.abs(x * (box.right - box.left)),
      Math.abs(y * (box.bottom - box.top)),
      Math.abs(z * (box.near - box.far)),
    );
    const unit = size !== undefined && longest > 0 && longest < Infinity ? size / longest : 1;
    this.x = x * unit;
    this.y = y * unit * (flipsY ? -1 : 1);
    this.z = z * unit;
    this.mirrored = x * y * z * unit < 0;
  }

  /** Sets `out` to a box of the model, in the node's space. */
  apply(box: Box, out: Box): Box {
    out.clear();
    if (box.empty) return out;
    out.addPoint(box.left * this.x, box.top * this.y, box.far * this.z);
    out.addPoint(box.right * this.x, box.bottom * this.y, box.near * this.z);
    return out;
  }
}
