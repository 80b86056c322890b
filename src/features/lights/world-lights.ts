import type { CameraUniforms } from '../../frame/commands.js';
import { NONE } from '../../frame/frame.js';
import * as layout from '../../frame/lights.js';
import { Gathering } from './gather.js';
import type { Lamp } from './lamp.js';
import { LampTable } from './lamp-table.js';
import type { LitWorld, ShadowKind, Shadows } from './lit-world.js';
import { Tiles } from './tiles.js';

/** Shadows' edges are smoothed over half a pixel each way, and over no more of the world than this. */
export const MOST_SMOOTHING = 1;

/** All that is derived from the lights of one world. */
export class WorldLights {
  readonly table: LampTable;
  // Of the last update.
  /** The bits of the variant of the lighting that its lamps need. */
  variant = 0;
  /** Whether some light has `shadows`. */
  hasShadows = false;
  private readonly lights = new Float32Array(layout.LIGHT_FLOATS);
  private readonly gathering: Gathering;
  private readonly tiles = new Tiles();
  private readonly shadows = new Map<ShadowKind, Shadows>();
  private version = 0;
  private epoch = -1;

  constructor(readonly world: LitWorld) {
    this.gathering = new Gathering(world);
    this.table = new LampTable(world.context.frame);
  }

  get shadowMaps(): number {
    return [...this.shadows.values()].find(({ target }) => target !== undefined)?.target ?? NONE;
  }

  /** Gives a camera's uniforms its lights, and adds what they need to the frame. */
  update(uniforms: CameraUniforms, kinds: readonly ShadowKind[]): void {
    const { world, gathering, tiles, lights, table } = this;
    const { epoch } = world.context.textures;
    uniforms.lights = lights.fill(0);
    gathering.gather();
    const sun = gathering.lamps.find(({ directional }) => directional);
    const redrawn = this.castShadows(uniforms, kinds);
    tiles.list(
      gathering.lamps.filter((lamp) => lamp !== sun),
      world.projection,
      world.window,
    );
    if (table.write(sun, tiles, uniforms.origin, lights) || redrawn) this.version++;
    table.flush(epoch !== this.epoch);
    this.epoch = epoch;
    this.writeUniforms(uniforms, sun);
    this.variant = tiles.lamps.reduce(
      (bits, { isAimed, walls, map }) =>
        bits |
        layout.LAMPS |
        (isAimed ? layout.AIMED : 0) |
        (walls ? layout.LAMP_WALLS : 0) |
        (map ? layout.LAMP_MAPS : 0),
      (sun?.walls ? layout.SUN_WALLS : 0) |
        (sun?.map ? layout.SUN_MAP : 0) |
        (gathering.lamps.some(({ fades }) => fades) ? layout.FADED_MAPS : 0),
    );
  }

  release(): void {
    this.table.release();
    for (const shadows of this.shadows.values()) shadows.release?.();
  }

  private castShadows(uniforms: CameraUniforms, kinds: readonly ShadowKind[]): boolean {
    const lamps = this.gathering.lamps.filter(({ shadows }) => shadows);
    let redrawn = false;
    this.hasShadows = lamps.length > 0;
    for (const kind of kinds) {
      if (this.hasShadows && !this.shadows.has(kind)) this.shadows.set(kind, kind.create(this.world));
      if (this.shadows.get(kind)?.cast(lamps, uniforms)) redrawn = true;
    }
    return redrawn;
  }

  private writeUniforms({ origin, projection: m }: CameraUniforms, sun: Lamp | undefined): void {
    const { lights, world } = this;
    const { side, columns, rows, lamps } = this.tiles;
    const { left, top } = world.window;
    lights.set(this.gathering.ambient, layout.AMBIENT);
    lights[layout.AMBIENT + 3] = world.context.view.viewport.pixelArt
      ? 1e-3
      : Math.min(world.pixel / 2, MOST_SMOOTHING);
    lights[layout.SUN_ANCHOR + 3] = this.version % 2 ** 24;
    if (sun) {
      lights.set(sun.power, layout.SUN);
      lights.set([...sun.direction, sun.map], layout.SUN_DIRECTION);
      if (sun.walls) lights.set([sun.position[0] - origin.x, sun.position[1] - origin.y], layout.SUN_ANCHOR);
    }
    if (lamps.length === 0) return;
    for (let i = 0; i < 4; i++) {
      const w = m[i * 4 + 3]!;
      lights[layout.TILES + i] = (m[i * 4]! - left * w) / side;
      lights[layout.TILES + 4 + i] = (m[i * 4 + 1]! - top * w) / side;
      lights[layout.TILES + 8 + i] = w;
    }
    lights.set([columns, rows], layout.TILES + 12);
  }
}
