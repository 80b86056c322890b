import { NONE } from '../../frame/frame.js';
import { Pool } from '../../math/pool.js';
import { DataTexture } from '../../render/data-texture.js';
import type { FrameStep } from '../../render/extensions.js';
import type { FrameBuilder } from '../../render/frame-builder.js';
import type { RenderTarget } from '../../render/render-target.js';
import { CommandDraft, type DrawDraft } from './command-draft.js';

const byTurn = (a: DrawDraft, b: DrawDraft) => a.turn - b.turn;

/** Hands out the commands of filters, for all the views of a root, and completes them when the frame has them all. */
export class FilterEncoder implements FrameStep {
  private readonly drafts = new Pool(() => new CommandDraft());
  private readonly table: DataTexture;

  constructor(private readonly builder: FrameBuilder) {
    this.table = new DataTexture(builder.frame.createId(), 1);
  }

  /** A command with no draws yet, whose source is the picture of a target or one of its backdrops. */
  start(source: RenderTarget, backdrop = NONE): CommandDraft {
    return this.drafts.take().restart(source.info.id, backdrop);
  }

  endFrame(): void {
    const { drafts, table } = this;
    const { frame } = this.builder;
    let texel = 0;
    for (let i = 0; i < drafts.length; i++) {
      const { command, draws } = drafts.at(i);
      command.table = table.id;
      command.draws = draws.items
        .slice(0, draws.length)
        .sort(byTurn)
        .map(({ draw, program, numbers }) => {
          draw.program = frame.addResource(program);
          draw.first = texel;
          table.reserve((texel += numbers.length / 4));
          for (let at = 0; at < numbers.length; at++) table.data[draw.first * 4 + at] = numbers.at(at);
          return draw;
        });
    }
    drafts.length = 0;
    for (let i = 0; i < texel; i++) table.edit(i);
    if (texel > 0) table.flush(frame);
  }
}
