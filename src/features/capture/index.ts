import type { Feature } from '../feature.js';
import { CapturePasses } from './capture-passes.js';
import { CaptureHooks } from './hooks.js';

// Captures draw a group's contents as one picture: translucents, and the masks and effects that build on them. In each
// frame, `CaptureStrategies` measures each capture and picks the cheapest way to keep its law, and `CapturePasses`
// encodes that.

export const captureFeature: Feature = {
  name: 'capture',
  render(extensions) {
    const hooks = extensions.instanceOf(CaptureHooks);
    extensions.captures = true;
    extensions.createPassBuilder = (context) => new CapturePasses(context, hooks);
  },
};
