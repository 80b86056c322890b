import { NONE } from '../../frame/frame.js';
import { CONTENTS, LAMP_TEXELS, SUN } from '../../frame/lights.js';
import type { Point } from '../../math/matrix.js';
import { BLOCK, DataTexture } from '../../render/data-texture.js';
import type { FrameWriter } from '../../render/frame-writer.js';
import type { Lamp } from './lamp.js';
import type { Tiles } from './tiles.js';

/** The table of one world: its lamps' walls, then the lamps, the tiles and their lists. Only what differs is uploaded. */
export class LampTable {
  private table: DataTexture | undefined;
  /** The walls that it holds, by their first texel. */
  private held = new Map<number, Float32Array>();
  private changed = false;

  constructor(private readonly frame: FrameWriter) {}

  get id(): number {
    return this.table?.id ?? NONE;
  }

  /** It says in `lights` where things are. Returns whether anything differs. */
  write(sun: Lamp | undefined, tiles: Tiles, origin: Point, lights: Float32Array): boolean {
    const { lamps, starts, entries, columns, rows } = tiles;
    this.changed = false;
    if (lamps.length === 0 && !sun?.walls) return false;
    this.table ??= new DataTexture(this.frame.createId(), 1);
    const firstWalls = this.writeWalls([sun, ...lamps]);
    const firstLamp = firstWalls.at(-1)!;
    const firstTile = firstLamp + lamps.length * LAMP_TEXELS;
    const firstList = firstTile + columns * rows;
    const count = starts[columns * rows]!;
    this.table.reserve(firstList + Math.ceil(count / 4));
    for (const [i, lamp] of lamps.entries())
      this.writeLamp(firstLamp + i * LAMP_TEXELS, lamp, origin, lamp.walls ? firstWalls[i + 1]! : 0);
    for (let tile = 0; tile < columns * rows; tile++)
      this.set(firstTile + tile, firstList * 4 + starts[tile]!, firstList * 4 + starts[tile + 1]!, 0, 0);
    for (let i = 0; i < count; i += 4)
      this.set(firstList + i / 4, entries[i]!, entries[i + 1] ?? 0, entries[i + 2] ?? 0, entries[i + 3] ?? 0);
    lights[SUN + 3] = sun?.walls ? firstWalls[0]! : 0;
    lights.set([firstLamp, tiles.everywhere, firstTile], CONTENTS);
    return this.changed;
  }

  /** With `everything`, the back end does not hold it. */
  flush(everything: boolean): void {
    if (everything) this.table?.markAll();
    this.table?.flush(this.frame);
  }

  release(): void {
    if (this.table) this.frame.release(this.table.id);
  }

  /** Returns the first texel of each lamp's walls, and then the one after the last. None starts at 0. */
  private writeWalls(lamps: readonly (Lamp | undefined)[]): number[] {
    const table = this.table!;
    const held = new Map<number, Float32Array>();
    const firsts = [1];
    for (const lamp of lamps) {
      const [first, walls] = [firsts.at(-1)!, lamp?.walls];
      const end = first + (walls ? walls.length / 4 : 0);
      firsts.push(end);
      if (!walls) continue;
      held.set(first, walls);
      if (this.held.get(first) === walls) continue;
      table.reserve(end);
      table.data.set(walls, first * 4);
      for (let texel = first; texel < end; texel += BLOCK) table.edit(texel);
      table.edit(end - 1);
      this.changed = true;
    }
    this.held = held;
    return firsts;
  }

  private writeLamp(
    texel: number,
    { position, range, directional, power, unit, direction, cone, map }: Lamp,
    origin: Point,
    walls: number,
  ): void {
    const scale = cone ? 1 / Math.max(cone[0] - cone[1], 1e-5) : 0;
    this.set(texel, position[0] - origin.x, position[1] - origin.y, position[2], directional ? -1 : 1 / range);
    this.set(texel + 1, power[0], power[1], power[2], unit);
    this.set(texel + 2, direction[0], direction[1], direction[2], scale);
    this.set(texel + 3, cone ? -cone[1] * scale : 1, walls, map, 0);
  }

  private set(texel: number, x: number, y: number, z: number, w: number): void {
    const table = this.table!;
    const { data } = table;
    const at = texel * 4;
    const { fround } = Math;
    if (
      data[at] === fround(x) &&
      data[at + 1] === fround(y) &&
      data[at + 2] === fround(z) &&
      data[at + 3] === fround(w)
    )
      return;
    data[table.edit(texel)] = x;
    data[at + 1] = y;
    data[at + 2] = z;
    data[at + 3] = w;
    this.changed = true;
  }
}
