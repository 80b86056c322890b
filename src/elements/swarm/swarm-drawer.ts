import type { Instances } from '../../features/mesh/instances.js';
import type { Mesh, MeshDrawer } from '../../features/mesh/mesh.js';
import type { SceneNode } from '../../scene/node.js';
import type { PickRay } from '../../scene/pick-ray.js';
import type { PaintValues } from '../../scene/primitives.js';
import type { Columns } from './columns.js';
import { Crowd, type CrowdFrame } from './crowd.js';

/** What a `SwarmDrawer` reads of its node. */
export interface SwarmSource extends SceneNode {
  readonly values: SceneNode['values'] & PaintValues & { readonly static: boolean };
  /** Its columns, unless they cannot be drawn. */
  readonly soundColumns: Columns | undefined;
  readonly crowdFrames: readonly CrowdFrame[];
  /** How many sprites are drawn. */
  readonly drawn: number;
  /** Rises whenever it is told that its columns have changed. */
  readonly version: number;
}

/** Draws a swarm in one view. */
export class SwarmDrawer implements MeshDrawer {
  private readonly crowd = new Crowd();
  private version = -1;

  constructor(private readonly node: SwarmSource) {}

  /** Nothing tells when columns change. */
  get live(): boolean {
    return !this.node.values.static;
  }

  describe(mesh: Mesh): void {
    const { values, crowdFrames, soundColumns } = this.node;
    this.crowd.describe(mesh, values, crowdFrames, soundColumns);
  }

  writeInstances(mesh: Mesh, instances: Instances): void {
    const { drawn, version } = this.node;
    this.crowd.emit(mesh, instances, drawn, !this.live && version === this.version);
    this.version = version;
  }

  raycast(mesh: Mesh, ray: PickRay): void {
    this.crowd.raycast(mesh, ray, this.node.drawn);
  }
}
