import { isColor } from '../../math/color.js';
import { isDrawable, type NodeValues, type SceneNode } from '../../scene/node.js';
import type { Paint } from '../../scene/primitives.js';
import { setAsUsual, type Shortcuts } from '../element.js';

type Picture = SceneNode<NodeValues & Paint>;

const takes = (node: Picture, value: unknown): value is number =>
  typeof value === 'number' && isDrawable(value) && node.plain !== null && !node.sharesValues;

/**
 * Quicker setters for what is most often animated, while a sprite is plain and its place in the order cannot change.
 * They repeat themselves on purpose: the engine inlines only a function that always stores the same field.
 */
export const retouching: Shortcuts<Picture> = {
  opacity(value) {
    if (!takes(this, value) || value <= 0 || this.plain!.solid) return setAsUsual(this, 'opacity', value);
    if (value !== this.values.opacity) this.scene.retouch(this);
    this.values.opacity = value;
  },
  color(value) {
    // A string may have an alpha.
    if (!takes(this, value) || !isColor(value) || typeof this.values.color !== 'number')
      return setAsUsual(this, 'color', value);
    if (value !== this.values.color) this.scene.retouch(this);
    this.values.color = value;
  },
  scale(value) {
    if (!takes(this, value)) return setAsUsual(this, 'scale', value);
    if (value !== this.values.scale) this.scene.retouch(this);
    this.values.scale = value;
  },
  scaleX(value) {
    if (!takes(this, value)) return setAsUsual(this, 'scaleX', value);
    if (value !== this.values.scaleX) this.scene.retouch(this);
    this.values.scaleX = value;
  },
  scaleY(value) {
    if (!takes(this, value)) return setAsUsual(this, 'scaleY', value);
    if (value !== this.values.scaleY) this.scene.retouch(this);
    this.values.scaleY = value;
  },
};
