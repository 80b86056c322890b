import type { GpuArray } from '../../assets/gpu-array.js';
import { List } from '../../math/pool.js';
import type { FrameWriter } from '../../render/frame-writer.js';
import type { ArrayRef, ArrayRelease, ArrayUpload, ArrayUsage } from './commands.js';

/** An array that no frame draws with is kept for at least this many, and less than twice as many. */
const GRACE_FRAMES = 120;

interface Resident extends ArrayRef {
  readonly usage: ArrayUsage;
  /** That of the last upload. */
  version: number;
  /** The last frame that drew with it. */
  usedIn: number;
}

/** Keeps track of the arrays that meshes read on the GPU. Each is uploaded when it is first drawn with, or has changed. */
export class ArrayCache {
  private readonly residents = new Map<GpuArray, Resident>();
  private readonly used = new List<GpuArray>();
  private frames = 0;

  constructor(private readonly frame: FrameWriter) {}

  /** The id of an array that this frame draws with. */
  use(array: GpuArray, usage: ArrayUsage): number {
    let resident = this.residents.get(array);
    if (!resident)
      this.residents.set(array, (resident = { array: this.frame.createId(), usage, version: -1, usedIn: -1 }));
    if (resident.usedIn !== this.frames) this.used.push(array);
    resident.usedIn = this.frames;
    return resident.array;
  }

  /** Adds the uploads of this frame. With `everything`, the back end holds none. */
  flush(everything: boolean): void {
    const { residents, used, frame } = this;
    if (everything) for (const resident of residents.values()) resident.version = -1;
    for (let i = 0; i < used.length; i++) {
      const { data, size, length, version } = used.at(i);
      const resident = residents.get(used.at(i))!;
      if (resident.version === version) continue;
      resident.version = version;
      const upload: ArrayUpload = { kind: 'array', array: resident.array, usage: resident.usage, data, size, length };
      frame.upload(upload, length * data.BYTES_PER_ELEMENT);
    }
    used.clear();
    if (++this.frames % GRACE_FRAMES === 0) this.sweep(GRACE_FRAMES);
  }

  /** Frees what none of the last so many frames has drawn with. */
  sweep(frames: number): void {
    for (const [source, { array, usedIn }] of this.residents) {
      if (this.frames - usedIn <= frames) continue;
      const release: ArrayRelease = { kind: 'release-array', array };
      this.frame.upload(release, 0);
      this.residents.delete(source);
    }
  }
}
