import type { ReactNode } from 'react';
import type { Regl } from 'regl';
import { aFunction, isRecord, rule } from '../assets/rules.js';
import { Drawings as DrawingPlanner } from '../draw/drawings.js';
import { kit as drawKit } from '../draw/kit.js';
import { Meshes } from '../draw/meshes.js';
import { commonProps, type CommonProps, type NodeOf, type TreeProps } from '../elements/common.js';
import { defineElement } from '../elements/element.js';
import { blendProp } from '../elements/paint.js';
import { boolean, isNumbers, optional, type ValuesOf } from '../elements/prop.js';
import { Drawings, type DrawContext } from '../gl/drawings.js';
import { kit as glKit } from '../gl/kit.js';
import { Box, Z_LIMIT, type Bounds } from '../math/box.js';
import { project, unproject } from '../math/matrix.js';
import { LOOK, SceneNode } from '../scene/node.js';
import type { Pin } from '../scene/pin.js';
import { Mesh, type MeshSource } from '../scene/primitives.js';
import type { Blend } from '../scene/priorities.js';

export type { DrawContext };

export interface DrawProps<Resources = undefined> extends CommonProps, TreeProps<DrawNode> {
  /** Makes commands, buffers and textures, before the first draw and again after a lost context. They free themselves. */
  setup?: ((regl: Regl) => Resources) | undefined;
  /** Draws, with premultiplied colours. It gets what `setup` returned. */
  draw: (context: DrawContext, resources: Resources) => void;
  /** The rectangle of its own plane that it draws in. With none, it may draw anywhere. */
  bounds?: Bounds | undefined;
  /** Its pass, and the blending that its commands start with. */
  blend?: Blend | undefined;
  /** Whether its commands test depth, and whether they write it. A target has depth only if something needs it. */
  depthTest?: boolean | undefined;
  depthWrite?: boolean | undefined;
}

export interface DrawNode extends NodeOf<DrawProps<never>, 'blend' | 'depthTest' | 'depthWrite'> {}

const someBounds = /* @__PURE__ */ rule<Bounds>(
  '{ x, y, width, height }',
  (value) => isRecord(value) && isNumbers([value.x, value.y, value.width, value.height], 4),
);

const drawProps = () => ({
  ...commonProps(),
  setup: optional(aFunction, 0),
  draw: optional(aFunction, 0),
  bounds: optional(someBounds, LOOK),
  blend: blendProp(LOOK),
  depthTest: boolean(false, LOOK),
  depthWrite: boolean(false, LOOK),
});

const ANYWHERE = 1e7;
const box = /* @__PURE__ */ new Box();

class DrawElement extends SceneNode<ValuesOf<ReturnType<typeof drawProps>>> implements MeshSource {
  override primitives: readonly [Mesh] = [new Mesh(this)];
  private readonly drawing = { alive: true, props: this.values };

  override get needsGpu(): string {
    return 'its commands';
  }

  override check(): void {
    if (!this.values.draw) throw this.refuse('draw', undefined, aFunction.expected);
  }

  override onChange(name: string, old: unknown): void {
    super.onChange(name, old);
    if (name === 'draw') this.scene.invalidate();
  }

  override onUnmount(): void {
    this.drawing.alive = false;
  }

  override extent(out: Box): Box {
    const { bounds } = this.values;
    out.clear();
    if (!bounds) return out;
    out.addPoint(bounds.x, bounds.y, 0);
    out.addPoint(bounds.x + bounds.width, bounds.y + bounds.height, 0);
    return out;
  }

  override addOwnBounds(out: Box): Box {
    const { width, height } = this.scene.viewport;
    return this.values.bounds ? super.addOwnBounds(out) : out.add(box.set(0, 0, width, height));
  }

  describe(mesh: Mesh): void {
    const { blend, depthTest, depthWrite, bounds } = this.values;
    // prettier-ignore
    mesh.setPaint({ blend, depthTest, depthWrite, alpha: true, alphaTest: undefined, color: 0xffffff, flash: 0, flashColor: 0, lit: false }, true, false);
    mesh.drawing = this.drawing;
    mesh.flat = true;
    mesh.layers = Number(this.sound);
    if (bounds) this.extent(mesh.ink);
    else {
      // What it draws may be at any depth too, and so behind any wall.
      mesh.ink.clear().addPoint(-ANYWHERE, -ANYWHERE, -Z_LIMIT);
      mesh.ink.addPoint(ANYWHERE, ANYWHERE, Z_LIMIT);
    }
  }

  prepare(): void {}

  writeInstances(): void {}

  pierce(mesh: Mesh, pin: Pin): void {
    const m = this.matrixToCanvas();
    const { x, y } = unproject(m, pin.x, pin.y);
    if (mesh.ink.contains(x, y))
      pin.face({ z: project(m, x, y).z, map: null, u: 0, v: 0, alpha: 1, alphaTest: undefined });
  }
}

function defineDraw() {
  drawKit.Meshes = Meshes;
  drawKit.Drawings = DrawingPlanner;
  glKit.drawing = Drawings;
  return defineElement<DrawProps<never>>('Draw', DrawElement, drawProps());
}

/** Runs your own regl commands at a place in the order. Nothing that they change or throw harms the rest of the frame. */
export const Draw = /* @__PURE__ */ defineDraw() as unknown as <Resources = undefined>(
  props: DrawProps<Resources>,
) => ReactNode;
