// Each view that shows a `<View>` opens one more for it, as finely as it is drawn there. That is kept as a render texture is.
import type { Feature } from '../feature.js';
import { shortcutsFeature } from '../shortcuts.js';
import { renderTextureFeature } from '../render-texture/index.js';
import { TextureViews } from '../render-texture/texture-views.js';
import { pickThroughPortholes } from './picking.js';
import { VIEW } from './source.js';
import { ViewPrimitive } from './view-primitive.js';

export const viewFeature: Feature = {
  name: 'view',
  requires: [renderTextureFeature, shortcutsFeature],
  picking: pickThroughPortholes,
  render(extensions, builder) {
    const views = extensions.instanceOf(TextureViews);
    const primitives = new Set<ViewPrimitive>();
    extensions.factories.set(VIEW, (instance) => new ViewPrimitive(instance, builder.writer, views, primitives));
    // Nothing tells when a ref comes to hold another node.
    extensions.steps.push({ update: () => primitives.forEach((primitive) => primitive.checkSubject()) });
  },
};
