import type { Feature } from '../feature.js';
import { shortcutsFeature } from '../shortcuts.js';
import { CaptureEncoder } from './capture-encoder.js';
import { captureFraming } from './framing.js';

// Captures draw a group's contents as one picture: translucents, and the masks and effects that build on them. In each
// frame, `CaptureStrategies` measures each capture and picks the cheapest way to keep its law, and `CaptureEncoder`
// encodes that.

export const captureFeature: Feature = {
  name: 'capture',
  requires: [shortcutsFeature],
  render(extensions) {
    extensions.GroupEncoder = CaptureEncoder;
    extensions.captureFraming = captureFraming;
  },
};
