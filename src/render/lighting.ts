import { type CameraUniforms, LIGHT_BLOCKS, MAX_LIGHTS } from '../frame/commands.js';
import { copy, identity, IDENTITY, invert, translate } from '../math/matrix.js';
import { Pool } from '../math/pool.js';
import type { CameraMatrices } from '../scene/camera-matrices.js';
import type { PassContext } from './pass-builder.js';

/** Writes the lights under a camera into its uniforms. Returns whether there is an ambient or a directional one. */
export type GatherLights = (uniforms: CameraUniforms, camera: CameraMatrices | null, context: PassContext) => boolean;

/** What holds under a camera until it has such a light: an ambient one, and the power and the direction of a sun. */
const AMBIENT = 0.35;
const SUN = [0.8, 0.8, 0.8, 0, 0.34984, 0.59973, -0.71968];

/** Gives the uniforms of each camera of a view, once in each frame that needs them. */
export class Lighting {
  private readonly cameras = new Pool(() => ({
    camera: null as CameraMatrices | null,
    uniforms: {
      origin: { x: 0, y: 0 },
      projection: identity(),
      inverse: identity(),
      lights: new Float32Array(LIGHT_BLOCKS * 16),
      lighting: undefined,
    },
  }));

  constructor(private readonly context: PassContext) {}

  beginFrame(): void {
    this.cameras.length = 0;
  }

  /** `null` stands for what is under no camera. */
  uniformsOf(camera: CameraMatrices | null): CameraUniforms {
    const { cameras, context } = this;
    for (let i = 0; i < cameras.length; i++) if (cameras.at(i).camera === camera) return cameras.at(i).uniforms;
    const { uniforms } = Object.assign(cameras.take(), { camera });
    const { origin, projection, inverse, lights } = uniforms;
    origin.x = camera?.origin.x ?? 0;
    origin.y = camera?.origin.y ?? 0;
    translate(copy(projection, camera?.projection ?? IDENTITY), origin.x, origin.y, 0);
    invert(inverse, projection);
    lights.fill(0);
    if (context.extensions.gatherLights?.(uniforms, camera, context)) return uniforms;
    lights.fill(AMBIENT, 0, 3);
    if (lights[3]! < MAX_LIGHTS) lights.set(SUN, ++lights[3]! * 16);
    return uniforms;
  }
}
