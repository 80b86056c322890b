import { PLAIN_REDUCTION } from '../frame/averaging.js';
import type { QuadsCommand } from '../frame/commands.js';
import { type Command, type Mutable, NONE, type PixelRect } from '../frame/frame.js';
import * as record from '../frame/quad-record.js';
import { Box } from '../math/box.js';
import { narrow, shift } from '../math/clip.js';
import { Pool } from '../math/pool.js';
import { Layering } from './layering.js';
import type { PassContext } from './pass-builder.js';
import { SUMMARY_POSE, SUMMARY_SIZE, SUMMARY_TRANSFORM } from './quad-store.js';
import type { RenderTarget } from './render-target.js';
import { SlotBounds } from './slot-bounds.js';

/** A draw is worth this many of a sprite's pixels. */
const DRAW_PIXELS = 16_000;
/** Past this many draws in a view, classes share programs, and a command is cut into only a few. */
const FREE_DRAWS = 32;
const FEW = 6;
/** A command whose class changes no more often than this keeps its order. */
const FEW_CHANGES = 3;
/** So many quads of one class in a row are not measured, unless they may be left out. */
const LONG = 512;
/** Measuring more pieces than this would cost more than it could save. */
const MOST_PIECES = 16_384;

/** It stands among the bits of classes. Averaging costs this many of a sprite's pixels. */
const AVERAGED = 1 << 29;
const AVERAGING_COST = 3;
/** It stands among the bits of pages. */
const CAPTURED = 1 << 29;

/** Quads that follow each other in the index buffer, and need the same shader. */
class Piece {
  from = 0;
  to = 0;
  classes = 0;
  /** A bit for each of the command's textures that they read. */
  pages = 0;
  readonly box = new Box();
  /** The next of the same draw. */
  next: Piece | null = null;
}

/** The pieces of one draw. */
class Layer {
  first!: Piece;
  last!: Piece;
  classes = 0;
  pages = 0;
  /** In device pixels. */
  area = 0;
}

type Draw = Mutable<QuadsCommand> & { textures: number[] };

/**
 * A pixel pays for all that its program has, whether or not it takes that branch. So this cuts a command into draws
 * that each have one class of shader. Where classes alternate, it brings like quads together if they do not overlap,
 * and where that still leaves too many draws, it joins those that lose the least by it.
 */
export class DrawSplitter {
  private readonly pieces = new Pool(() => new Piece());
  private readonly layers = new Pool(() => new Layer());
  private readonly layering = new Layering<number>(Object.is);
  private readonly draws = new Pool(() => ({}) as Draw);
  private readonly pageLists = new Pool((): number[] => []);
  private readonly window = new Box();
  private readonly shown = new Box();
  private readonly bounds: SlotBounds;
  private spareDraws = 0;
  /** The first position of the index buffer that is not in use. */
  private end = 0;

  constructor(private readonly context: PassContext) {
    this.bounds = new SlotBounds(context);
  }

  /** Takes how many commands the view has, and how many quads its index buffer. */
  begin(commands: number, quads: number): void {
    this.draws.length = this.pageLists.length = 0;
    this.spareDraws = FREE_DRAWS - commands;
    this.end = quads;
  }

  /** Gives the draws that stand for a command, unless it serves as it is. They may lack what is outside the target's damage. */
  split(command: QuadsCommand, target: RenderTarget, hasMaterials: boolean): Command[] | undefined {
    const { pieces, layers } = this;
    const { width, height } = target.info;
    const only = command.count <= MOST_PIECES ? target.info.damage : null;
    if (!hasMaterials && !only && !(command.averages && command.count < LONG * 4)) return undefined;
    this.window.set(0, 0, width, height);
    const changes = this.cut(command, only);
    const reorders = changes > FEW_CHANGES && pieces.length <= MOST_PIECES;
    if (reorders) this.layering.start(width, height);
    layers.length = 0;
    for (let i = 0; i < pieces.length; i++) {
      const piece = pieces.at(i);
      const following = layers.length - Number(layers.last?.classes === piece.classes);
      this.add(piece, reorders ? this.layering.place(piece.box, piece.classes) : following);
    }
    if (layers.length > 1) this.join(DRAW_PIXELS, false);
    const most = this.spareDraws + 1;
    for (let waste = DRAW_PIXELS; layers.length > Math.max(most, waste > DRAW_PIXELS ? FEW : 1); waste *= 2)
      this.join(waste, true);
    this.spareDraws -= layers.length - 1;
    return layers.items.slice(0, layers.length).map((layer) => this.drawOf(layer, command));
  }

  /** Fills `pieces`, and returns how often the class changes among them. */
  private cut(command: QuadsCommand, only: PixelRect | null): number {
    const { pieces } = this;
    const { indices, quads } = this.context;
    const { classes, summaries } = quads;
    const end = command.first + command.count;
    let changes = (pieces.length = 0);
    for (let from = command.first, to = from, runEnd = from; from < end; from = to) {
      const slot = indices.slotAt(from);
      if (from === runEnd) while (runEnd < end && classes[indices.slotAt(runEnd)] === classes[slot]) runEnd++;
      const before = pieces.last;
      const piece = pieces.take();
      piece.from = from;
      piece.classes = classes[slot]!;
      if (!only && (runEnd - from >= LONG * 4 || (runEnd - from >= LONG && piece.classes !== 0))) {
        piece.to = to = runEnd;
        piece.box.clear().add(this.window);
      } else {
        const transform = summaries[slot * SUMMARY_SIZE + SUMMARY_TRANSFORM];
        const pose = summaries[slot * SUMMARY_SIZE + SUMMARY_POSE];
        for (to++; to < runEnd && transform !== NONE; to++) {
          const at = indices.slotAt(to) * SUMMARY_SIZE;
          if (summaries[at + SUMMARY_TRANSFORM] !== transform || summaries[at + SUMMARY_POSE] !== pose) break;
        }
        this.bounds.ofSiblings(from, (piece.to = to), piece.box);
        if (command.placed) this.place(piece.box, slot, command);
      }
      if (only && !piece.box.overlaps(only)) pieces.length--;
      else if (this.findNeeds(piece, command) !== before?.classes && before) changes++;
    }
    return changes;
  }

  /** Moves the box of a quad from the canvas to where its capture is drawn, and crops it as the quad is. */
  private place(box: Box, slot: number, { placement }: QuadsCommand): void {
    const { placements, quads } = this.context;
    const index = placement === NONE ? quads.records.data[slot * quads.records.stride + record.PLACEMENT]! : placement;
    const [{ data }, at] = [placements, index * placements.stride];
    narrow(
      shift(box, data[at]!, data[at + 1]!),
      this.shown.set(data[at + 4]!, data[at + 5]!, data[at + 6]!, data[at + 7]!),
    );
  }

  /** Finds what the quads of a piece read, and whether they are drawn small. Returns its classes. */
  private findNeeds(piece: Piece, { textures, source, averages }: QuadsCommand): number {
    const { indices, quads } = this.context;
    const { data, stride } = quads.records;
    piece.pages = 0;
    for (let i = piece.from; i < piece.to; i++) {
      const slot = indices.slotAt(i);
      const region = quads.regions[slot];
      if (region) piece.pages |= textures.length > 1 ? 1 << textures.indexOf(region.page.id) : 1;
      else if (source !== NONE && data[slot * stride + record.FLAGS]! & record.CAPTURED) piece.pages |= CAPTURED;
      const normals = quads.details?.normalsOf(slot);
      if (normals) piece.pages |= 1 << textures.indexOf(normals.page.id);
      if (region && averages && !(piece.classes & AVERAGED) && this.isReduced(slot)) piece.classes |= AVERAGED;
    }
    return piece.classes;
  }

  private isReduced(slot: number): boolean {
    const { quads, transforms, view } = this.context;
    const { width, height, deviceWidth, deviceHeight } = view.viewport;
    const { data: m, stride } = transforms.table;
    const density = quads.densities[slot]! * Math.max(width / deviceWidth, height / deviceHeight);
    const at = quads.summaries[slot * SUMMARY_SIZE + SUMMARY_TRANSFORM]! * stride;
    if (density === 0 || at < 0 || m[at + 7] !== 0) return density !== 0;
    // prettier-ignore
    const a = m[at]!, b = m[at + 1]!, c = m[at + 4]!, d = m[at + 5]!,
      leastScale = Math.abs(Math.sqrt((a + d) ** 2 + (b - c) ** 2) - Math.sqrt((a - d) ** 2 + (b + c) ** 2)) / 2;
    return !(density <= (leastScale * (1 + PLAIN_REDUCTION)) / 2);
  }

  private add(piece: Piece, index: number): void {
    const { layers } = this;
    if (index === layers.length) {
      const added = layers.take();
      added.first = added.last = piece;
      added.area = added.pages = 0;
    }
    const layer = layers.at(index);
    const { empty, left, top, right, bottom } = narrow(this.shown.clear().add(piece.box), this.window);
    layer.last = layer.last.next = piece;
    piece.next = null;
    layer.classes = piece.classes;
    layer.pages |= piece.pages;
    layer.area += empty ? 0 : (right - left) * (bottom - top);
  }

  /** Joins each layer to the one before, while that wastes no more than so many pixels. Without `mixes`, one must be plain. */
  private join(waste: number, mixes: boolean): void {
    const { items, length } = this.layers;
    const costOf = (classes: number) =>
      this.context.quads.materials.costOf(classes) + (classes & AVERAGED ? AVERAGING_COST : 0);
    const works = items.slice(0, length).map(({ area, classes }) => area * costOf(classes));
    let kept = 0;
    for (let i = 1, work = works[0]!; i < length; i++) {
      const [into, layer] = [items[kept]!, items[i]!];
      work += works[i]!;
      const differ = into.classes !== layer.classes && into.classes !== 0 && layer.classes !== 0;
      if ((differ && !mixes) || (into.area + layer.area) * costOf(into.classes | layer.classes) - work > waste) {
        [items[i], items[kept + 1]] = [items[kept + 1]!, layer];
        kept++;
        work = works[i]!;
        continue;
      }
      into.last.next = layer.first;
      into.last = layer.last;
      into.classes |= layer.classes;
      into.pages |= layer.pages;
      into.area += layer.area;
    }
    this.layers.length = kept + 1;
  }

  private drawOf({ first, classes, pages }: Layer, command: QuadsCommand): Draw {
    const { indices, frame, quads } = this.context;
    const draw = Object.assign(this.draws.take(), command) as Draw;
    const textures = (draw.textures = this.pageLists.take());
    textures.length = 0;
    for (let i = 0; i < command.textures.length; i++) if (pages & (1 << i)) textures.push(command.textures[i]!);
    if (!(pages & CAPTURED)) draw.source = draw.backdrop = NONE;
    draw.averages = (classes & AVERAGED) !== 0;
    draw.materials = frame.addResource(quads.materials.codesOf(classes & ~AVERAGED));

    let last = first;
    while (last.next?.from === last.to) last = last.next;
    draw.first = last.next ? this.end : first.from;
    for (let piece: Piece | null = first; last.next && piece; piece = piece.next)
      for (let i = piece.from; i < piece.to; i++) indices.write(this.end++, indices.slotAt(i));
    draw.count = (last.next ? this.end : last.to) - draw.first;
    return draw;
  }
}
