import { type Library, replaceSharedLibrary } from '../assets/library.js';
import { rectOf } from '../backends/cpu/raster.js';
import { CpuRenderer } from '../backends/cpu/renderer.js';
import { definedFeatures } from '../elements/element.js';
import { mount, type MountOptions } from '../react/mount.js';
import type { Root } from '../react/root.js';
import type { RootOptions } from '../runtime/options.js';
import type { Platform } from '../runtime/platform.js';
import { Stage } from '../runtime/stage.js';
import { refuseOwnGlsl, skipping } from './contributors.js';
import { createCpuFeatures } from './features.js';
import { encodePng } from './images.js';
import { builtin } from './node.js';

/** How a headless scene treats what it cannot run. */
export interface ShaderOptions {
  /**
   * What to do for a pixel that your own GLSL has a part in. `'skip'` draws as if your shaders and `Draw`s were not there.
   * @default 'throw'
   */
  shaders?: 'throw' | 'skip' | undefined;
}

/** The CPU back end, with a clock that moves only when it is told to. */
export class HeadlessPlatform extends CpuRenderer implements Platform {
  install(): void {}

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
  { shaders, ...options }: RootOptions & ShaderOptions,
  mountOptions: MountOptions,
): Root {
  // With no browser, `loadTexture` and its kin have nowhere else to load from.
  if (typeof WebGL2RenderingContext === 'undefined') replaceSharedLibrary(library);
  const antialias = options.antialias ?? true;
  const platform = new HeadlessPlatform(createCpuFeatures(), antialias);
  const stage = new Stage(subject, library, platform, definedFeatures());
  if (shaders === 'skip') skipping.add(stage.scene);
  function configure(changes: RootOptions): void {
    stage.configure({ ...changes, frameloop: 'manual' });
    const { width = 800, height = 600, pixelRatio = 1 } = stage.options;
    stage.resize({ width, height, pixelRatio }, Math.round(width * pixelRatio), Math.round(height * pixelRatio));
  }
  configure(options);
  function readPixels(view = stage.builder.canvas): ImageData {
    const { deviceWidth, deviceHeight } = view.view.viewport;
    const isEmpty = deviceWidth === 0 || deviceHeight === 0;
    const picture = isEmpty
      ? { data: new Uint8ClampedArray(4), width: 1, height: 1 }
      : platform.readPixels(view.targetId, rectOf(deviceWidth, deviceHeight), antialias);
    refuseOwnGlsl(stage, view);
    return picture as ImageData;
  }
  const encode = async (image: ImageData) => new (builtin('buffer').Blob)([encodePng(image)], { type: 'image/png' });
  return mount(stage, { configure, readPixels, encode, release() {} }, mountOptions);
}
