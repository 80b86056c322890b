import { WHOLE_TARGET } from '../../backends/webgl/shader-parts.js';
import type { Feature } from '../feature.js';
import { KEEP, KeepExecutor } from './executor.js';
import { TextureViews } from './texture-views.js';

// A render texture is a view with a target of its own. Once that is drawn, it is copied onto the pages of the texture's
// bitmap, where sprites, models and shaders read it as any other picture.

export const renderTextureFeature: Feature = {
  name: 'render-texture',
  render(extensions) {
    extensions.steps.push(extensions.instanceOf(TextureViews));
  },
  programs: () => [[WHOLE_TARGET, KEEP]],
  webgl: KeepExecutor,
};
