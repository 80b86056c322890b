import type { Geometry } from '../../assets/geometry.js';
import type { ModelData } from '../../assets/model.js';
import { INSTANCE, type Instances } from '../../features/mesh/instances.js';
import { type Mesh, worldOf } from '../../features/mesh/mesh.js';
import { Box } from '../../math/box.js';
import { channelOf, clamp01, rgbOf } from '../../math/color.js';
import * as matrix from '../../math/matrix.js';
import type { PickRay } from '../../scene/pick-ray.js';
import { isLit, writePose } from '../model/calls.js';
import { Fit } from '../model/fit.js';
import { raycastModel } from '../model/raycast.js';
import type { Appearance } from './appearance.js';

const m = /* @__PURE__ */ matrix.identity();
/** How fast a piece turns about x, for each turn about z. */
const TUMBLE = 0.7;

/** Draws particles as copies of a model. */
export class Debris {
  /** Of the model, around a particle's position. */
  readonly box = new Box();
  private readonly fit = new Fit();

  constructor(
    readonly model: ModelData,
    stretch: Geometry['scale'] | undefined,
  ) {
    this.fit.set(model, stretch, undefined);
    this.fit.apply(model.rest.box, this.box);
  }

  get mirrored(): boolean {
    return this.fit.mirrored;
  }

  raycast(mesh: Mesh, ray: PickRay, { columns }: Appearance, count: number): void {
    const { surfaces, rest } = this.model;
    for (let i = 0; i < count; i++)
      raycastModel(ray, mesh, surfaces, rest, this.place(mesh.transform.matrix, columns, i));
  }

  private place(outer: Readonly<matrix.Matrix>, { x, y, z, rotation, scale }: Appearance['columns'], i: number) {
    const { fit } = this;
    const size = Math.abs(scale[i]!);
    matrix.translate(matrix.copy(m, outer), x[i]!, y[i]!, z[i]!);
    matrix.rotateZ(m, rotation[i]!);
    matrix.rotateX(m, rotation[i]! * TUMBLE);
    matrix.scale(m, fit.x * size, fit.y * size, fit.z * size);
    return m;
  }

  emit(mesh: Mesh, instances: Instances, { columns }: Appearance, count: number): void {
    const { paint } = mesh;
    const { opacity, color } = columns;
    const world = worldOf(mesh, matrix.identity());
    const rgb = rgbOf(paint.color);
    for (let i = 0; i < count; i++) {
      const at = instances.add(
        this.place(world, columns, i),
        paint,
        color[i]!,
        mesh.wholeOpacity * clamp01(opacity[i]!),
        isLit(paint),
      );
      for (let c = 0; rgb !== 0xffffff && c < 3; c++)
        instances.records.data[at + INSTANCE.color + c]! *= channelOf(rgb, c);
      writePose(this.model.rest, instances, at);
    }
  }
}
