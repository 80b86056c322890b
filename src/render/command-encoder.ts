import { filterOf } from '../assets/bitmap.js';
import {
  type ClearCommand,
  type DrawCommand,
  pageLimit,
  type QuadsCommand,
  type ScissoredCommand,
  type ShaderBinding,
} from '../frame/commands.js';
import { type Command, type Mutable, NONE, type PixelRect } from '../frame/frame.js';
import type { Box } from '../math/box.js';
import { type List, Pool } from '../math/pool.js';
import type { ShaderVariant } from '../scene/shader.js';
import type { View } from '../scene/view.js';
import { BackdropCopier } from './backdrop-copier.js';
import type { Batch } from './batch.js';
import type { DataTexture } from './data-texture.js';
import type { DrawSplitter } from './draw-splitter.js';
import type { FrameWriter, PassSetup } from './frame-writer.js';
import type { IndexBuffer } from './index-buffer.js';
import { newDrawCommand, newScissor, PipelineState } from './pipeline-state.js';
import type { RenderContext } from './primitive-type.js';
import { RenderTarget } from './render-target.js';

/** A batch of this many quads has a draw to itself. Shorter ones are joined up, by copying if they are not neighbours. */
const LONG_BATCH = 512;

/** A `QuadsCommand` that is being filled, with what the encoder knows of it. */
class QuadsDraft {
  // prettier-ignore
  readonly command: Mutable<QuadsCommand> & { textures: number[]; samplers: number[] } = {
    kind: 'quads', ...newDrawCommand(), first: 0, count: 0, textures: [], averages: false, materials: NONE, shader: NONE,
    samplers: [], source: NONE, backdrop: NONE, mask: NONE, placed: false, placement: NONE,
  };
  target!: RenderTarget;
  /** Those of its pass. */
  neighbours!: List<Command>;
  classes = 0;
  shader: ShaderVariant | undefined = undefined;
  /** Whether more quads may join it. */
  shared = false;
  /** Whether `command.first` counts in its target's `looseSlots`, and not yet in the index buffer. */
  loose = false;
}

/**
 * Adds the commands of one view to its targets, and joins draws where it can. Boxes that it is given are in device
 * pixels of the canvas.
 */
export class CommandEncoder {
  readonly state = new PipelineState();
  /** In device pixels: how much larger the view would have had to be for its filters to read all that they want. */
  overreach = 0;
  /** The view's own. */
  readonly target: RenderTarget;
  readonly frame: FrameWriter;
  private readonly setup: Mutable<PassSetup>;
  private readonly clears = new Pool((): Mutable<ClearCommand> => ({
    kind: 'clear',
    ...newScissor(),
    color: null,
    depth: false,
    stencil: false,
  }));
  private readonly copier = new BackdropCopier();
  private readonly spareDrafts = new Pool(() => new QuadsDraft());
  private readonly drafts = new Map<Command, QuadsDraft>();
  /** How much of the index buffer the earlier phases have filled. */
  private lastingQuads = 0;

  constructor(
    readonly view: View,
    private readonly context: RenderContext,
    private readonly indices: IndexBuffer,
    readonly placements: DataTexture,
  ) {
    this.frame = context.frame;
    this.setup = { viewport: view.viewport, indices: indices.id, placements: placements.id };
    this.target = new RenderTarget(
      this.frame.createId(),
      view === context.scene.canvas ? 'canvas' : 'view',
      this.setup,
    );
  }

  begin(lastingQuads: number, erases: boolean): void {
    const { viewport, background } = this.view;
    this.setup.viewport = viewport;
    this.clears.length = this.spareDrafts.length = this.overreach = 0;
    this.copier.beginFrame();
    this.lastingQuads = lastingQuads;
    for (let target: RenderTarget | null = this.target; target; target = target.scratch) {
      target.info.width = target.isScratch ? 0 : viewport.deviceWidth;
      target.info.height = target.isScratch ? 0 : viewport.deviceHeight;
      target.info.depth = false;
      target.looseSlots.length = 0;
    }
    this.target.info.opaque = background[3] === 1 && !erases;
    this.context.graph.open(this.target);
    this.clear(this.target, null).color = background;
  }

  /** Writes the loose slots after the lasting ones, cuts each command of quads into draws, and completes the view's picture. */
  end(splitter: DrawSplitter | undefined): void {
    const { spareDrafts, context } = this;
    const { materials } = context.quads;
    let position = this.lastingQuads;
    for (let target: RenderTarget | null = this.target; target; target = target.scratch) {
      target.firstLoose = position;
      for (let i = 0; i < target.looseSlots.length; i++) this.indices.write(position++, target.looseSlots.at(i));
    }
    splitter?.begin(spareDrafts.length, position);
    for (let i = 0; i < spareDrafts.length; i++) {
      const { command, target, neighbours, loose, shader, classes } = spareDrafts.at(i);
      if (loose) command.first += target.firstLoose;
      command.materials = this.frame.addResource(shader ? materials.custom : materials.codesOf(splitter ? 0 : classes));
      const draws = shader ? undefined : splitter?.split(command, target, classes !== 0);
      if (draws) neighbours.replace(command, draws);
    }
    context.graph.output(this.target);
  }

  /** Adds a command that clears nothing yet. */
  clear(target: RenderTarget, area: Box | null): Mutable<ClearCommand> {
    const command = this.push(target, this.clears.take(), area);
    command.color = null;
    command.depth = command.stencil = false;
    return command;
  }

  /** Call before each draw whose blend may have a `mix`, with the pixels that it may touch. */
  prepareMix(target: RenderTarget, pixels: Box): void {
    if (this.state.blend.mix) this.state.mixesWith = this.copier.copyUnder(target, pixels);
  }

  /** Draws a stretch of the lasting part of the index buffer. */
  drawRange(target: RenderTarget, { first, count }: Pick<Batch, 'first' | 'count'>, area: Box | null): void {
    if (count === 0) return;
    const draft = count >= LONG_BATCH ? this.startQuads(target, area, false) : this.joinQuads(target, area);
    const { command } = draft;
    if (command.count === 0 && !draft.loose) command.first = first;
    if (draft.loose || command.first + command.count !== first) {
      this.loosen(draft);
      for (let i = 0; i < count; i++) target.looseSlots.push(this.indices.slotAt(first + i));
    }
    command.count += count;
  }

  /** Draws one quad that is in no batch. */
  drawSlot(target: RenderTarget, slot: number): void {
    const draft = this.joinQuads(target, null);
    this.loosen(draft);
    target.looseSlots.push(slot);
    draft.command.count++;
  }

  /** Adds a command, confined to `area` if there is one. */
  push<Added extends Command & ScissoredCommand>(target: RenderTarget, command: Added, area: Box | null): Added {
    const scissor: Mutable<PixelRect> = command.scissor;
    (command as Mutable<ScissoredCommand>).scissored = area !== null;
    scissor.left = area ? area.left + target.offsetX : 0;
    scissor.top = area ? area.top + target.offsetY : 0;
    scissor.right = area ? area.right + target.offsetX : 0;
    scissor.bottom = area ? area.bottom + target.offsetY : 0;
    target.commands.push(command);
    return command;
  }

  /** The same for a draw, which gets the present state. */
  pushDraw<Added extends Command & Mutable<DrawCommand>>(
    target: RenderTarget,
    command: Added,
    area: Box | null,
  ): Added {
    const { state } = this;
    command.blend = state.blend;
    command.blendConstant = state.blendConstant;
    command.mixesWith = state.mixesWith;
    command.depthTest = state.depthTest;
    command.depthWrite = state.depthWrite;
    command.stencil = state.stencil;
    command.cropped = state.cropped;
    command.camera = state.camera;
    command.fog = state.fog;
    target.info.depth ||= state.depthTest || state.depthWrite;
    return this.push(target, command, area);
  }

  /** Whether a draw that was added has the present state and this area. Cropping is left to the caller. */
  matchesState(command: DrawCommand, { offsetX, offsetY }: RenderTarget, area: Box | null): boolean {
    const { state } = this;
    const { left, top, right, bottom } = command.scissor;
    // prettier-ignore
    return (
      command.blend === state.blend && command.blendConstant === state.blendConstant && command.stencil === state.stencil &&
      command.depthTest === state.depthTest && command.depthWrite === state.depthWrite && command.camera === state.camera &&
      command.fog === state.fog && command.scissored === (area !== null) &&
      (!area || (left === area.left + offsetX && top === area.top + offsetY && right === area.right + offsetX && bottom === area.bottom + offsetY))
    );
  }

  /** Gives the id of a target that the last command of `target` is to read. */
  read(target: RenderTarget, source: RenderTarget): number {
    this.context.graph.read(target, source);
    return source.info.id;
  }

  /** Gives a command a user's shader, or none. Asking for its textures in each frame keeps them on the GPU. */
  bindShader(command: Mutable<ShaderBinding> & { samplers: number[] }, shader: ShaderVariant | undefined): void {
    command.shader = shader ? this.frame.addResource(shader.code) : NONE;
    command.samplers.length = shader ? shader.bitmaps.length : 0;
    for (let i = 0; shader && i < shader.bitmaps.length; i++) {
      const bitmap = shader.bitmaps[i]!;
      const region = this.context.textures.acquire(bitmap, true, filterOf(bitmap, this.view.viewport.pixelArt));
      region.users--;
      command.samplers[i] = region.width > 0 ? region.page.id : NONE;
    }
  }

  /** Moves a draw's quads to its target's loose slots, where any others can follow them. */
  private loosen(draft: QuadsDraft): void {
    if (draft.loose) return;
    const { command, target } = draft;
    for (let i = 0; i < command.count; i++) target.looseSlots.push(this.indices.slotAt(command.first + i));
    command.first = target.looseSlots.length - command.count;
    draft.loose = true;
  }

  /** The target's last command, if quads in the present state can join it, or else a new one. */
  private joinQuads(target: RenderTarget, area: Box | null): QuadsDraft {
    const { state } = this;
    const draft = this.drafts.get(target.commands.last!);
    if (!draft?.shared || draft.shader !== state.shader) return this.startQuads(target, area, true);
    const { command } = draft;
    // prettier-ignore
    if (
      command.placement !== state.placement || !this.matchesState(command, target, area) ||
      countOfUnion(command.textures, state.pages) > pageLimit(!!state.shader) ||
      (state.source && command.source !== NONE && (command.source !== state.source.info.id || command.backdrop !== state.backdrop))
    ) return this.startQuads(target, area, true);
    draft.classes |= state.classes;
    command.placed ||= state.placed;
    command.cropped ||= state.cropped;
    this.bindTextures(draft);
    return draft;
  }

  private startQuads(target: RenderTarget, area: Box | null, shared: boolean): QuadsDraft {
    const { state } = this;
    const draft = this.spareDrafts.take();
    const command = this.pushDraw(target, draft.command, area);
    this.drafts.set(command, draft);
    draft.target = target;
    draft.neighbours = target.commands;
    draft.classes = state.classes;
    draft.shader = state.shader;
    draft.shared = shared;
    draft.loose = false;
    command.kind = state.shader ? 'shaded-quads' : 'quads';
    command.first = command.count = command.textures.length = 0;
    command.averages = this.context.textures.averages;
    command.source = command.backdrop = command.mask = NONE;
    command.placed = state.placed;
    command.placement = state.placement;
    this.bindTextures(draft);
    this.bindShader(command, state.shader);
    return draft;
  }

  private bindTextures({ command, target }: QuadsDraft): void {
    const { pages, source, backdrop, mask } = this.state;
    for (let i = 0; i < pages.length; i++) {
      // A batch still lists the page of a sprite that was spliced out of it, and that page may have been freed.
      if (!command.textures.includes(pages[i]!) && this.context.textures.hasPage(pages[i]!))
        command.textures.push(pages[i]!);
    }
    if (mask) command.mask = this.read(target, mask);
    if (!source) return;
    command.source = this.read(target, source);
    command.backdrop = backdrop;
  }
}

function countOfUnion(first: readonly number[], second: readonly number[]): number {
  let count = first.length;
  for (let i = 0; i < second.length; i++) if (!first.includes(second[i]!)) count++;
  return count;
}
