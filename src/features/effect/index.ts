import { WHOLE_TARGET } from '../../backends/webgl/shader-parts.js';
import { CaptureKinds } from '../capture/capture-kind.js';
import { captureFeature } from '../capture/index.js';
import type { Feature } from '../feature.js';
import { EffectPasses } from './effect-passes.js';
import { EffectExecutor } from './executor.js';
import { BLUR, GLOWS, lastPass, RECOLORS, SHRINK } from './shaders.js';

// An effect is a capture whose contents are always packed, and are filtered as they are laid down.

export const effectFeature: Feature = {
  name: 'effect',
  requires: [captureFeature],
  render(extensions) {
    extensions.instanceOf(CaptureKinds).list.push({ takes: ({ filters }) => !!filters, Kind: EffectPasses });
  },
  programs: () =>
    [SHRINK, BLUR, lastPass(0, false), lastPass(GLOWS, false), lastPass(RECOLORS, false)].map((fragment) => [
      WHOLE_TARGET,
      fragment,
    ]),
  webgl: EffectExecutor,
};
