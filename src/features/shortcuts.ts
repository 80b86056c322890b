import { Carrier } from '../render/carrier.js';
import { Damage } from '../render/damage.js';
import { DrawSplitter } from '../render/draw-splitter.js';
import { Pacer } from '../render/pacer.js';
import { Regrouper } from '../render/regrouper.js';
import { Rewriter } from '../render/rewriter.js';
import { Splicer } from '../render/splicer.js';
import { ChildIndex } from '../spatial/child-index.js';
import type { Feature } from './feature.js';

/** Ways to skip work, which only a scene with groups, cameras, shapes or text has much of. None changes a finished picture. */
export const shortcutsFeature: Feature = {
  name: 'shortcuts',
  eager: true,
  render(extensions, builder) {
    builder.tree.ChildIndex = ChildIndex;
    builder.writer.rewriter = new Rewriter(builder.writer);
    extensions.shortcuts = {
      Carrier,
      DrawSplitter,
      Regrouper,
      Splicer,
      damage: new Damage(builder.canvas, builder.instances),
      pacer: (builder.writer.pacer = new Pacer(builder.scene)),
    };
  },
};
