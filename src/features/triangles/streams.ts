import { mappingOf } from '../../assets/frames.js';
import { GpuArray } from '../../assets/gpu-array.js';
import { frameOf, type Texture } from '../../assets/texture.js';
import { clamp01 } from '../../math/color.js';
import { withRoom } from '../../math/pool.js';
import type { TrianglesPrimitive } from './primitive.js';

/** What one member of a frame left in the streams. */
interface Written {
  primitive: TrianglesPrimitive;
  version: number;
  indices: ArrayLike<number>;
  indexEdits: number;
  vertex: number;
  index: number;
  /** Where its vertices end, if they have no colours. */
  whiteUpTo: number | undefined;
}

const QUAD = [0, 1, 2, 2, 1, 3];
const WHITE_MAPPING = { frameX: [1, 0, 0], frameY: [0, 1, 0] } as const;

/** The rows that take (u, v, 1) to texels of a picture. With none, u and v stay as they are, for a shader. */
export const texelRowsOf = (texture: Texture | null) => (texture ? mappingOf(frameOf(texture)) : WHITE_MAPPING);

/** Makes room for `length` numbers. A larger array is uploaded anew. */
function reserve(array: GpuArray<Float32Array> | GpuArray<Uint32Array>, length: number): void {
  array.length = length;
  if (length <= array.data.length) return;
  array.data = withRoom(array.data as Float32Array, length);
  array.version++;
}

/**
 * The vertices and indices of all the triangles in a frame, one member after another. They last from frame to frame, so
 * a member that is where it was, and has not changed, is not written again. If none has, nothing is uploaded.
 */
export class TriangleStreams {
  /** x and y, and then the texel on its page. */
  readonly corners = new GpuArray(new Float32Array(0), 4);
  /** Premultiplied. */
  readonly tints = new GpuArray(new Float32Array(0), 4);
  /** The index of the member that a vertex is of. */
  readonly owners = new GpuArray(new Float32Array(0), 1);
  readonly indices = new GpuArray(new Uint32Array(0), 1);
  private readonly written: (Written | undefined)[] = [];
  private members = 0;

  restart(): void {
    this.written.length = this.members;
    this.members = this.corners.length = this.tints.length = this.owners.length = this.indices.length = 0;
  }

  /** Appends the next member. */
  add(primitive: TrianglesPrimitive): void {
    const { positions, indices, indexEdits, colors, fullColor } = primitive.triangles!;
    const { version } = primitive;
    const [member, vertex, index] = [this.members++, this.owners.length, this.indices.length];
    const end = vertex + positions.length / 2;
    const whiteUpTo = colors ? undefined : end;
    this.grow(end, index + indices.length);
    const last = this.written[member];
    const stays = last?.primitive === primitive && last.vertex === vertex && last.index === index;
    if (stays && last.version === version) return;
    this.writeCorners(primitive, vertex);
    if (colors || last?.vertex !== vertex || last.whiteUpTo !== end)
      this.writeTints(end - vertex, colors, fullColor, vertex, member);
    if (stays && last.indices === indices && last.indexEdits === indexEdits) {
      last.version = version;
      last.whiteUpTo = whiteUpTo;
    } else {
      this.written[member] = { primitive, version, indices, indexEdits, vertex, index, whiteUpTo };
      this.writeIndices(indices, index, vertex);
    }
  }

  /** Appends a member that is one white quad. It is written in every frame. */
  addQuad(corners: Float32Array): void {
    const [member, vertex, index] = [this.members++, this.owners.length, this.indices.length];
    this.grow(vertex + 4, index + QUAD.length);
    this.written[member] = undefined;
    this.corners.data.set(corners, vertex * 4);
    this.corners.version++;
    this.writeTints(4, undefined, 1, vertex, member);
    this.writeIndices(QUAD, index, vertex);
  }

  private grow(vertices: number, indices: number): void {
    reserve(this.corners, vertices * 4);
    reserve(this.tints, vertices * 4);
    reserve(this.owners, vertices);
    reserve(this.indices, indices);
  }

  private writeCorners({ triangles, picture, transform: { origin } }: TrianglesPrimitive, vertex: number): void {
    const { positions, uvs, texture } = triangles!;
    const { frameX, frameY } = texelRowsOf(texture);
    const [uX, vX, uY, vY] = [frameX[0], frameX[1], frameY[0], frameY[1]];
    const [left, top] = [frameX[2] + (picture?.x ?? 0), frameY[2] + (picture?.y ?? 0)];
    const { data } = this.corners;
    const { x, y } = origin;
    for (let from = 0, to = vertex * 4, { length } = positions; from < length; from += 2, to += 4) {
      const u = uvs[from]!;
      const v = uvs[from + 1]!;
      data[to] = positions[from]! - x;
      data[to + 1] = positions[from + 1]! - y;
      data[to + 2] = left + uX * u + vX * v;
      data[to + 3] = top + uY * u + vY * v;
    }
    this.corners.version++;
  }

  // What follows seldom changes when a mesh bends, so it is compared as it is written.

  private writeTints(
    count: number,
    colors: ArrayLike<number> | undefined,
    fullColor: number,
    vertex: number,
    member: number,
  ): void {
    const [tints, owners] = [this.tints.data, this.owners.data];
    let [tinted, owned] = [false, false];
    for (let i = 0; i < count; i++) {
      const alpha = colors ? clamp01(colors[i * 4 + 3]! / fullColor) : 1;
      for (let channel = 0, at = (vertex + i) * 4; channel < 4; channel++, at++) {
        const value = Math.fround(
          colors && channel < 3 ? clamp01(colors[i * 4 + channel]! / fullColor) * alpha : alpha,
        );
        tinted ||= tints[at] !== value;
        tints[at] = value;
      }
      owned ||= owners[vertex + i] !== member;
      owners[vertex + i] = member;
    }
    if (tinted) this.tints.version++;
    if (owned) this.owners.version++;
  }

  private writeIndices(indices: ArrayLike<number>, at: number, vertex: number): void {
    const { data } = this.indices;
    let i = 0;
    while (i < indices.length && data[at + i] === indices[i]! + vertex) i++;
    if (i < indices.length) this.indices.version++;
    for (; i < indices.length; i++) data[at + i] = indices[i]! + vertex;
  }
}
