import type { Viewport } from '../frame/frame.js';
import type { Box } from '../math/box.js';
import { identity, type Matrix } from '../math/matrix.js';
import type { Footprint } from '../scene/footprint.js';
import type { Instance } from './instance.js';

/** The `Footprint` of one instance at a time. Its matrix is worked out only if it is read. */
export class InstanceFootprint implements Footprint {
  private instance!: Instance;
  private known: Readonly<Matrix> | null = null;
  private readonly scratch = identity();

  of(instance: Instance): this {
    this.instance = instance;
    this.known = null;
    return this;
  }

  get viewport(): Viewport {
    return this.instance.space.viewport;
  }

  get window(): Box {
    return this.instance.space.window;
  }

  get matrix(): Readonly<Matrix> {
    return (this.known ??= this.instance.matrixIn(this.scratch));
  }
}
