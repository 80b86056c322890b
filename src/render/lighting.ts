import type { LightData } from '../assets/model.js';
import { type CameraUniforms, MAX_LIGHTS } from '../frame/commands.js';
import { Box, EVERYWHERE } from '../math/box.js';
import { axisLength, copy, identity, IDENTITY, invert, type Matrix, translate } from '../math/matrix.js';
import { Pool } from '../math/pool.js';
import type { CameraMatrices } from '../scene/camera-matrices.js';
import type { LightSink } from '../scene/scene.js';
import type { View } from '../scene/view.js';
import type { SpatialTree } from '../spatial/spatial-tree.js';
import { warn } from '../validate/warn.js';
import { findLights, litWindowOf } from './find-lights.js';

const daylight = (kind: LightData['kind'], power: number): LightData => ({
  kind,
  power: [power, power, power],
  direction: [0.35, 0.6, -0.72],
  range: Infinity,
  physical: false,
  cone: null,
});

/** What holds under a camera until it has an ambient or a directional light. */
const DAYLIGHT = [/* @__PURE__ */ daylight('ambient', 0.35), /* @__PURE__ */ daylight('directional', 0.8)];

const reach = /* @__PURE__ */ new Box();
const onCanvas = /* @__PURE__ */ new Box();

/** Fills the `CameraUniforms` of one camera. */
class CameraLights implements LightSink {
  camera: CameraMatrices | null = null;
  readonly uniforms = {
    origin: { x: 0, y: 0 },
    projection: identity(),
    inverse: identity(),
    lights: new Float32Array((1 + MAX_LIGHTS) * 16),
  };
  /** Whether an ambient or directional light has taken over from the default. */
  hasSky = false;
  overflows = false;
  /** How many directional lights have come from models' files. */
  fileSuns = 0;

  private window = EVERYWHERE;

  reset(camera: CameraMatrices | null, window: Box): void {
    this.window = window;
    const { origin, projection, inverse, lights } = this.uniforms;
    this.camera = camera;
    origin.x = camera?.origin.x ?? 0;
    origin.y = camera?.origin.y ?? 0;
    translate(copy(projection, camera?.projection ?? IDENTITY), origin.x, origin.y, 0);
    invert(inverse, projection);
    lights.fill(0);
    this.hasSky = this.overflows = false;
    this.fileSuns = 0;
  }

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

/** Gathers the lights under each camera of a view, once in each frame that needs them. */
export class Lighting {
  private readonly cameras = new Pool(() => new CameraLights());

  constructor(
    private readonly view: View,
    private readonly tree: SpatialTree,
  ) {}

  beginFrame(): void {
    this.cameras.length = 0;
  }

  /** `null` stands for what is under no camera. */
  uniformsOf(camera: CameraMatrices | null): CameraUniforms {
    const { cameras } = this;
    for (let i = 0; i < cameras.length; i++) if (cameras.at(i).camera === camera) return cameras.at(i).uniforms;
    const sink = cameras.take();
    sink.reset(camera, litWindowOf(this.view, this.tree));
    this.gather(sink);
    return sink.uniforms;
  }

  private gather(sink: CameraLights): void {
    const { scene } = this.view.root;
    let modelsWithSuns = 0;
    findLights(this.view, this.tree, (node, { camera, world }) => {
      if (camera?.source !== sink.camera?.source) return;
      const { fileSuns } = sink;
      node.emitLights(sink, world);
      if (sink.fileSuns > fileSuns) modelsWithSuns++;
    });
    if (modelsWithSuns > 1) sink.shareSuns(modelsWithSuns);
    if (sink.overflows && scene.firstWarning('lights'))
      warn(`Only the first ${MAX_LIGHTS} directional and point lights that reach the view under one camera count.`);
    if (!sink.hasSky) for (let i = 0; i < DAYLIGHT.length; i++) sink.add(DAYLIGHT[i]!, IDENTITY);
  }
}
