import { rgbOf } from '../math/color.js';
import { copy, identity } from '../math/matrix.js';
import type { Pin } from '../scene/pin.js';
import type { Primitive } from '../scene/primitives.js';
import { Quad, snapQuad } from '../scene/quad.js';

// All that the probe sees of a scene.
export type { HitShape } from '../scene/inputs.js';
export type { SceneNode } from '../scene/node.js';
export type { Face, Pin } from '../scene/pin.js';
export type { Primitive } from '../scene/primitives.js';
export type { Blend } from '../scene/priorities.js';
export type { Quad } from '../scene/quad.js';
export type { Scene } from '../scene/scene.js';
export type { Rgba, Spot } from '../scene/shading.js';

/** Tells a pin of the quads and faces of an item, in drawing order. */
export function pierce(leaf: Primitive, pin: Pin): void {
  if (leaf.kind === 'mesh') return leaf.node.pierce(leaf, pin);
  const quad = Object.assign(new Quad(), { color: rgbOf(leaf.paint.color) });
  const { node } = leaf;
  function add(): void {
    const m = leaf.cover ? identity() : copy(identity(), (leaf.ownSpace ? node : node.up!).matrixToCanvas());
    if (!leaf.cover && !leaf.ownSpace) {
      const { scale, scaleX, scaleY } = node.values;
      node.place(m);
      if (node.scene.viewport.pixelArt)
        snapQuad(quad, m, node.up!.space!.matrix, node.x, node.y, scale * scaleX, scale * scaleY);
    }
    pin.quad(quad, m, quad.color, quad.opacity);
  }
  node.layOut({ quad, add });
}
