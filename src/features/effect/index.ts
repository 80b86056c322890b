import { CaptureKinds } from '../capture/capture-kind.js';
import { captureFeature } from '../capture/index.js';
import type { Feature } from '../feature.js';
import { filterFeature } from '../filter/index.js';
import { EffectPasses } from './effect-passes.js';

// An effect is a capture whose contents are always packed, and are filtered before they are laid down.

export const effectFeature: Feature = {
  name: 'effect',
  requires: [captureFeature, filterFeature],
  render(extensions) {
    extensions.instanceOf(CaptureKinds).list.push({ takes: ({ filters }) => !!filters, Kind: EffectPasses });
  },
};
