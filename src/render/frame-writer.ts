import {
  NONE,
  type Command,
  type Frame,
  type RenderPass,
  type ResourceId,
  type Resources,
  type TargetInfo,
  type Viewport,
} from '../frame/frame.js';
import { FIRST_FREE_ID } from '../frame/tables.js';
import type { Release } from '../frame/uploads.js';
import { List, Pool } from '../math/pool.js';
import type { Counters } from './counters.js';

class PassRecord implements RenderPass {
  target!: TargetInfo;
  viewport!: Viewport;
  indices = NONE;
  placements = NONE;
  readonly commands: Command[] = [];
}

/** What the passes of one view have in common. */
export type PassSetup = Omit<RenderPass, 'target' | 'commands'>;

/** Fills the one `Frame` of a builder and its side table, and hands out the ids of GPU objects. */
export class FrameWriter implements Resources {
  private readonly uploads = new List<Command>();
  private readonly passes = new List<PassRecord>();
  private readonly sparePasses = new Pool(() => new PassRecord());
  private readonly resources = new List<unknown>();
  /** How many commands the last pass has. */
  private commandCount = 0;
  private readonly releases: Release[] = [];
  private nextId = FIRST_FREE_ID;
  private readonly frame: Frame = { uploads: this.uploads.items, passes: this.passes.items };

  constructor(private readonly counters: Counters) {}

  createId(): number {
    return this.nextId++;
  }

  /** Has the next frame free a GPU object. */
  release(id: number): void {
    this.releases.push({ kind: 'release', id });
  }

  begin(): void {
    this.uploads.length = this.passes.length = this.sparePasses.length = 0;
    this.resources.clear();
  }

  upload(upload: Command, bytes: number): void {
    this.uploads.push(upload);
    this.counters.bytesUploaded += bytes;
  }

  /** Puts something that is not plain data in the side table. */
  addResource<Resource>(resource: Resource): ResourceId<Resource> {
    this.resources.push(resource);
    return this.resources.length - 1;
  }

  get<Resource>(id: ResourceId<Resource>): Resource {
    return this.resources.at(id) as Resource;
  }

  /** Appends a command. It starts a pass unless the last has the same target. */
  command(command: Command, target: TargetInfo, { viewport, indices, placements }: PassSetup): void {
    let pass = this.passes.last;
    if (pass?.target !== target) {
      this.endPass();
      this.passes.push((pass = this.sparePasses.take()));
      pass.target = target;
      pass.viewport = viewport;
      pass.indices = indices;
      pass.placements = placements;
    }
    pass.commands[this.commandCount++] = command;
  }

  end(): Frame {
    this.endPass();
    while (this.releases.length > 0) this.uploads.push(this.releases.pop()!);
    this.uploads.trim();
    this.passes.trim();
    return this.frame;
  }

  private endPass(): void {
    const pass = this.passes.last;
    if (pass) pass.commands.length = this.commandCount;
    this.commandCount = 0;
  }
}
