import { aNumber, isRecord, rule } from '../../assets/rules.js';
import { Box } from '../../math/box.js';
import type { Instances, PictureSink } from '../../scene/mesh.js';
import { LOOK } from '../../scene/node.js';
import type { Pin } from '../../scene/pin.js';
import { Mesh, type MeshSource } from '../../scene/primitives.js';
import type { NodeOf, TreeProps } from '../common.js';
import { defineElement, type SceneElement } from '../element.js';
import type { PaintDefaults } from '../paint.js';
import { optional, type Prop, type ValuesOf } from '../prop.js';
import { areaOf, impliedSide } from '../sprite/picture-node.js';
import { capacityOf, excessOf, faultOf, type Columns } from './columns.js';
import { CrowdNode, crowdProps, type CrowdProps } from './crowd-node.js';
import type { Look } from './crowd.js';

export interface SwarmProps extends CrowdProps, TreeProps<SwarmNode> {
  /** They are read on each frame that is drawn, so change them in place. */
  columns: Columns;
  /** How many are drawn, from index 0. By default, all. */
  count?: number | undefined;
  /** Of each sprite, as for `Sprite`. */
  width?: number | undefined;
  height?: number | undefined;
}

export interface SwarmNode extends NodeOf<SwarmProps, PaintDefaults | 'alpha' | 'width' | 'height' | 'count'> {
  /** Asks for a frame, after the columns were changed outside `useFrame`. */
  update(): void;
}

const columns: Prop<Columns | undefined> = {
  rule: /* @__PURE__ */ rule('columns', isRecord),
  initial: undefined,
  change: LOOK,
  veto: faultOf,
};

const swarmProps = () => ({
  ...crowdProps(),
  columns,
  count: optional(aNumber, 0),
  width: optional(aNumber, LOOK),
  height: optional(aNumber, LOOK),
});

/** No frame visits the sprites, so they may be anywhere. */
const REACH = 1e7;

class SwarmElement extends CrowdNode<ValuesOf<ReturnType<typeof swarmProps>>> implements MeshSource {
  override primitives: readonly [Mesh] = [new Mesh(this)];

  override check(): void {
    const { columns: given, count = 0 } = this.values;
    if (!given) throw this.refuse('columns', undefined, faultOf(given)!);
    if (count > capacityOf(given) && count < Infinity)
      throw this.refuse('count', count, `Its shortest column has ${capacityOf(given)} items.`);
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
    this.update();
  }

  update(): void {
    if (this.mounted) this.scene.invalidate();
  }

  describe(mesh: Mesh, pictures: PictureSink): void {
    const { values } = this;
    const fault = faultOf(values.columns) ?? excessOf(values.columns!);
    if (fault) this.complain('columns', values.columns, fault);
    this.crowd.describe(mesh, pictures, values, this.looks, fault ? undefined : values.columns);
    mesh.ink.set(-REACH, -REACH, REACH, REACH);
    if (values.columns?.z) mesh.ink.far = -(mesh.ink.near = REACH);
  }

  override implied(name: string): unknown {
    return name === 'count' ? this.drawn : impliedSide(name, this.textures[0], this.values);
  }

  prepare(): void {}

  writeInstances(mesh: Mesh, instances: Instances): void {
    this.crowd.emit(mesh, instances, this.values, this.drawn);
  }

  pierce(mesh: Mesh, pin: Pin): void {
    this.crowd.pierce(mesh, pin, this.drawn);
  }

  /** It visits each sprite, so no frame calls it. */
  override extent(out: Box): Box {
    const { looks, drawn } = this;
    const { x: xs, y: ys, z, rotation, scale, frame } = this.values.columns ?? {};
    out.clear();
    for (let i = 0; i < drawn; i++) {
      const area = looks[Math.floor(frame?.[i] ?? 0)]?.area;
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

  private get looks(): Look[] {
    return this.textures.map((texture) => ({ texture, area: areaOf(new Box(), texture, this.values) }));
  }

  private readonly poll = (): void => {
    if (this.crowd.outdated) this.touch(LOOK);
  };

  private get drawn(): number {
    const { columns: given, count = Infinity } = this.values;
    return given ? Math.floor(Math.min(count, capacityOf(given))) : 0;
  }
}

export const Swarm: SceneElement<SwarmProps> = /* @__PURE__ */ defineElement(
  'Swarm',
  SwarmElement,
  /* @__PURE__ */ swarmProps(),
);
