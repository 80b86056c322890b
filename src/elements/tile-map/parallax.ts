import type { Layer } from '../../assets/maps/layer.js';
import { identity, multiply, unproject, type Point } from '../../math/matrix.js';
import { SceneNode } from '../../scene/node.js';

/** The point of a node's own space that the nearest camera looks at, or `null` if there is no camera. */
function focusOf(node: SceneNode): Point | null {
  const toWorld = identity();
  for (let at: SceneNode | null = node; at && !at.view; at = at.parentNode) {
    if (at.isCamera) return unproject(toWorld, at.x, at.y);
    const own = identity();
    at.applyTransform(own);
    multiply(toWorld, own, toWorld);
  }
  return null;
}

/** The space of a layer with parallax. It is never mounted: its position follows from the camera's. */
export class ParallaxSpace extends SceneNode {
  constructor(
    private readonly map: SceneNode,
    private readonly layer: Layer,
  ) {
    super(map.scene, { ...map.scene.root.values, scale: focusOf(map) ? layer.parallaxScale : 1 });
  }

  override get x(): number {
    return this.shiftAlong('x');
  }

  override get y(): number {
    return this.shiftAlong('y');
  }

  private shiftAlong(axis: 'x' | 'y'): number {
    const focus = focusOf(this.map)?.[axis] ?? NaN;
    return Number.isFinite(focus) ? (focus - this.layer.parallaxOrigin[axis]) * (1 - this.layer.parallax[axis]) : 0;
  }
}
