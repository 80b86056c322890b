import { meshFeature } from '../../features/mesh/index.js';
import type { MeshDrawer, MeshSource } from '../../features/mesh/mesh.js';
import { Box } from '../../math/box.js';
import * as Dirty from '../../scene/dirty.js';
import { boolean, optional, type Prop, type ValuesOf } from '../../scene/prop.js';
import { aNumber, isRecord, rule } from '../../validate/rules.js';
import type { NodeOf, TreeProps } from '../common.js';
import { defineElement, type SceneElement } from '../element.js';
import type { PaintDefaults } from '../paint.js';
import { areaOf, impliedSide } from '../sprite/picture-node.js';
import { capacityOf, COLUMN_NAMES, type Columns, excessOf, faultOf } from './columns.js';
import type { CrowdFrame } from './crowd.js';
import { CrowdNode, type CrowdProps, crowdProps } from './crowd-node.js';
import { SwarmDrawer, type SwarmSource } from './swarm-drawer.js';

export interface SwarmProps extends CrowdProps, TreeProps<SwarmNode> {
  /** Typed arrays with a value for each sprite. They are read on each frame that is drawn, so change them in place. */
  columns: Columns;
  /** Set if the columns seldom change. They are then read again only after `update()`. @default false */
  static?: boolean | undefined;
  /** How many are drawn, from index 0. @default all */
  count?: number | undefined;
  /** Of each sprite, as for `Sprite`. @default the texture's */
  width?: number | undefined;
  /** Of each sprite, as for `Sprite`. @default the texture's */
  height?: number | undefined;
}

export interface SwarmNode extends NodeOf<
  SwarmProps,
  PaintDefaults | 'alpha' | 'width' | 'height' | 'count' | 'static'
> {
  /** Call after the columns were changed outside `useFrame`, or anywhere if it is `static`. */
  update(): void;
}

const columns: Prop<Columns | undefined> = {
  rule: /* @__PURE__ */ rule('columns', isRecord),
  initial: undefined,
  change: Dirty.Geometry,
  veto: faultOf,
};

const swarmProps = () => ({
  ...crowdProps(),
  columns,
  static: boolean(false, 0),
  count: optional(aNumber, 0),
  width: optional(aNumber, Dirty.Geometry),
  height: optional(aNumber, Dirty.Geometry),
});

class SwarmElement extends CrowdNode<ValuesOf<ReturnType<typeof swarmProps>>> implements MeshSource, SwarmSource {
  readonly meshCount = 1;
  version = 0;
  /** The array of each column, as of the last frame. */
  private readonly arrays: unknown[] = [];

  override check(): void {
    const { columns: given, count = 0 } = this.values;
    if (!given) throw this.propError('columns', undefined, faultOf(given)!);
    if (count > capacityOf(given) && count < Infinity)
      throw this.propError('count', count, `Its shortest column has ${capacityOf(given)} items.`);
  }

  override onMount(): void {
    super.onMount();
    this.scene.polls.add(this.poll);
  }

  override onUnmount(): void {
    super.onUnmount();
    this.scene.polls.delete(this.poll);
  }

  override onChange(name: string, old: unknown): void {
    super.onChange(name, old);
    if (name === 'static' || name === 'count') this.update();
    else this.markDirty(Dirty.Picture);
  }

  update(): void {
    this.version++;
    this.markDirty(Dirty.Picture);
  }

  createDrawer(): MeshDrawer {
    return new SwarmDrawer(this);
  }

  get soundColumns(): Columns | undefined {
    const { columns: given } = this.values;
    const fault = faultOf(given) ?? excessOf(given!);
    if (fault) this.reportInvalid('columns', given, fault);
    return fault ? undefined : given;
  }

  override impliedValue(name: string): unknown {
    return name === 'count' ? this.drawn : impliedSide(name, this.textures[0], this.values);
  }

  /** No frame visits the sprites, so they may be anywhere. */
  override inkBounds(out: Box): Box {
    return out.setEverywhere();
  }

  /** It visits each sprite, so no frame calls it. */
  override extent(out: Box): Box {
    const { crowdFrames, drawn } = this;
    const { x: xs, y: ys, z, rotation, scale, frame } = this.values.columns ?? {};
    out.clear();
    for (let i = 0; i < drawn; i++) {
      const area = crowdFrames[Math.floor(frame?.[i] ?? 0)]?.area;
      const cos = Math.cos(rotation?.[i] ?? 0) * (scale?.[i] ?? 1);
      const sin = Math.sin(rotation?.[i] ?? 0) * (scale?.[i] ?? 1);
      for (let corner = 0; area && corner < 4 && Number.isFinite(xs![i]! + ys![i]! + cos); corner++) {
        const x = corner & 1 ? area.right : area.left;
        const y = corner & 2 ? area.bottom : area.top;
        out.addPoint(xs![i]! + x * cos - y * sin, ys![i]! + x * sin + y * cos, z?.[i] ?? 0);
      }
    }
    return out;
  }

  get crowdFrames(): CrowdFrame[] {
    return this.textures.map((texture) => ({ texture, area: areaOf(new Box(), texture, this.values) }));
  }

  /** An array may be swapped for another within the same object. */
  private readonly poll = (): void => {
    const { arrays, values } = this;
    for (let i = 0; i < COLUMN_NAMES.length; i++) {
      const array = values.columns?.[COLUMN_NAMES[i]!];
      if (array !== arrays[i]) this.markDirty(Dirty.Geometry);
      arrays[i] = array;
    }
  };

  get drawn(): number {
    const { columns: given, count = Infinity } = this.values;
    return given ? Math.floor(Math.min(count, capacityOf(given))) : 0;
  }
}

/** Up to millions of sprites as one item and one draw call, read straight from typed arrays and drawn in index order. */
export const Swarm: SceneElement<SwarmProps> = /* @__PURE__ */ defineElement(
  'Swarm',
  SwarmElement,
  /* @__PURE__ */ swarmProps(),
  [meshFeature],
);
