import type { LightData } from '../../assets/model.js';
import { type CameraUniforms, MAX_LIGHTS } from '../../frame/commands.js';
import { Box } from '../../math/box.js';
import { axisLength, IDENTITY, type Matrix } from '../../math/matrix.js';
import type { GatherLights } from '../../render/lighting.js';
import type { CameraMatrices } from '../../scene/camera-matrices.js';
import type { LightSink } from '../../scene/scene.js';
import { warn } from '../../validate/warn.js';
import { findLights, litWindowOf } from './find-lights.js';
import { LIGHTING } from './shader.js';
import { listByTile } from './tiles.js';

const reach = /* @__PURE__ */ new Box();
const onCanvas = /* @__PURE__ */ new Box();

/** Fills the `CameraUniforms` of one camera. */
class CameraLights implements LightSink {
  /** Whether an ambient or directional light has taken over from the default. */
  hasSky = false;
  overflows = false;
  /** How many directional lights have come from models' files. */
  fileSuns = 0;

  constructor(
    private readonly uniforms: CameraUniforms,
    private readonly camera: CameraMatrices | null,
    private readonly window: Box,
  ) {}

  add({ kind, power, direction, range, physical, cone }: LightData, m: Readonly<Matrix>): void {
    const { lights, origin } = this.uniforms;
    this.hasSky ||= kind !== 'point';
    if (kind === 'ambient') {
      for (let i = 0; i < 3; i++) lights[i]! += power[i]!;
      return;
    }
    const unit = axisLength(m, 0);
    if (kind === 'point' && !this.reachesWindow(m, range * unit)) return;
    if ((this.overflows ||= lights[3] === MAX_LIGHTS)) return;
    if (physical && kind === 'directional') this.fileSuns++;
    const at = ++lights[3]! * 16;
    let length = 0;
    for (let i = 0; i < 3; i++) {
      lights[at + i] = power[i]!;
      length += (lights[at + 4 + i] = m[i]! * direction[0] + m[4 + i]! * direction[1] + m[8 + i]! * direction[2]) ** 2;
      lights[at + 8 + i] = m[12 + i]! - (i === 0 ? origin.x : i === 1 ? origin.y : 0);
    }
    for (let i = 0; i < 3; i++) lights[at + 4 + i]! /= Math.sqrt(length) || 1;
    lights[at + 3] = kind === 'point' ? 1 : 0;
    lights[at + 7] = 1 / (range * unit || 1e-30);
    lights[at + 11] = physical ? unit * unit : 0;
    lights[at + 12] = cone ? 1 / Math.max(cone[0] - cone[1], 1e-3) : 0;
    lights[at + 13] = cone ? -cone[1] * lights[at + 12]! : 1;
  }

  private reachesWindow(m: Readonly<Matrix>, range: number): boolean {
    if (!(range < Infinity)) return true;
    reach.clear().addPoint(m[12] - range, m[13] - range, m[14] - range);
    reach.addPoint(m[12] + range, m[13] + range, m[14] + range);
    return onCanvas
      .clear()
      .addProjected(reach, this.camera?.projection ?? IDENTITY)
      .overlaps(this.window);
  }

  /** Each file's suns are exposed to light a scene alone, so those of several models are averaged. */
  shareSuns(models: number): void {
    const { lights } = this.uniforms;
    for (let at = 16; at <= lights[3]! * 16; at += 16) {
      if (lights[at + 3] === 0 && lights[at + 11]! > 0) for (let i = at; i < at + 3; i++) lights[i]! /= models;
    }
  }
}

export const gatherLights: GatherLights = (uniforms, camera, { view, tree, scene }) => {
  const sink = new CameraLights(uniforms, camera, litWindowOf(view, tree));
  let modelsWithSuns = 0;
  findLights(view, tree, (node, transform) => {
    if (transform.camera?.source !== camera?.source) return;
    const { fileSuns } = sink;
    node.emitLights(sink, transform.world);
    if (sink.fileSuns > fileSuns) modelsWithSuns++;
  });
  if (modelsWithSuns > 1) sink.shareSuns(modelsWithSuns);
  if (sink.overflows && scene.firstWarning('lights'))
    warn(`Only the first ${MAX_LIGHTS} directional and point lights that reach the view under one camera count.`);
  listByTile(uniforms.lights);
  uniforms.lighting = LIGHTING;
  return sink.hasSky;
};
