import type { ModelData } from '../../assets/model.js';
import type { Instances } from '../../features/mesh/instances.js';
import type { Mesh, MeshDrawer } from '../../features/mesh/mesh.js';
import type { SceneNode } from '../../scene/node.js';
import type { PickRay } from '../../scene/pick-ray.js';
import { describeModel } from '../model/calls.js';
import { Crowd, type CrowdFrame } from '../swarm/crowd.js';
import type { Appearance } from './appearance.js';
import type { Debris } from './debris.js';
import type { ParticlesValues } from './props.js';

/** What each particle of an emitter shows: a model, or one of some pictures. */
export interface ParticleLook {
  /** Set for a model, which has `debris` once it has loaded. */
  readonly isModel: boolean;
  readonly model: ModelData | undefined;
  readonly debris: Debris | undefined;
  /** How far a particle of scale 1 reaches from its position. */
  readonly radius: number;
}

/** What a `ParticlesDrawer` reads of its node. */
export interface ParticlesSource extends SceneNode<ParticlesValues> {
  readonly look: ParticleLook;
  /** Of the particles as they are now. */
  readonly appearance: Appearance;
  readonly count: number;
  framesFor(mesh: Mesh): readonly CrowdFrame[];
}

/** Draws an emitter's particles in one view. Pictures are all in the first mesh. A model's surfaces whose alpha counts are in the second. */
export class ParticlesDrawer implements MeshDrawer {
  private readonly crowd = new Crowd();

  constructor(private readonly node: ParticlesSource) {}

  describe(mesh: Mesh): void {
    const { values, look, appearance } = this.node;
    if (look.isModel) {
      describeModel(mesh, look.model, undefined, values, mesh.part === 1, appearance.fades);
      Object.assign(mesh, { planar: false, mirrored: look.debris?.mirrored ?? false, layers: mesh.layers * 16 });
    } else if (mesh.part === 0)
      this.crowd.describe(mesh, values, this.node.framesFor(mesh), appearance.columns, appearance.fades);
    else mesh.layers = 0;
  }

  writeInstances(mesh: Mesh, instances: Instances): void {
    const { look, appearance, count } = this.node;
    if (look.debris) look.debris.emit(mesh, instances, appearance, count);
    else this.crowd.emit(mesh, instances, count);
  }

  raycast(mesh: Mesh, ray: PickRay): void {
    const { look, appearance, count } = this.node;
    if (look.debris) look.debris.raycast(mesh, ray, appearance, count);
    else this.crowd.raycast(mesh, ray, count);
  }
}
