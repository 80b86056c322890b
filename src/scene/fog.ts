import { type BlendState, ERASE, FILTERED, OVER } from '../frame/blend-modes.js';
import type { Fog } from '../frame/commands.js';
import { Z_LIMIT } from '../math/box.js';
import { alphaOf, channelOf, type Color, rgbOf } from '../math/color.js';
import { identity, type Matrix } from '../math/matrix.js';

/** A camera's `fog`. Its distances are depths behind the point that the camera looks at. */
export interface FogOptions {
  /** Its alpha is the most that it hides. Usually it is the canvas's background. @default 0xffffff */
  color?: Color | undefined;
  /** Where it starts. Below 0, that is in front of the camera's point. @default 0 */
  near?: number | undefined;
  /** Where it hides all. @default 1000 */
  far?: number | undefined;
}

export interface FogSource {
  readonly fog?: FogOptions | undefined;
  readonly perspective?: number | undefined;
}

/**
 * The columns of `fog` are what a pixel tends to, for each unit of its alpha; (1 / perspective, the scale and offset that take
 * the canvas's z to the camera's); and (near, 1 / the distance to far, the most that it hides).
 */
const GLSL = `
uniform mat4 fog;
void main() {
  unfogged();
  float z = (1. - 2. * gl_FragCoord.z) * ${Z_LIMIT}.5 * fog[1].y + fog[1].z;
  result = mix(result, fog[0] * result.a, clamp((-z / max(1. + z * fog[1].x, 1e-9) - fog[2].x) * fog[2].y, 0., 1.) * fog[2].z);
}`;

/** The fog of one camera in one view. */
export class CameraFog {
  /** What covers takes the fog's colour. What adds has no alpha, and so gets none of that. */
  private readonly coloring = { glsl: GLSL, values: identity() };
  /** Any other blend does less and less to what is behind it. */
  private readonly fading = { glsl: GLSL, values: identity() };

  /** `above` holds the transforms above the camera. */
  set({ fog, perspective }: FogSource, above: Readonly<Matrix>): this {
    const { color = 0xffffff, near = 0, far = 1000 } = fog!;
    const rgb = [0, 1, 2].map((i) => channelOf(rgbOf(color), i));
    const scale = 1 / (above[10] || 1);
    // prettier-ignore
    const rest = [
      perspective ? 1 / Math.max(perspective, 1) : 0, scale, -above[14] * scale, 0,
      near, 1 / Math.max(far - near, 1e-3), alphaOf(color),
    ];
    Object.assign(this.coloring.values, [...rgb, 1, ...rest]);
    Object.assign(this.fading.values, [0, 0, 0, 0, ...rest]);
    return this;
  }

  for(blend: BlendState): Fog | undefined {
    return blend === OVER ? this.coloring : blend === ERASE || blend === FILTERED ? undefined : this.fading;
  }
}
