import { replaceSharedLibrary, type Library } from '../assets/library.js';
import type { FrameResult } from '../backends/backend.js';
import type { MeshCommand } from '../features/mesh/commands.js';
import type { Command, Frame } from '../frame/frame.js';
import { mount, type MountOptions } from '../react/mount.js';
import type { Root } from '../react/root.js';
import type { RootOptions } from '../runtime/options.js';
import type { Platform } from '../runtime/platform.js';
import { Stage } from '../runtime/stage.js';

const drawCallsOf = (command: Command) =>
  command.kind === 'mesh' ? (command as MeshCommand).calls.length : Number(command.kind.endsWith('quads'));

/** Takes frames, and only counts their draws. */
class HeadlessPlatform implements Platform {
  readonly gpuBytes = 0;
  readonly textureLimit = Infinity;
  needsEverything = true;

  install(): void {}

  execute({ passes }: Frame): FrameResult {
    this.needsEverything = false;
    const drawCalls = passes
      .flatMap(({ commands }) => commands)
      .reduce((sum, command) => sum + drawCallsOf(command), 0);
    return { drawCalls, unreadable: new Map() };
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

/** The real reconciler and frame builder, with no GL. */
export function openHeadlessRoot(
  subject: string,
  library: Library,
  options: RootOptions,
  mountOptions: MountOptions,
): Root {
  // With no browser, `loadTexture` and its kin have nowhere else to load from.
  if (typeof WebGL2RenderingContext === 'undefined') replaceSharedLibrary(library);
  const stage = new Stage(subject, library, new HeadlessPlatform());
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
