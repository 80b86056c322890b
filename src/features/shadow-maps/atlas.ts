import { filterOf } from '../../assets/bitmap.js';
import { MIX } from '../../frame/blend-modes.js';
import type { CameraUniforms } from '../../frame/commands.js';
import { NONE } from '../../frame/frame.js';
import { Box, Z_LIMIT } from '../../math/box.js';
import { sameBox } from '../../math/clip.js';
import { copy, identity, IDENTITY, type Matrix, multiply, type Point, translate } from '../../math/matrix.js';
import { sameItems } from '../../math/pool.js';
import { DAYLIGHT } from '../../render/lighting.js';
import { RenderTarget } from '../../render/render-target.js';
import { ShelfPacker } from '../../render/shelf-packer.js';
import { fadeUnder } from '../lights/fades.js';
import type { LitWorld } from '../lights/lit-world.js';
import type { MeshEncoder } from '../mesh/mesh-encoder.js';
import type { Caster, DepthCalls } from './caster.js';
import type { Fit, Level } from './fit.js';

/** The most texels on a side. The coarsest levels of the last lights are left out if they do not fit. */
const SIDE = 4096;
/** It grows in steps of this many texels, and shrinks when it is this many times too large. */
const GRAIN = 256;
const WASTE = 4;

/** The opaque casters of one level, or the faded ones. Those are apart so that a ghost hides no wall from the light. */
export interface Layer extends Level {
  readonly fit: Fit;
  /** In the atlas, if it has room. */
  place: Point | null;
}

const sameLayer = (a: Layer, b: Layer) =>
  a.scale === b.scale &&
  sameBox(a.area, b.area) &&
  sameItems(a.fit.matrix, b.fit.matrix) &&
  sameItems(a.casters, b.casters);

const rebased = /* @__PURE__ */ identity();

/** The target that holds the shadow maps of one world. It is drawn only when one of them has changed. */
export class Atlas {
  private target: RenderTarget | undefined;
  /** What it holds, and the state of the back end and of the casters' pictures when that was drawn. */
  private layers: readonly Layer[] = [];
  private state = '';

  constructor(
    private readonly world: LitWorld,
    private readonly meshes: MeshEncoder,
  ) {}

  get id(): number {
    return this.target?.info.id ?? NONE;
  }

  layerOf(fit: Fit, level: Level, faded: boolean): Layer | undefined {
    const casters = level.casters.filter(({ fades }) => fadeUnder(fades, fit.light).opacity < 1 === faded);
    return casters.length > 0 && !level.area.empty ? { ...level, casters, fit, place: null } : undefined;
  }

  /** Gives each layer its place. Returns whether it had to be drawn again, or is gone. */
  hold(layers: readonly Layer[]): boolean {
    const { layers: old, world } = this;
    const { view, scene, textures } = world.context;
    if (layers.length === 0) return this.release();
    const size = this.pack(layers);
    const models = new Set(layers.flatMap(({ casters }) => casters.map(({ calls }) => calls)));
    const pictures = [...models].flatMap((model) => model.pictures.map(({ bitmap }) => bitmap.version));
    const state = [textures.epoch, ...pictures].join();
    // With no GPU, any other view is drawn at once, from its frame alone.
    const isKept = view === scene.canvas && state === this.state;
    if (isKept && layers.length === old.length && layers.every((layer, i) => sameLayer(layer, old[i]!))) return false;
    this.layers = layers;
    this.state = state;
    this.draw(size);
    return true;
  }

  release(): boolean {
    const { target } = this;
    if (target) this.world.context.frame.release(target.info.id);
    this.target = undefined;
    this.layers = [];
    return !!target;
  }

  /** The finest levels go first. Returns the box around all. */
  private pack(layers: readonly Layer[]): Box {
    const packer = new ShelfPacker(Math.min(SIDE, this.world.context.scene.textureLimit));
    const size = new Box();
    for (const layer of [...layers].sort((a, b) => b.scale - a.scale)) {
      const { width, height } = layer.area.toBounds();
      const place = (layer.place = packer.take(width, height));
      if (place) size.addPoint(place.x + width, place.y + height, 0);
    }
    return size;
  }

  /** A kept target has one size, so another size takes another target. */
  private targetFor({ right, bottom }: Box): RenderTarget {
    const { frame, indices, placements, view } = this.world.context;
    const [wide, high] = [right, bottom].map((side) => Math.ceil(Math.max(side, 1) / GRAIN) * GRAIN) as [
      number,
      number,
    ];
    const old = this.target?.info;
    const keeps = old && old.width * old.height <= wide * high * WASTE;
    const [width, height] = keeps ? [Math.max(wide, old.width), Math.max(high, old.height)] : [wide, high];
    if (width === old?.width && height === old.height) return this.target!;
    if (old) frame.release(old.id);
    const viewport = { ...view.viewport, width, height, deviceWidth: width, deviceHeight: height, pixelArt: false };
    const target = new RenderTarget(frame.createId(), 'kept', {
      viewport,
      indices: indices.id,
      placements: placements.id,
    });
    Object.assign(target.info, { width, height, depth: true });
    return target;
  }

  private draw(size: Box): void {
    const { graph, encoder } = this.world.context;
    const { right, bottom } = size;
    const target = (this.target = this.targetFor(size));
    graph.open(target);
    Object.assign(encoder.clear(target, new Box().set(0, 0, right, bottom)), { color: [0, 0, 0, 0], depth: true });
    for (const layer of this.layers) if (layer.place) this.drawLayer(layer, layer.place, target);
    graph.output(target);
    this.world.counters.shadowsCast++;
  }

  private drawLayer({ fit, scale, area, casters }: Layer, { x, y }: Point, target: RenderTarget): void {
    const { instances } = this.meshes;
    const { textures } = this.world.context;
    const depth = Z_LIMIT + 0.5;
    // prettier-ignore
    const projection: Matrix = [
      scale, 0, 0, 0,
      0, scale, 0, 0,
      0, 0, -2 * depth, 0,
      x - area.left, y - area.top, depth, 1,
    ];
    translate(multiply(projection, projection, fit.matrix), ...fit.origin, 0);
    const camera: CameraUniforms = {
      origin: { x: fit.origin[0], y: fit.origin[1] },
      projection,
      inverse: IDENTITY,
      lights: DAYLIGHT,
      lamps: undefined,
    };
    const scissor = { left: x, top: y, right: x + area.right - area.left, bottom: y + area.bottom - area.top };
    const copies = new Map<DepthCalls, Caster[]>();
    for (const caster of casters)
      (copies.get(caster.calls) ?? copies.set(caster.calls, []).get(caster.calls)!).push(caster);
    instances.placement = instances.setback = 0;
    for (const [{ calls, pictures }, group] of copies) {
      const regions = pictures.map(({ bitmap, premultiplied }) =>
        textures.acquire(bitmap, premultiplied, filterOf(bitmap, this.world.context.view.viewport.pixelArt)),
      );
      for (const region of regions) region.users--;
      if (regions.some(({ width }) => width === 0)) continue;
      const first = instances.count;
      for (const { node, world, fades } of group) {
        copy(rebased, world)[12] -= fit.origin[0];
        rebased[13] -= fit.origin[1];
        node.writeCaster(rebased, fadeUnder(fades, fit.light).opacity, instances);
      }
      const command = this.meshes.commandFor(calls, regions, first);
      target.commands.push(
        Object.assign(command, { blend: MIX, depthTest: true, depthWrite: true, scissored: true, scissor, camera }),
      );
    }
  }
}
