import type { Scene } from '../scene/scene.js';
import type { Mesh } from '../scene/primitives.js';
import { Table } from '../scene/table.js';
import { Atlas } from './atlas.js';
import { Entries } from './entries.js';
import { Indices } from './indices.js';
import { kit } from './kit.js';
import type { Meshes } from './meshes.js';
import { Order } from './order.js';
import { Plan } from './plan.js';
import { PLACEMENT_TEXELS } from './record.js';
import { Sheets } from './sheets.js';
import { Slots } from './slots.js';
import type { Frame } from './steps.js';

/** Makes frames of a scene, doing only the work that its changes call for. */
export class Planner {
  readonly atlas: Atlas;
  readonly slots: Slots;
  readonly order: Order;
  readonly entries: Entries;
  readonly indices = new Indices();
  readonly sheets = new Sheets(this.indices);
  readonly placements = new Table(PLACEMENT_TEXELS);
  meshes: Meshes | undefined;
  plan: Plan;
  private readonly frame: { -readonly [Key in keyof Frame]: Frame[Key] };
  private reordered = true;

  constructor(readonly scene: Scene) {
    const { indices } = this;
    this.atlas = new Atlas({
      repainted: (resized) => (resized ? scene.touchAll() : scene.invalidate()),
      refuse: (error) => scene.host.report(error),
    });
    this.slots = new Slots(scene, this.atlas);
    this.order = new Order(scene);
    this.entries = new Entries(this.slots, indices);
    this.plan = new Plan(this);
    this.frame = {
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
    const { scene, slots } = this;
    const { queue } = scene;
    scene.checkScales();
    // One large step is cheaper than many doublings.
    slots.cold.reserve(Math.min(scene.queueLength, scene.size));
    // Those that left go first, so that those that came can have their slots.
    for (let i = 0; i < scene.queueLength; i++) {
      const { mounted, primitives } = queue[i]!;
      for (let p = 0; !mounted && p < primitives.length; p++) {
        const leaf = primitives[p]!;
        if (leaf.kind === 'flat') slots.trim(leaf);
        else this.meshes?.release(leaf);
      }
    }
    for (let i = 0; i < scene.queueLength; i++) {
      const node = queue[i]!;
      queue[i] = undefined;
      node.queued = false;
      for (let p = 0; node.mounted && p < node.primitives.length; p++) {
        const leaf = node.primitives[p]!;
        if (leaf.kind === 'flat') slots.write(leaf);
        else this.writeMesh(leaf);
      }
    }
    scene.queueLength = 0;
    scene.updateSpaces();
  }

  /** Brings the order up to date too. */
  arrange(): void {
    const { scene } = this;
    this.sync();
    if (!scene.orderStale) return;
    scene.orderStale = false;
    this.order.update();
    this.entries.update(this.order, scene.priorities);
    this.reordered = true;
  }

  /** The result is reused: it holds until the next call. */
  planFrame(background: Frame['background']): Frame {
    const { scene, entries, frame } = this;
    this.arrange();
    // With only unlit quads, the steps depend on the order alone.
    if (this.reordered || entries.captures.length > 0 || entries.usesLighting) {
      this.reordered = false;
      if (entries.captures.length > 0 && !(this.plan instanceof kit.CapturePlan!))
        this.plan = new kit.CapturePlan!(this);
      this.meshes?.nextFrame();
      this.sheets.start(scene.viewport.deviceWidth, scene.viewport.deviceHeight, entries.quads);
      this.plan.update(entries.list, background[3] === 1);
      this.sheets.finish();
    }
    frame.viewport = scene.viewport;
    frame.background = background;
    return frame;
  }

  private writeMesh(mesh: Mesh): void {
    this.meshes ??= new kit.Meshes!(this.scene, this.atlas, this.sheets);
    this.frame.instances = this.meshes.instances;
    this.meshes.write(mesh);
  }
}
