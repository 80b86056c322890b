import type { Bitmap } from '../../assets/bitmap.js';
import { type Frame, frameOf, placementOf, plainFrame, type Texture } from '../../assets/texture.js';
import { AVERAGING, PLAIN_REDUCTION } from '../../frame/averaging.js';

/** Where a picture's normals are. */
export interface NormalMapping {
  readonly bitmap: Bitmap;
  /** The picture's own, in that. */
  readonly frame: Pick<Frame, 'x' | 'y' | 'width' | 'height' | 'turns'>;
  /** A matrix in columns, and then an offset. They take the texels of the picture's bitmap to those of this one. */
  readonly mapping: readonly [number, number, number, number, number, number];
}

type Size = Pick<Bitmap, 'width' | 'height'>;

const isInProportion = (a: Size, b: Size) =>
  Math.abs(a.width * b.height - a.height * b.width) <= Math.max(a.width, a.height, b.width, b.height);

/** Whether a whole image stands for all of a sheet, and not for one frame. If either would fit, the nearer in size counts. */
function coversSheet(normals: Size, sheet: Size, { fullWidth: width, fullHeight: height }: Frame): boolean {
  if (!isInProportion(normals, sheet)) return false;
  return !isInProportion(normals, { width, height }) || normals.width ** 2 > sheet.width * width;
}

function overSheet(bitmap: Bitmap, sheet: Size, { x, y, width, height, turns }: Frame): NormalMapping {
  const [across, down] = [bitmap.width / sheet.width, bitmap.height / sheet.height];
  const frame = { x: x * across, y: y * down, width: width * across, height: height * down, turns };
  return { bitmap, frame, mapping: [across, 0, 0, down, 0, 0] };
}

/** The two meet in the upright, untrimmed picture. */
function overFrame(normals: Texture, picture: Frame): NormalMapping {
  const frame = frameOf(normals);
  const [from, to] = [placementOf(picture), placementOf(frame)];
  const [across, down] = [frame.fullWidth / picture.fullWidth, frame.fullHeight / picture.fullHeight];
  const image = (u: number, v: number) => {
    const [s, t] = [(u * from.cos + v * from.sin) * across, (v * from.cos - u * from.sin) * down];
    return [s * to.cos - t * to.sin, s * to.sin + t * to.cos] as const;
  };
  const [u, v] = image(from.u, from.v);
  return { bitmap: normals.bitmap, frame, mapping: [...image(1, 0), ...image(0, 1), to.u - u, to.v - v] };
}

/**
 * The normals of a frame of a sheet: those that its element was `given`, or else the sheet's own. With `sheetsOnly`, the given
 * ones never stand for one frame. A picture with no sheet is plain white, and its frame is in any units.
 */
export function normalsOf(
  sheet: Bitmap | null,
  cut: Frame | undefined,
  given: Texture | undefined,
  sheetsOnly = false,
): NormalMapping | undefined {
  const frame = cut ?? plainFrame(0, 0, sheet?.width ?? 1, sheet?.height ?? 1);
  if (
    given &&
    sheet &&
    !given.frame &&
    (sheetsOnly ? isInProportion(given.bitmap, sheet) : coversSheet(given.bitmap, sheet, frame))
  )
    return overSheet(given.bitmap, sheet, frame);
  if (given && !sheetsOnly) return overFrame(given, frame);
  return sheet?.normals && overSheet(sheet.normals, sheet, frame);
}

/**
 * Writes the three texels of `DETAIL_TEXELS`. `picture` and `normals` are where the two bitmaps start on their pages, and `page`
 * names that of the normals.
 */
export function writeNormals(
  out: Float32Array,
  at: number,
  { frame, mapping: [a, b, c, d, u, v] }: NormalMapping,
  picture: { x: number; y: number },
  normals: { x: number; y: number; page: { id: number } },
): void {
  const { x, y } = picture;
  const [left, top] = [normals.x + frame.x, normals.y + frame.y];
  // prettier-ignore
  out.set([
    normals.x + u - a * x - c * y, normals.y + v - b * x - d * y, normals.page.id, frame.turns,
    a, b, c, d,
    left + 0.5, top + 0.5, left + Math.max(frame.width - 0.5, 0.5), top + Math.max(frame.height - 0.5, 0.5),
  ], at);
}

/**
 * GLSL. `tilted` turns a normal by a texel of a normal map, where `slope` has how the upright picture's x and y change to the
 * next pixel each way. `bentBy` does that for a picture whose details are given, and needs `readNormals(at, level)` before it.
 */
export const TILTING = `
vec3 decoded(vec4 texel) { return (texel.rgb * 255. - 128.) / 127.; }

vec3 tilted(vec3 normal, vec3 by, mat2 slope) {
  vec3 across = dFdx(world), down = dFdy(world), first = cross(down, normal), second = cross(normal, across);
  vec3 right = first * slope[0].x + second * slope[1].x, below = first * slope[0].y + second * slope[1].y;
  vec2 sizes = sign(dot(first, across)) * inversesqrt(max(vec2(dot(right, right), dot(below, below)), 1e-36));
  return normalize(right * sizes.x * by.x - below * sizes.y * by.y + normal * (by.z + 1e-6));
}`;

export const BENDING = `${TILTING}
#define readPage readNormals
#define reductionOf reductionOfNormals
#define average averageNormals
${AVERAGING}
#undef readPage
#undef reductionOf
#undef average

vec3 bentBy(vec3 face, vec2 at, vec4 where, vec4 toNormals, vec4 within, bool isNearest, float levels) {
  mat2 m = mat2(toNormals), slope = m * mat2(dFdx(uv), dFdy(uv));
  vec2 spans = reductionOfNormals(m * uv);
  int turns = int(where.w) & 3;
  vec2 axis = vec2(turns == 0 ? 1 : turns == 2 ? -1 : 0, turns == 1 ? 1 : turns == 3 ? -1 : 0);
  at = m * at + where.xy;
  vec4 texel = levels >= 0. && max(spans.x, spans.y) >= ${PLAIN_REDUCTION}
    ? averageNormals(at, spans, within + vec4(-.5, -.5, .5, .5), levels)
    : readNormals(clamp(isNearest ? CENTRE(at) : at, within.xy, within.zw), 0.);
  return tilted(face, where.z > 0. ? decoded(texel) : vec3(0, 0, 1), mat2(axis.x, -axis.y, axis.y, axis.x) * slope);
}`;
