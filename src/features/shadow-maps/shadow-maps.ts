import type { CameraUniforms } from '../../frame/commands.js';
import { MAP, MAP_FLOATS, MAPS, MAX_MAPPED, NO_LAYER } from '../../frame/lights.js';
import { Box, Z_LIMIT } from '../../math/box.js';
import { grow, narrow } from '../../math/clip.js';
import { copy, identity, type Matrix, translate } from '../../math/matrix.js';
import { sameItems } from '../../math/pool.js';
import type { SceneNode } from '../../scene/node.js';
import { warn } from '../../validate/warn.js';
import type { Lamp } from '../lights/lamp.js';
import type { LitWorld, Shadows } from '../lights/lit-world.js';
import { CasterSearch } from '../lights/caster-search.js';
import { fadesOf, sameFades } from '../lights/fades.js';
import type { MeshEncoder } from '../mesh/mesh-encoder.js';
import { Atlas, type Layer } from './atlas.js';
import { Caster, type SolidCaster } from './caster.js';
import { type Fit, fitSpot, fitSun } from './fit.js';
import { findReceivers } from './receivers.js';

/** Gives the directional and spot lights of one world their maps. */
export class ShadowMaps implements Shadows {
  private readonly atlas: Atlas;
  private readonly search: CasterSearch<Caster | null>;

  constructor(
    private readonly world: LitWorld,
    meshes: MeshEncoder,
  ) {
    this.atlas = new Atlas(world, meshes);
    this.search = new CasterSearch(world, (node, transform, _, old) => this.casterOf(node, transform.world, old));
  }

  get target(): number {
    return this.atlas.id;
  }

  cast(all: readonly Lamp[], { lights, origin }: CameraUniforms): boolean {
    const mapped = this.fit(
      all.filter(({ directional, cone, direction }) => (directional || cone) && direction.some(Boolean)),
    );
    const layers = mapped.map(({ fit }) =>
      fit.levels.map((level) => [false, true].map((faded) => this.atlas.layerOf(fit, level, faded))),
    );
    const redrawn = this.atlas.hold(layers.flat(2).filter((layer) => layer !== undefined));
    for (const [i, { lamp, fit }] of mapped.entries()) {
      lamp.map = (MAPS + i * MAP_FLOATS) / 16;
      lamp.fades = layers[i]!.some(([, faded]) => faded);
      writeMap(lights.subarray(lamp.map * 16), fit, layers[i]!, origin);
    }
    return redrawn;
  }

  release(): void {
    this.atlas.release();
  }

  /** The lamps that some caster blocks. */
  private fit(lamps: readonly Lamp[]): { lamp: Lamp; fit: Fit }[] {
    const { world } = this;
    const { scene } = world.context;
    if (lamps.length === 0) return [];
    const receivers = findReceivers(world);
    if (receivers.length === 0) return [];
    this.search.cover(lamps.reduce((sum, lamp) => sum.add(regionOf(lamp, receivers)), new Box()));
    const casters = [...this.search.found.values()].filter((caster) => caster !== null);
    const fitted = (casters.length > 0 ? lamps : [])
      .map((lamp) => ({
        lamp,
        fit: lamp.directional ? fitSun(lamp, world, receivers, casters) : fitSpot(lamp, world, casters),
      }))
      .filter(({ fit }) => fit.levels.some((level) => level.casters.length > 0));
    if (fitted.length > MAX_MAPPED && scene.firstWarning('shadow maps'))
      warn(`Models block only the first ${MAX_MAPPED} lights with shadows that reach the view under one camera.`);
    return fitted.slice(0, MAX_MAPPED);
  }

  private casterOf(node: SceneNode, m: Readonly<Matrix>, old: Caster | null | undefined): Caster | null {
    const calls = (node as Partial<SolidCaster>).depthCalls;
    if (!calls) return null;
    const [fades, revision] = [fadesOf(node), this.world.changes.revisionOf(node)];
    const isStill = old?.revision === revision && sameFades(old.fades, fades) && sameItems(old.world, m);
    return isStill ? old : new Caster(node as SolidCaster, calls, m, fades, revision);
  }
}

/** The x and y of all that may stand between a lamp and the receivers. */
function regionOf(
  { directional, direction, position: [x, y], range }: Lamp,
  receivers: readonly (readonly number[])[],
): Box {
  const region = new Box();
  for (const [across = 0, down = 0] of receivers) {
    region.addPoint(across, down, 0);
    region.addPoint(
      directional ? across - direction[0] * Z_LIMIT : x,
      directional ? down - direction[1] * Z_LIMIT : y,
      0,
    );
  }
  return narrow(grow(region, 1), directional ? region : new Box().set(x - range, y - range, x + range, y + range));
}

function writeMap(
  out: Float32Array,
  fit: Fit,
  layers: readonly (readonly (Layer | undefined)[])[],
  { x, y }: CameraUniforms['origin'],
): void {
  const m = copy(identity(), fit.matrix);
  translate(m, x, y, 0);
  out.set(m);
  out.set([fit.filter, fit.texelDepth, fit.texelWidth], MAP.filter);
  for (const [i, { scale, area }] of fit.levels.entries()) {
    const moves = layers[i]!.flatMap((layer) =>
      layer?.place ? [layer.place.x - area.left, layer.place.y - area.top] : [NO_LAYER, NO_LAYER],
    );
    out[MAP.scales + i] = scale;
    if (moves.some((move) => move !== NO_LAYER))
      out.set([area.left, area.top, area.right, area.bottom, ...moves], MAP.levels + i * MAP.levelSize);
  }
}
