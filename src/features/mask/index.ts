import { CaptureKinds } from '../capture/capture-kind.js';
import { captureFeature } from '../capture/index.js';
import type { Feature } from '../feature.js';
import { MASKED, MaskPasses } from './mask-passes.js';
import { maskShareAt } from './picking.js';

// A mask is a capture whose shape is packed beside its contents, and weighs each pixel as they are laid down.

export const maskFeature: Feature = {
  name: 'mask',
  requires: [captureFeature],
  materials: [MASKED],
  render(extensions) {
    extensions.instanceOf(CaptureKinds).list.push({ takes: ({ mask }) => !!mask, Kind: MaskPasses });
  },
  picking(picker) {
    picker.maskShareAt = maskShareAt;
  },
};
