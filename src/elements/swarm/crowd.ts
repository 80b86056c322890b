import { type Bitmap, filterOf } from '../../assets/bitmap.js';
import { GpuArray } from '../../assets/gpu-array.js';
import type { Texture } from '../../assets/texture.js';
import { INSTANCE, type Instances } from '../../features/mesh/instances.js';
import type { Mesh, MeshCall, Picture, PictureSink } from '../../features/mesh/mesh.js';
import { PLAIN_REDUCTION } from '../../frame/averaging.js';
import type { Box } from '../../math/box.js';
import { clamp01, multiplyRgb, rgbOf } from '../../math/color.js';
import * as matrix from '../../math/matrix.js';
import type { Point } from '../../math/matrix.js';
import { faceCamera } from '../../scene/billboard.js';
import { unitsPerPixelOf } from '../../scene/footprint.js';
import type { PickRay } from '../../scene/pick-ray.js';
import type { PaintValues } from '../../scene/primitives.js';
import { snapQuad } from '../../scene/quad.js';
import { type ShaderUse, writeUniforms } from '../../scene/shader.js';
import { quadOf } from '../sprite/single-quad.js';
import { capacityOf, COLUMN_NAMES, type Columns } from './columns.js';
import { FRAME_TEXELS, type Needs, programFor } from './shader.js';

/** What one frame shows, and where that goes around a sprite's position. `null` is plain white. */
export interface CrowdFrame {
  readonly texture: Texture | null;
  readonly area: Box;
}

/** Of the 16 textures that WebGL2 promises a shader. Small pictures share one. */
const MAX_PAGES = 16;
/** Lights take this many of those. */
const LIGHT_TEXTURES = 2;
/** A crowd is counted as this many soft layers deep. */
const LAYERS = 64;

const NO_COLUMN = /* @__PURE__ */ new Uint8Array(0);

const world = /* @__PURE__ */ matrix.identity();

const isNearest = (bitmap: Bitmap | null | undefined, pixelArt: boolean) => filterOf(bitmap, pixelArt) === 'nearest';

let sharedIndices: WeakRef<GpuArray> | undefined;

function indicesFor(quads: number): GpuArray {
  const known = sharedIndices?.deref();
  if (known && known.length >= quads * 6) return known;
  const data = new Uint32Array(2 ** Math.ceil(Math.log2(Math.max(quads, 1024))) * 6);
  for (let at = 0, corner = 0; at < data.length; at += 6, corner += 4) {
    data[at] = corner;
    data[at + 1] = data[at + 4] = corner + 1;
    data[at + 2] = data[at + 3] = corner + 2;
    data[at + 5] = corner + 3;
  }
  const indices = new GpuArray(data, 1);
  sharedIndices = new WeakRef(indices);
  return indices;
}

/** What turns a member toward the camera, in its crowd's space. */
function turnOf({ node, transform }: Mesh): Readonly<matrix.Matrix> {
  const { billboard } = node.values;
  if (!billboard) return matrix.IDENTITY;
  const turned = matrix.copy(matrix.identity(), transform.world);
  faceCamera(turned, billboard, transform.camera);
  return matrix.multiply(turned, matrix.invert(matrix.identity(), transform.world), turned);
}

/** How far a frame reaches from its position. */
export const radiusOf = ({ area }: Pick<CrowdFrame, 'area'>): number =>
  Math.hypot(Math.max(Math.abs(area.left), Math.abs(area.right)), Math.max(Math.abs(area.top), Math.abs(area.bottom)));

/** Draws sprites straight from columns, in one call and for one view. `Swarm` and `Particles` both have one. */
export class Crowd {
  private crowdFrames: readonly CrowdFrame[] = [];
  private columns: Columns | undefined;
  /** Whether the columns may differ from their last upload. */
  private changed = true;
  /** What its program needs, and the most texels that a unit of it holds in a frame that is averaged. */
  private needs!: Omit<Needs, 'averages'>;
  private texelsPerUnit = 0;
  private averages = false;
  private call: { -readonly [Key in keyof MeshCall]: MeshCall[Key] } | undefined;
  /** What positions are relative to, and the part of that which the shader takes off them. */
  private readonly origin = { x: 0, y: 0 };
  private readonly base = [0, 0];
  /** The three columns of what turns each member toward the camera. */
  private readonly turn = [1, 0, 0, 0, 1, 0, 0, 0, 1];
  /** The x and the y columns less the origin, if floats could not have taken it off. */
  private readonly rebased: Float64Array[] = [];
  private readonly frames = new GpuArray(new Float32Array(0), 4);
  private readonly params = new GpuArray(new Float32Array(0), 4);
  private readonly uploads = COLUMN_NAMES.map(() => new GpuArray(NO_COLUMN, 1) as GpuArray);

  describe(
    mesh: Mesh,
    own: PaintValues,
    crowdFrames: readonly CrowdFrame[],
    columns: Columns | undefined,
    fades = false,
  ): void {
    const alpha = own.alpha ?? true;
    mesh.paintWith(own, alpha, own.blend === 'normal' && !alpha, fades);
    const { paint } = mesh;
    mesh.planar = true;
    mesh.layers = 0;
    this.crowdFrames = crowdFrames;
    this.columns = columns;
    if (!columns || crowdFrames.length === 0 || !mesh.node.valid) return;
    const { pixelArt } = mesh.transform.viewport;
    const pages = this.writeFrames(mesh, alpha, pixelArt);
    const { shader } = paint;
    const limit = MAX_PAGES - (paint.lit ? LIGHT_TEXTURES : 0) - (shader ? shader.variant.bitmaps.length + 1 : 0);
    if (pages.length > limit) {
      mesh.node.reportInvalid('frames', '...', `They take ${pages.length} large images, and the limit is ${limit}.`);
      return;
    }
    const uniforms: Record<string, GpuArray | number | number[]> = {
      frames: this.frames,
      alpha: Number(alpha),
      base: this.base,
      turn: this.turn,
    };
    if (shader) uniforms.params = this.writeParams(shader);
    for (const [i, name] of COLUMN_NAMES.entries()) {
      this.changed ||= this.uploads[i]!.data !== (columns[name] ?? NO_COLUMN);
      this.uploads[i]!.data = columns[name] ?? NO_COLUMN;
      if (columns[name]) uniforms[`${name}Column`] = this.uploads[i]!;
    }
    this.needs = {
      pages: pages.length,
      lit: paint.lit ?? false,
      nearest: crowdFrames.some(({ texture }) => isNearest(texture?.bitmap, pixelArt)),
      plain: alpha && !paint.lit && paint.flash === 0 && paint.alphaTest === undefined,
      turned: !!mesh.node.values.billboard,
      shaded: !!shader,
    };
    const call = {
      program: programFor(columns, { ...this.needs, averages: this.averages }),
      primitive: 'triangles' as const,
      attributes: {},
      uniforms,
      pictures: Object.fromEntries(pages.map((index, page) => [`page${page}`, index])),
      indices: indicesFor(capacityOf(columns)),
      count: 0,
      doubleSided: true,
      cuts: alpha || paint.alphaTest !== undefined,
    };
    // The same list of calls tells the builder that the order still holds.
    this.call = Object.assign(this.call ?? call, call);
    if (mesh.calls[0] !== this.call) mesh.calls = [this.call];
    mesh.layers = LAYERS;
  }

  emit(mesh: Mesh, instances: Instances, count: number, isStatic = false): void {
    if (count <= 0) return;
    const { uploads } = this;
    const { paint } = mesh;
    const { origin } = mesh.transform;
    this.changed ||= origin.x !== this.origin.x || origin.y !== this.origin.y;
    if (this.changed || !isStatic) this.rebase(origin, count);
    for (let i = 0; (this.changed || !isStatic) && i < uploads.length; i++) {
      uploads[i]!.length = count;
      uploads[i]!.version++;
    }
    this.changed = false;
    if (!this.averages && this.mayBeReduced(mesh)) {
      this.averages = true;
      this.call!.program = programFor(this.columns!, { ...this.needs, averages: true });
    }
    this.call!.count = count * 6;
    const turn = turnOf(mesh);
    for (let i = 0; i < 9; i++) this.turn[i] = turn[i + Math.floor(i / 3)]!;
    const at = instances.add(
      mesh.transform.rebasedWorld(world),
      paint,
      rgbOf(paint.color),
      mesh.wholeOpacity,
      paint.lit ?? false,
    );
    instances.records.data[at + INSTANCE.own] = this.crowdFrames.length;
  }

  raycast(mesh: Mesh, ray: PickRay, count: number): void {
    const { x, y, z, rotation, scale, opacity, color, frame } = this.columns!;
    const toCanvas = mesh.transform.matrix;
    const quads = this.crowdFrames.map(quadOf);
    const radii = this.crowdFrames.map(radiusOf);
    const tint = rgbOf(mesh.paint.color);
    const m = matrix.identity();
    const turn = turnOf(mesh);
    const local = matrix.unproject(toCanvas, ray.x, ray.y);
    for (let i = 0; i < count; i++) {
      const index = Math.floor(frame?.[i] ?? 0);
      const size = scale?.[i] ?? 1;
      const reach = z?.[i] || turn !== matrix.IDENTITY ? Infinity : radii[index]! * Math.abs(size) + 1;
      if (reach !== Infinity && !(Math.abs(x[i]! - local.x) <= reach && Math.abs(y[i]! - local.y) <= reach)) continue;
      const alpha = clamp01(opacity?.[i] ?? 1);
      if (!quads[index] || !(alpha > 0)) continue;
      matrix.translate(matrix.copy(m, toCanvas), x[i]!, y[i]!, z?.[i] ?? 0);
      matrix.multiply(m, m, turn);
      matrix.rotateZ(m, rotation?.[i] ?? 0);
      matrix.scale(m, size, size, 1);
      if (mesh.transform.viewport.pixelArt) snapQuad(quads[index], m, toCanvas, x[i]!, y[i]!, size, size);
      ray.quad(quads[index], m, multiplyRgb(tint, color?.[i] ?? 0xffffff), alpha);
    }
  }

  /** Floats can take the origin off floats exactly, since it is a round number. Wider columns are copied here. */
  private rebase(origin: Point, count: number): void {
    Object.assign(this.origin, origin);
    for (let axis = 0; axis < 2; axis++) {
      const [column, start] = axis === 0 ? [this.columns!.x, origin.x] : [this.columns!.y, origin.y];
      const isCopied = start !== 0 && column instanceof Float64Array;
      this.base[axis] = isCopied ? 0 : start;
      this.uploads[axis]!.data = column;
      if (!isCopied) continue;
      if (this.rebased[axis]?.length !== column.length) this.rebased[axis] = new Float64Array(column.length);
      const copy = (this.uploads[axis]!.data = this.rebased[axis]!);
      for (let i = 0; i < count; i++) copy[i] = column[i]! - start;
    }
  }

  /** No frame reads the columns, so any sprite that has a scale of its own may be. */
  private mayBeReduced({ transform }: Mesh): boolean {
    const { texelsPerUnit, columns } = this;
    return texelsPerUnit > 0 && (!!columns!.scale || texelsPerUnit * unitsPerPixelOf(transform) >= PLAIN_REDUCTION);
  }

  private writeParams(shader: ShaderUse): GpuArray {
    const { params } = this;
    const numbers = [0, 0, 0, 0];
    writeUniforms(shader, numbers, 0);
    return Object.assign(params, {
      data: Float32Array.from(numbers),
      length: numbers.length,
      version: params.version + 1,
    });
  }

  /** Returns, for each page that the frames are on, the index of a picture that was taken from it. */
  private writeFrames(sink: PictureSink, alpha: boolean, pixelArt: boolean): number[] {
    const { crowdFrames, frames } = this;
    const taken: Picture[] = [];
    const pages: number[] = [];
    this.texelsPerUnit = 0;
    const data = new Float32Array(crowdFrames.length * FRAME_TEXELS * 4);
    for (const [i, frame] of crowdFrames.entries()) {
      const quad = quadOf(frame);
      if (!quad) continue;
      const { bitmap, corners, texelBounds } = quad;
      const picture = bitmap && taken[taken.push(sink.take(bitmap, alpha, false)) - 1]!;
      if (picture?.width === 0) continue;
      let page = picture ? pages.findIndex((index) => taken[index]!.page === picture.page) : 0;
      if (page < 0) page = pages.push(taken.length - 1) - 1;
      const [x, y] = [picture?.x ?? 0, picture?.y ?? 0];
      const averaged = !!bitmap && quad.isAveraged(filterOf(bitmap, pixelArt));
      if (averaged)
        this.texelsPerUnit = Math.max(this.texelsPerUnit, quad.texelsPerUnit(0) || 0, quad.texelsPerUnit(1) || 0);

      const [u, v] = [corners[2]!, corners[3]!];
      // prettier-ignore
      data.set([
        corners[0]!, corners[1]!, corners[12]!, corners[13]!,
        u + x, v + y, corners[6]! - u, corners[7]! - v,
        corners[10]! - u, corners[11]! - v, page, Number(isNearest(bitmap, pixelArt)) + 2 * Number(averaged),
        texelBounds[0]! + x + 0.5, texelBounds[1]! + y + 0.5, texelBounds[2]! + x - 0.5, texelBounds[3]! + y - 0.5,
        frame.area.left, frame.area.top, frame.area.right, frame.area.bottom,
      ], i * FRAME_TEXELS * 4);
    }
    Object.assign(frames, { data, length: data.length, version: frames.version + 1 });
    return pages;
  }
}
