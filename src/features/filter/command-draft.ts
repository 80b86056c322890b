import type { BlendState } from '../../frame/blend-modes.js';
import { type Mutable, NONE } from '../../frame/frame.js';
import type { Point } from '../../math/matrix.js';
import { List, Pool } from '../../math/pool.js';
import { newDrawCommand } from '../../render/pipeline-state.js';
import type { ShaderVariant } from '../../scene/shader.js';
import { type FilterCommand, type FilterDraw, SLOTS } from './command.js';
import type { FilterProgram } from './program.js';

/** Pictures lie side by side in a slot until a row is this long. */
const ROW_LENGTH = 1024;

/** All that the rectangles of one draw have in common. */
export interface DrawKey {
  readonly program: FilterProgram;
  readonly from: number;
  readonly into: number;
  readonly blend: BlendState;
  readonly shader: ShaderVariant | undefined;
  readonly maps: readonly number[];
}

/** A `FilterDraw` that is being filled. */
export class DrawDraft {
  // prettier-ignore
  readonly draw: Mutable<FilterDraw> & { maps: number[]; samplers: number[] } = {
    program: NONE, from: NONE, into: NONE, blend: newDrawCommand().blend, maps: [], first: 0, count: 0, label: '', shader: NONE, samplers: [],
  };
  program!: FilterProgram;
  shader: ShaderVariant | undefined;
  /** How many passes come before it in each of its chains. */
  turn = 0;
  readonly numbers = new List<number>();

  matches({ program, from, into, blend, shader, maps }: DrawKey): boolean {
    const { draw } = this;
    const isAlike = program === this.program && shader === this.shader && blend === draw.blend;
    return isAlike && from === draw.from && into === draw.into && maps.every((map, i) => map === draw.maps[i]);
  }
}

/** A `FilterCommand` that is being filled. The chains of all its effects go in step, so those that are alike share their draws. */
export class CommandDraft {
  // prettier-ignore
  readonly command = {
    kind: 'filter' as const, ...newDrawCommand(), source: NONE, backdrop: NONE, behind: NONE, table: NONE,
    sizes: Array.from({ length: SLOTS }, () => ({ width: 0, height: 0 })), draws: [] as FilterDraw[],
  } satisfies FilterCommand;
  readonly draws = new Pool(() => new DrawDraft());
  private readonly cursors = Array.from({ length: SLOTS }, () => ({ x: 0, y: 0 }));

  restart(source: number, backdrop: number): this {
    Object.assign(this.command, newDrawCommand(), { source, backdrop, behind: NONE });
    for (const size of this.command.sizes) size.width = size.height = 0;
    for (const cursor of this.cursors) cursor.x = cursor.y = 0;
    this.draws.length = 0;
    return this;
  }

  /** The draw that takes one more rectangle. It is new if its `count` is then 1. */
  drawFor(turn: number, key: DrawKey): DrawDraft {
    const { draws } = this;
    let draft: DrawDraft | undefined;
    for (let i = 0; i < draws.length && !draft; i++)
      if (draws.at(i).turn === turn && draws.at(i).matches(key)) draft = draws.at(i);
    if (!draft) {
      draft = Object.assign(draws.take(), { turn, program: key.program, shader: key.shader });
      Object.assign(draft.draw, { from: key.from, into: key.into, blend: key.blend, maps: [...key.maps], count: 0 });
      draft.numbers.length = 0;
    }
    draft.draw.count++;
    return draft;
  }

  /** Finds room for a picture in a slot, and sets `out` to its corner. */
  takeRoom(slot: number, width: number, height: number, out: Point): void {
    const size = this.command.sizes[slot]!;
    const cursor = this.cursors[slot]!;
    if (cursor.x > 0 && cursor.x + width > Math.max(ROW_LENGTH, size.width)) {
      cursor.x = 0;
      cursor.y = size.height;
    }
    out.x = cursor.x;
    out.y = cursor.y;
    cursor.x += width;
    size.width = Math.max(size.width, cursor.x);
    size.height = Math.max(size.height, cursor.y + height);
  }
}
