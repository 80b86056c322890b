import type { LightData } from '../../assets/model.js';
import { AMBIENT, MAX_LIGHTS, SUN, SUN_DIRECTION } from '../../frame/lights.js';
import { Box } from '../../math/box.js';
import { IDENTITY, type Matrix } from '../../math/matrix.js';
import { Pool } from '../../math/pool.js';
import { DAYLIGHT } from '../../render/lighting.js';
import type { SceneNode } from '../../scene/node.js';
import type { LightSink } from '../../scene/scene.js';
import { warn } from '../../validate/warn.js';
import { Lamp } from './lamp.js';
import type { LitWorld } from './lit-world.js';
import { findLights } from './search.js';
import { addLampBounds } from './tiles.js';

const DEFAULT_SUN: LightData = {
  kind: 'directional',
  power: [DAYLIGHT[SUN]!, DAYLIGHT[SUN + 1]!, DAYLIGHT[SUN + 2]!],
  direction: [DAYLIGHT[SUN_DIRECTION]!, DAYLIGHT[SUN_DIRECTION + 1]!, DAYLIGHT[SUN_DIRECTION + 2]!],
  range: Infinity,
  physical: false,
  cone: null,
};

const onCanvas = /* @__PURE__ */ new Box();

/** The lights of one world that reach its view. */
export class Gathering implements LightSink {
  readonly ambient = [0, 0, 0];
  /** In tree order. */
  lamps: Lamp[] = [];
  private readonly pool = new Pool(() => new Lamp());
  private node!: SceneNode;
  private window!: Box;
  /** Whether an ambient or directional light has taken over from the default. */
  private hasSky = false;

  constructor(private readonly world: LitWorld) {}

  gather(): void {
    const { world, ambient, pool } = this;
    this.window = world.window;
    this.hasSky = false;
    ambient.fill(0);
    pool.length = 0;
    findLights(world, (node, transform) => (this.node = node).emitLights(this, transform.world));
    if (!this.hasSky) {
      ambient.fill(DAYLIGHT[AMBIENT]!);
      pool.take().set(world.context.view.root, DEFAULT_SUN, IDENTITY);
    }
    this.lamps = pool.items.slice(0, pool.length);
    this.shareSuns();
  }

  add(light: LightData, m: Readonly<Matrix>): void {
    const { pool, world } = this;
    this.hasSky ||= light.kind !== 'point';
    if (light.kind === 'ambient') {
      for (let i = 0; i < 3; i++) this.ambient[i]! += light.power[i]!;
      return;
    }
    const lamp = pool.take().set(this.node, light, m);
    const reaches =
      lamp.power.some(Boolean) && addLampBounds(onCanvas.clear(), lamp, world.projection).overlaps(this.window);
    if (reaches && pool.length <= MAX_LIGHTS) return;
    pool.length--;
    if (reaches && world.context.scene.firstWarning('lights'))
      warn(
        `Only the first ${MAX_LIGHTS} directional, point and spot lights that reach the view under one camera count.`,
      );
  }

  /** Each file's suns are exposed to light a scene alone, so those of several models are averaged. */
  private shareSuns(): void {
    const suns = this.lamps.filter(({ directional, unit }) => directional && unit > 0);
    const models = new Set(suns.map(({ node }) => node)).size;
    for (const { power } of suns) for (let i = 0; i < 3; i++) power[i]! /= models;
  }
}
