import type { CameraUniforms } from '../frame/commands.js';
import { copy, identity, IDENTITY, invert, translate } from '../math/matrix.js';
import { Pool } from '../math/pool.js';
import type { CameraMatrices } from '../scene/camera-matrices.js';
import type { PassContext } from './pass-builder.js';

/** Gives the uniforms of a camera the lights that are under it. */
export type GatherLights = (uniforms: CameraUniforms, camera: CameraMatrices | null, context: PassContext) => void;

/** What holds under a camera until it has an ambient or a directional light, as `frame/lights.ts` lays it out. */
// prettier-ignore
export const DAYLIGHT = /* @__PURE__ */ Float32Array.of(0.35, 0.35, 0.35, 0, 0.8, 0.8, 0.8, 0, 0.34984, 0.59973, -0.71968, 0, 0, 0, 0, 0);

/** Gives the uniforms of each camera of a view, once in each frame that needs them. */
export class Lighting {
  private readonly cameras = new Pool(() => ({
    camera: null as CameraMatrices | null,
    uniforms: {
      origin: { x: 0, y: 0 },
      projection: identity(),
      inverse: identity(),
      lights: DAYLIGHT,
      lamps: undefined,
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
    const { origin, projection, inverse } = uniforms;
    origin.x = camera?.origin.x ?? 0;
    origin.y = camera?.origin.y ?? 0;
    translate(copy(projection, camera?.projection ?? IDENTITY), origin.x, origin.y, 0);
    invert(inverse, projection);
    context.extensions.gatherLights?.(uniforms, camera, context);
    return uniforms;
  }
}
