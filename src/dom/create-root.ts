import { encodeImage } from '../assets/canvas.js';
import { sharedLibrary } from '../assets/library.js';
import { definedFeatures } from '../elements/element.js';
import { mount, type MountOptions } from '../react/mount.js';
import type { Root } from '../react/root.js';
import type { ViewBuilder } from '../render/view-builder.js';
import type { RootOptions } from '../runtime/options.js';
import { Stage } from '../runtime/stage.js';
import { badValue } from '../validate/rules.js';
import { CanvasBackend } from './backend.js';
import type { AnyCanvas } from './context.js';
import { connect } from './input.js';
import { OffscreenSizer } from './offscreen-sizer.js';
import { Sizer } from './sizer.js';

/** Makes a root that draws with the canvas's own WebGL2 context. In a React app, use `<Canvas>`. */
export function createRoot(canvas: HTMLCanvasElement | OffscreenCanvas, options: RootOptions = {}): Root {
  if (typeof OffscreenCanvas !== 'undefined' && canvas instanceof OffscreenCanvas)
    return openOn(canvas, options, null, (stage, backend) => new OffscreenSizer(canvas, stage, backend));
  if ((canvas as Partial<HTMLCanvasElement> | null)?.localName !== 'canvas') {
    throw badValue('createRoot()', 'canvas', canvas, 'Expected a <canvas> element or an OffscreenCanvas.');
  }
  return connect(openRoot(canvas as HTMLCanvasElement, options, null), canvas as HTMLCanvasElement);
}

/** `component` is given by `<Canvas>`. */
export function openRoot(canvas: HTMLCanvasElement, options: RootOptions, component: MountOptions | null): Root {
  return openOn(canvas, options, component, (stage, backend) => new Sizer(canvas, stage, backend, component !== null));
}

function openOn(
  canvas: AnyCanvas,
  options: RootOptions,
  component: MountOptions | null,
  createSizer: (stage: Stage, backend: CanvasBackend) => Sizer | OffscreenSizer,
): Root {
  const subject = component ? '<Canvas>' : 'The root';
  const backend = new CanvasBackend(canvas, options?.antialias ?? true);
  const stage = new Stage(subject, sharedLibrary(), backend, definedFeatures());
  const sizer = createSizer(stage, backend);
  const surface = {
    readPixels: (view?: ViewBuilder) => backend.readPixels(view),
    encode: encodeImage,
    configure(changes: RootOptions) {
      stage.configure(changes);
      sizer.update();
    },
    release() {
      sizer.dispose();
      backend.dispose();
    },
  };
  try {
    backend.attach(stage);
    surface.configure(options);
  } catch (error) {
    stage.dispose();
    surface.release();
    throw error;
  }
  return mount(stage, surface, component ?? {});
}
