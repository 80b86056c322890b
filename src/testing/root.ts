import { replaceSharedLibrary, type Library } from '../assets/library.js';
import type { Frame } from '../draw/steps.js';
import { mount, type MountOptions } from '../react/mount.js';
import type { Root } from '../react/root.js';
import type { RootOptions } from '../stage/options.js';
import { Stage, type Backend } from '../stage/stage.js';

/** Takes frames, and only counts them. */
class NoBackend implements Backend {
  drawCalls = 0;
  readonly gpuBytes = 0;
  readonly textureLimit = Infinity;

  draw({ steps }: Frame): void {
    const counts = steps.items
      .slice(0, steps.length)
      .map((step) => (step.kind === 'mesh' ? step.calls.length : Number(step.kind === 'quads')));
    this.drawCalls = counts.reduce((sum, count) => sum + count, 0);
  }

  requestFrame(): number {
    return 0;
  }

  cancelFrame(): void {}

  /** An unhandled rejection fails the test run. */
  report(error: unknown): void {
    void Promise.reject(error as Error);
  }
}

/** The real reconciler and planner, with no GL. */
export function openHeadlessRoot(
  subject: string,
  library: Library,
  options: RootOptions,
  mountOptions: MountOptions,
): Root {
  // With no browser, `loadTexture` and its kin have nowhere else to load from.
  if (typeof WebGL2RenderingContext === 'undefined') replaceSharedLibrary(library);
  const stage = new Stage(subject, library, new NoBackend());
  function configure(changes: RootOptions): void {
    stage.configure({ ...changes, frameloop: 'manual' });
    const { width = 800, height = 600, pixelRatio = 1 } = stage.options;
    stage.resize({ width, height, pixelRatio }, Math.round(width * pixelRatio), Math.round(height * pixelRatio));
  }
  configure(options);
  function readPixels(): never {
    throw new Error('A headless scene has no picture to read. Use pixel(x, y) of multiplane/testing.');
  }
  return mount(stage, { configure, readPixels, release() {} }, mountOptions);
}
