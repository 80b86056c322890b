import type { Geometry } from '../../assets/geometry.js';
import type { ModelData } from '../../assets/model.js';
import { Box } from '../../math/box.js';
import { channelOf, clamp01, rgbOf } from '../../math/color.js';
import * as matrix from '../../math/matrix.js';
import { INSTANCE, type Instances } from '../../scene/mesh.js';
import type { Mesh, Paint } from '../../scene/primitives.js';
import { writePose } from '../model/calls.js';
import { Fit } from '../model/fit.js';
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

  emit(mesh: Mesh, instances: Instances, paint: Paint, { columns }: Appearance, count: number): void {
    const { fit } = this;
    const { x, y, z, rotation, scale, opacity, color } = columns;
    const space = mesh.node.space!;
    const rgb = rgbOf(paint.color);
    for (let i = 0; i < count; i++) {
      const size = Math.abs(scale[i]!);
      matrix.translate(matrix.copy(m, space.world), x[i]!, y[i]!, z[i]!);
      matrix.rotateZ(m, rotation[i]!);
      matrix.rotateX(m, rotation[i]! * TUMBLE);
      matrix.scale(m, fit.x * size, fit.y * size, fit.z * size);
      const at = instances.add(
        m,
        paint,
        color[i]!,
        mesh.opacity * space.opacity * clamp01(opacity[i]!),
        paint.lit ?? paint.blend === 'normal',
      );
      for (let c = 0; rgb !== 0xffffff && c < 3; c++)
        instances.records.data[at + INSTANCE.color + c]! *= channelOf(rgb, c);
      writePose(this.model.rest, instances, at);
    }
  }
}
