import { RETOUCH } from '../scene/node.js';
import type { Scene } from '../scene/scene.js';
import type { Mesh } from '../scene/primitives.js';
import { Table } from '../scene/table.js';
import { Atlas } from './atlas.js';
import { Culling } from './culling.js';
import { Entries } from './entries.js';
import { gatherMovers } from './gather.js';
import { Indices } from './indices.js';
import { kit } from './kit.js';
import type { Meshes } from './meshes.js';
import { Order, plainLeafOf } from './order.js';
import { Plan } from './plan.js';
import { PLACEMENT_TEXELS } from './record.js';
import { Retouches } from './retouches.js';
import { Sheets } from './sheets.js';
import { Slots } from './slots.js';
import { Splices } from './splices.js';
import type { Frame } from './steps.js';

/** Makes frames of a scene, doing only the work that its changes call for. */
export class Planner {
  readonly atlas: Atlas;
  readonly slots: Slots;
  /** Its lists, and the ranks of leaves, may be behind: see `complete`. */
  readonly order: Order;
  readonly entries: Entries;
  readonly indices = new Indices();
  readonly sheets = new Sheets(this.indices);
  readonly placements = new Table(PLACEMENT_TEXELS);
  meshes: Meshes | undefined;
  plan: Plan;
  private readonly frame: { -readonly [Key in keyof Frame]: Frame[Key] };
  private readonly splices: Splices;
  private readonly culling: Culling;
  private readonly retouches: Retouches;
  private reordered = true;
  private spliced = false;

  constructor(readonly scene: Scene) {
    const { indices } = this;
    this.atlas = new Atlas({
      repainted: (resized) => (resized ? scene.touchAll() : scene.invalidate()),
      refuse: (error) => scene.host.report(error),
      wait: (work, bitmap) => scene.loads.track(work, bitmap),
    });
    this.slots = new Slots(scene, this.atlas);
    this.order = new Order(scene);
    this.entries = new Entries(this.slots, indices);
    this.splices = new Splices(this.slots, this.entries, indices);
    this.culling = new Culling(scene, this.slots, this.entries, indices);
    this.retouches = new Retouches(this.slots);
    this.plan = new Plan(this);
    this.frame = {
      revision: 0,
      viewport: scene.viewport,
      background: [0, 0, 0, 1],
      steps: this.sheets.steps,
      sheets: this.sheets.list,
      atlas: this.atlas,
      indices,
      hot: scene.hot,
      cold: this.slots.cold,
      details: this.slots.details.table,
      shadings: this.slots.details.shadings,
      spaces: scene.spaces,
      placements: this.placements,
      instances: undefined,
    };
  }

  /** Brings the slots and spaces up to date with the nodes. */
  sync(): void {
    const { scene, splices } = this;
    scene.checkScales();
    if (!scene.orderStale) gatherMovers(scene, this.slots, splices);
    scene.moves.forgetLeaders();
    if (scene.queueLength > 0) {
      // Those that left go first, so that those that came can have their slots.
      this.freeSlots();
      this.writeSlots();
      scene.updateSpaces();
    }
    if (splices.empty) return;
    if (!scene.orderStale && splices.apply()) this.reordered = this.spliced = true;
    else scene.orderStale = true;
    splices.clear();
  }

  /** Brings the runs up to date too. */
  arrange(): void {
    const { scene } = this;
    this.sync();
    if (!scene.orderStale) return;
    scene.orderStale = this.spliced = false;
    this.indices.reserve(this.slots.cold.size);
    this.order.update();
    this.entries.update(this.order, scene.priorities);
    this.reordered = true;
  }

  /** The order, with the items that were spliced in and without those that were spliced out. */
  complete(): Order {
    if (this.spliced) {
      this.scene.orderStale = true;
      this.planFrame(this.frame.background);
    }
    return this.order;
  }

  /** The result is reused: it holds until the next call. */
  planFrame(background: Frame['background']): Frame {
    const { scene, entries, frame } = this;
    this.arrange();
    const culled = this.culling.update(this.reordered);
    if (this.reordered || culled || entries.usesLighting || !this.plan.keep()) {
      this.reordered = false;
      frame.revision++;
      if (entries.captures.length > 0 && !(this.plan instanceof kit.CapturePlan!))
        this.plan = new kit.CapturePlan!(this);
      this.meshes?.nextFrame();
      this.sheets.start(scene.viewport.deviceWidth, scene.viewport.deviceHeight, entries.quads + this.culling.quads);
      this.plan.update(entries.list, background[3] === 1);
      this.sheets.finish();
    }
    if (frame.viewport !== scene.viewport || frame.background !== background) frame.revision++;
    frame.viewport = scene.viewport;
    frame.background = background;
    return frame;
  }

  private freeSlots(): void {
    const { scene, slots } = this;
    for (let i = 0; i < scene.queueLength; i++) {
      const { mounted, primitives, plain } = scene.queue[i]!;
      if (mounted) continue;
      if (plain && !scene.orderStale) this.splices.replace(plain.slot, -1);
      for (let p = 0; p < primitives.length; p++) {
        const leaf = primitives[p]!;
        if (leaf.kind === 'flat') slots.trim(leaf);
        else this.meshes?.release(leaf);
      }
    }
  }

  private writeSlots(): void {
    const { scene, slots } = this;
    const { queue } = scene;
    // One large step is cheaper than many doublings.
    slots.reserve(Math.min(scene.queueLength, scene.size));
    for (let i = 0; i < scene.queueLength; i++) {
      const node = queue[i]!;
      const { arriving, queued } = node;
      queue[i] = undefined;
      node.queued = 0;
      node.arriving = false;
      if (!node.mounted) continue;
      if (arriving) this.splices.arrive(node);
      for (let p = 0; p < node.primitives.length; p++) {
        const leaf = node.primitives[p]!;
        if (leaf.kind === 'mesh') this.writeMesh(leaf);
        else if (queued === RETOUCH ? this.retouches.write(leaf) : slots.write(leaf)) {
          node.plain = plainLeafOf(node);
          if (!arriving) scene.orderStale = true;
        }
      }
    }
    scene.queueLength = 0;
    slots.settle();
  }

  private writeMesh(mesh: Mesh): void {
    this.meshes ??= new kit.Meshes!(this.scene, this.atlas, this.sheets);
    this.frame.instances = this.meshes.instances;
    this.meshes.write(mesh);
  }
}
