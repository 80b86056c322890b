import * as record from '../frame/quad-record.js';
import { Box } from '../math/box.js';
import { grow, holds } from '../math/clip.js';
import { rgbOf } from '../math/color.js';
import { recedes } from '../scene/footprint.js';
import { rolesOf } from '../scene/roles.js';
import { pixelOf } from '../scene/view.js';
import type { QuadPrimitive } from './quad-primitive.js';
import { NO_SLOT } from './quad-store.js';
import type { QuadWriter } from './quad-writer.js';

/** In logical pixels. */
const TINY = 24;

const own = /* @__PURE__ */ new Box();
const projected = /* @__PURE__ */ new Box();

/** Spares shapes, text and what is in groups from having their quads written whole, or before they are seen. */
export class Rewriter {
  constructor(private readonly writer: QuadWriter) {}

  /** Rewrites only the style and the colour of a primitive. Returns false if its quads must be written for that. */
  restyle(item: QuadPrimitive): boolean {
    const { writer } = this;
    const { records, next } = writer.store;
    const { styleTexel, paint, color, firstSlot } = item;
    const style = item.style && item.rasterization?.restyle?.();
    if (!style) return false;
    if (style !== item.style) writer.writeStyle(item, style);
    for (let slot = firstSlot; paint.color !== color && slot !== NO_SLOT; slot = next[slot]!) {
      const at = records.edit(slot);
      writer.writeColor(item, slot, at, rgbOf(paint.color));
      records.data[at + record.OPACITY] = item.opacity;
    }
    item.color = paint.color;
    return item.styleTexel === styleTexel;
  }

  /** Rewrites only what the groups around a primitive do to its colours. */
  remodulate(item: QuadPrimitive): void {
    const { writer } = this;
    const { records, next } = writer.store;
    item.modulation = item.instance.space.modulation;
    for (let slot = item.firstSlot; slot !== NO_SLOT; slot = next[slot]!)
      writer.writeColor(item, slot, records.edit(slot), writer.colors[slot]!);
  }

  /**
   * Visibility has a margin, and guesses the size of text. Painting and tracing are dear, so they wait until they are really
   * needed. This gives the box of a primitive's own space that it is to wait for, if it is.
   */
  awaitedBy(item: QuadPrimitive): Box | null {
    const { node } = item;
    const { matrix, clip, whole } = item.instance.space;
    if (whole || !node.scene.culls) return null;
    let ink = node.inkBounds(own, false);
    if (holds(clip, projected.clear().addProjected(ink, matrix))) return null;
    // Only what is at the edge, and is not tiny, is worth measuring.
    if (projected.bottom - projected.top > TINY && this.isSeen(item, ink)) ink = node.inkBounds(own, true);
    return this.isSeen(item, ink) ? null : new Box().add(ink);
  }

  isSeen({ node, instance }: QuadPrimitive, ink: Box): boolean {
    const { matrix, clip, parent, viewport, whole } = instance.space;
    const reach = (rolesOf(node).screenReach ?? 0) * pixelOf(viewport);
    return (
      whole ||
      (reach > 0 && recedes(matrix)) ||
      grow(projected.clear().addProjected(ink, matrix), reach).overlaps(parent?.clip ?? clip)
    );
  }
}
