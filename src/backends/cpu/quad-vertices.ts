import type { QuadsCommand } from '../../frame/commands.js';
import { NONE } from '../../frame/frame.js';
import * as record from '../../frame/quad-record.js';
import { PLACEMENT_TEXELS, POSE_TEXELS, TABLE_IDS, TRANSFORM_TEXELS } from '../../frame/tables.js';
import { isAlongAxis, snapEdge } from '../../math/pixel-grid.js';
import type { CpuContext } from './context.js';
import { VARYINGS, type Vertex } from './polygon.js';
import { level, newVertices, snapPosition } from './vertex-parts.js';

/** A quad's varyings are u and v, and then its place in the world. */
export const WORLD = VARYINGS + 2;

/** The vertex stage of `webgl/quad-shader.ts`. */
export class QuadVertices {
  readonly corners = newVertices(4, WORLD + 3) as [Vertex, Vertex, Vertex, Vertex];
  readonly records: Float32Array;
  readonly placements: Float32Array;
  /** Of the last quad: its opacity in all, and where its record of the placements starts, or `NONE`. */
  opacity = 1;
  placement = NONE;
  /** As in `FragmentInput`. */
  unit = 1;
  private readonly poses: Float32Array;
  private readonly transforms: Float32Array;
  private readonly pose = { x: 0, y: 0, z: 0 };

  constructor(
    private readonly command: QuadsCommand,
    private readonly context: CpuContext,
    /** Whether the draw reads placements. */
    private readonly grouped: boolean,
  ) {
    const { tables } = context.objects;
    this.records = tables.get(TABLE_IDS.quads)!;
    this.poses = tables.get(TABLE_IDS.poses)!;
    this.transforms = tables.get(TABLE_IDS.transforms)!;
    this.placements = tables.get(context.pass.placements)!;
  }

  /** Places the corners of the quad whose record starts at `at`. */
  place(at: number): void {
    const { records, corners, placements, command } = this;
    const { width, height, deviceWidth, deviceHeight } = this.context.pass.viewport;
    const transform = records[at + record.TRANSFORM]! * TRANSFORM_TEXELS * 4;
    this.unit = 1 / Math.sqrt(this.transforms[transform]! ** 2 + this.transforms[transform + 4]! ** 2);
    for (let i = 0; i < 4; i++) {
      const corner = corners[i]!;
      corner[0] = records[at + i * 4]!;
      corner[1] = records[at + i * 4 + 1]!;
      corner[2] = 0;
      corner[3] = 1;
      corner[VARYINGS] = records[at + i * 4 + 2]!;
      corner[VARYINGS + 1] = records[at + i * 4 + 3]!;
    }
    if (!(records[at + record.FLAGS]! & record.COVERS)) this.transform(at, transform);
    const index = command.placement === NONE ? records[at + record.PLACEMENT]! : command.placement;
    const moved = (this.placement = this.grouped ? index * PLACEMENT_TEXELS * 4 : NONE);
    this.opacity =
      records[at + record.OPACITY]! * this.transforms[transform + 3]! * (this.grouped ? placements[moved + 2]! : 1);
    for (const corner of corners) {
      corner[0] = (corner[0]! * deviceWidth) / width + (this.grouped ? placements[moved]! * corner[3]! : 0);
      corner[1] = (corner[1]! * deviceHeight) / height + (this.grouped ? placements[moved + 1]! * corner[3]! : 0);
    }
  }

  /** Takes the corners onto the canvas, in logical pixels. `t` is where the record of their transform starts. */
  private transform(at: number, t: number): void {
    const { records, poses, pose, transforms: m, command } = this;
    const { pixelArt, width, height, deviceWidth, deviceHeight } = this.context.pass.viewport;
    const flags = records[at + record.FLAGS]!;
    const p = records[at + record.POSE]! * POSE_TEXELS * 4;
    const flat = m[t + 7] === 0;
    const picture = records[at + record.MATERIAL] === 0 || (flags & record.TEXTURED) !== 0;
    pose.x = poses[p]!;
    pose.y = poses[p + 1]!;
    pose.z = poses[p + 3]!;
    if (pixelArt && flat) {
      const [wide, high] = [0, 1].map((i) => (picture ? records[at + 12 + i]! - records[at + i]! : 0));
      snapPosition(pose, wide!, high!, Math.hypot(m[t]!, m[t + 4]!), Math.hypot(m[t + 1]!, m[t + 5]!));
    }
    const cos = Math.cos((poses[p + 2]! * Math.PI) / 2);
    const sin = Math.sin((poses[p + 2]! * Math.PI) / 2);
    const deep = !flat || command.camera || command.fog || command.depthTest || command.depthWrite;
    const aligns = (flags & record.ALIGNS) !== 0;
    const upright = isAlongAxis(m[t]! * cos + m[t + 1]! * sin, m[t + 4]! * cos + m[t + 5]! * sin);
    const snaps = (pixelArt || aligns) && flat && picture && upright;
    for (const corner of this.corners) {
      const x = pose.x + cos * corner[0]! - sin * corner[1]!;
      const y = pose.y + sin * corner[0]! + cos * corner[1]!;
      corner[0] = m[t]! * x + m[t + 1]! * y + m[t + 2]!;
      corner[1] = m[t + 4]! * x + m[t + 5]! * y + m[t + 6]!;
      if (deep) this.addDepth(corner, x, y, t);
      if (!snaps) continue;
      corner[0] = aligns ? (snapEdge((corner[0] * deviceWidth) / width) * width) / deviceWidth : snapEdge(corner[0]);
      corner[1] = aligns
        ? (snapEdge((corner[1] * deviceHeight) / height) * height) / deviceHeight
        : snapEdge(corner[1]);
    }
  }

  private addDepth(corner: Vertex, x: number, y: number, t: number): void {
    const { transforms: m } = this;
    const { z } = this.pose;
    corner[0]! += m[t + 16]! * z;
    corner[1]! += m[t + 17]! * z;
    corner[2] = m[t + 8]! * x + m[t + 9]! * y + m[t + 10]! * z + m[t + 11]!;
    corner[3] = m[t + 12]! * x + m[t + 13]! * y + m[t + 14]! * z + m[t + 15]!;
    const back = this.command.camera?.inverse;
    for (let i = 0; back && i < 3; i++)
      corner[WORLD + i] =
        back[i]! * corner[0]! + back[4 + i]! * corner[1]! + back[8 + i]! * corner[2] + back[12 + i]! * corner[3];
    if (m[t + 8] === 0 && m[t + 9] === 0 && m[t + 12] === 0 && m[t + 13] === 0) level(corner);
  }
}
