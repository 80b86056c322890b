import type { ResolveCommand } from '../frame/commands.js';
import type { Command } from '../frame/frame.js';
import { List, Pool } from '../math/pool.js';
import type { FrameWriter } from './frame-writer.js';
import type { RenderTarget } from './render-target.js';

/** Commands that go into one target with nothing between them, and the passes that must come first. */
export class GraphPass {
  target!: RenderTarget;
  readonly commands = new List<Command>();
  /** What changes its picture once that is resolved, before any pass reads it. */
  epilogue: Command | null = null;
  /** The passes whose results it reads, or writes over. */
  readonly after = new List<GraphPass>();
  /** The passes that read its result. */
  readonly readers = new List<GraphPass>();
  emitted = false;
}

const RESOLVE: ResolveCommand = { kind: 'resolve' };

/**
 * The passes of one frame. Commands are added to targets in whatever order is handy, and each draw says which targets
 * it reads. The order of the passes follows from that: a thousand captures that share a scratch target make one pass,
 * though each was added between two draws on the canvas.
 */
export class PassGraph {
  private readonly passes = new Pool(() => new GraphPass());
  private readonly outputs = new List<GraphPass>();

  begin(): void {
    for (let i = 0; i < this.passes.length; i++) this.passes.at(i).target.pass = null;
    this.passes.length = this.outputs.length = 0;
  }

  /** Starts a new picture in a target, once all that read the last one have been drawn. */
  open(target: RenderTarget): void {
    const last = target.pass;
    const pass = this.add(target);
    for (let i = 0; last && i < last.readers.length; i++) {
      const reader = last.readers.at(i);
      pass.after.push(reader);
      // What its target gets from now on may read the new picture, and so must come after it.
      if (reader.target.pass === reader) this.split(reader);
    }
  }

  /** Says that the last command of `target` reads what `source` holds, which may be from an earlier frame. */
  read(target: RenderTarget, source: RenderTarget): void {
    if (target !== source && source.pass) link(target.pass!, source.pass);
  }

  /** Completes the picture of a target. Only those, in this order, and what they need, get into the frame. */
  output(target: RenderTarget): void {
    target.commands.push(RESOLVE);
    this.outputs.push(target.pass!);
  }

  writeTo(frame: FrameWriter): void {
    for (let i = 0; i < this.outputs.length; i++) this.emit(this.outputs.at(i), frame);
  }

  /** Goes on with a picture in a new pass. Whatever reads the picture waits for all of it. */
  private split(pass: GraphPass): void {
    const { target, readers } = pass;
    const rest = this.add(target);
    rest.epilogue = pass.epilogue;
    for (let i = 0; i < readers.length; i++) link(readers.at(i), rest);
    readers.length = 0;
  }

  private add(target: RenderTarget): GraphPass {
    const pass = this.passes.take();
    pass.target = target;
    pass.commands.length = pass.after.length = pass.readers.length = 0;
    pass.emitted = false;
    pass.epilogue = null;
    if (target.pass) pass.after.push(target.pass);
    return (target.pass = pass);
  }

  private emit(pass: GraphPass, frame: FrameWriter): void {
    if (pass.emitted) return;
    const { after, commands, readers, target, epilogue } = pass;
    pass.emitted = true;
    for (let i = 0; i < after.length; i++) this.emit(after.at(i), frame);
    if (readers.length > 0) commands.push(RESOLVE);
    if (readers.length > 0 && epilogue) commands.push(epilogue);
    for (let i = 0; i < commands.length; i++) frame.command(commands.at(i), target.info, target.setup);
  }
}

function link(reader: GraphPass, source: GraphPass): void {
  if (source.readers.last === reader) return;
  reader.after.push(source);
  source.readers.push(reader);
}
