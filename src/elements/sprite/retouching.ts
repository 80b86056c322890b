import { isColor } from '../../math/color.js';
import { isDrawable, RETOUCH, type NodeValues, type SceneNode } from '../../scene/node.js';
import type { Paint } from '../../scene/primitives.js';
import type { Shortcuts } from '../element.js';

type Picture = SceneNode<NodeValues & Paint>;

const takes = (node: Picture, value: unknown): value is number =>
  typeof value === 'number' && isDrawable(value) && node.plain !== null && !node.sharesValues;

/**
 * Quicker setters for what is most often animated, while a sprite is plain and its place in the order cannot change.
 * They repeat themselves on purpose: the engine inlines only a function that always stores the same field.
 */
export const retouching: Shortcuts<Picture> = {
  opacity: (set) =>
    function (value) {
      if (!takes(this, value) || value <= 0 || this.plain!.solid) return set.call(this, value);
      if (value !== this.values.opacity) this.touch(RETOUCH);
      this.values.opacity = value;
    },
  color: (set) =>
    function (value) {
      // A string may have an alpha.
      if (!takes(this, value) || !isColor(value) || typeof this.values.color !== 'number') return set.call(this, value);
      if (value !== this.values.color) this.touch(RETOUCH);
      this.values.color = value;
    },
  scale: (set) =>
    function (value) {
      if (!takes(this, value)) return set.call(this, value);
      if (value !== this.values.scale) this.touch(RETOUCH);
      this.values.scale = value;
    },
  scaleX: (set) =>
    function (value) {
      if (!takes(this, value)) return set.call(this, value);
      if (value !== this.values.scaleX) this.touch(RETOUCH);
      this.values.scaleX = value;
    },
  scaleY: (set) =>
    function (value) {
      if (!takes(this, value)) return set.call(this, value);
      if (value !== this.values.scaleY) this.touch(RETOUCH);
      this.values.scaleY = value;
    },
};
