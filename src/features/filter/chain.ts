import { type Bitmap, filterOf } from '../../assets/bitmap.js';
import { BEHIND, BLEND_MODES, type BlendState, MIX } from '../../frame/blend-modes.js';
import { NONE } from '../../frame/frame.js';
import { Box } from '../../math/box.js';
import { narrow, roundOut } from '../../math/clip.js';
import type { Point } from '../../math/matrix.js';
import { type List, Pool } from '../../math/pool.js';
import type { PassContext } from '../../render/pass-builder.js';
import type { RenderTarget } from '../../render/render-target.js';
import { COPY, type Edges, type FilterChain, type Kernel, type Layer, type Pass } from '../../scene/filter-chain.js';
import { type Filters, FilterScale } from '../../scene/filters.js';
import type { SceneNode } from '../../scene/node.js';
import type { ShaderVariant } from '../../scene/shader.js';
import { REDUCED, SLOTS, SOURCE, SPARE, TARGET } from './command.js';
import type { CommandDraft, DrawKey } from './command-draft.js';
import { Plane } from './plane.js';
import { EMPTY_PROGRAMS, type FilterProgram } from './program.js';

/** Whether some device pixels are so few that a pass costs more than they do. */
export const isSmall = ({ left, top, right, bottom }: Box): boolean => (right - left) * (bottom - top) <= 256 * 256;

/** A longer run of kernels takes another pass, which bounds the textures and the length of a program. */
const MOST_KERNELS = 5;

/** Its parameters are those of `layDown`. */
export const WEIGH: Kernel = {
  glsl: 'return color * param(0).xxxy + vec4(0, 0, 0, param(0).z);',
  run({ params }, color) {
    for (let i = 0; i < 3; i++) color[i]! *= params[0]!;
    color[3] = color[3] * params[1]! + params[2]!;
  },
};

/** Where some pixels of the canvas lie in a slot. */
class PlacedLayer implements Layer {
  slot = SOURCE;
  readonly pixels = new Box();
  /** The texel at which those start. */
  readonly corner = { x: 0, y: 0 };
  stepX = 1;
  stepY = 1;

  set(slot: number, pixels: Box, x: number, y: number, stepX = 1, stepY = 1): this {
    this.slot = slot;
    this.pixels.set(pixels.left, pixels.top, pixels.right, pixels.bottom);
    this.corner.x = x;
    this.corner.y = y;
    this.stepX = stepX;
    this.stepY = stepY;
    return this;
  }

  /** Appends the texels that hold some of its pixels. */
  pushTexels(out: List<number>, { left, top, right, bottom }: Box): void {
    const { pixels, corner, stepX, stepY } = this;
    out.push(corner.x + (left - pixels.left) / stepX);
    out.push(corner.y + (top - pixels.top) / stepY);
    out.push(corner.x + (right - pixels.left) / stepX);
    out.push(corner.y + (bottom - pixels.top) / stepY);
  }
}

class PassDraft implements Pass, DrawKey {
  source!: PlacedLayer;
  reach = 0;
  readonly moved = { x: 0, y: 0 };
  readonly params: number[] = [];
  program!: FilterProgram;
  from = SOURCE;
  into = SOURCE;
  blend = MIX;
  shader: ShaderVariant | undefined;
  readonly maps: number[] = [];

  restart(source: PlacedLayer, reach: number, edges: Edges): this {
    this.source = source;
    this.from = source.slot;
    this.reach = reach;
    this.program = EMPTY_PROGRAMS[edges];
    this.shader = undefined;
    this.params.length = this.maps.length = 0;
    return this.moveSource(0, 0);
  }

  add(kernel: Kernel, params: readonly number[], map = NONE): this {
    this.program = this.program.with(kernel, params.length / 4);
    this.params.push(...params);
    this.maps.push(map);
    return this;
  }

  moveSource(x: number, y: number): this {
    this.moved.x = x;
    this.moved.y = y;
    return this;
  }

  bind(shader: ShaderVariant): this {
    this.shader = shader;
    return this;
  }
}

/** One picture that is to be filtered. Boxes are in device pixels of the canvas. */
export interface FilterJob {
  /** All the pixels that the filters may read and change. */
  readonly field: Box;
  /** Those that show anything to begin with. */
  readonly contents: Box;
  /** From the canvas to the source. */
  readonly offsetX: number;
  readonly offsetY: number;
  readonly edges: Edges;
  /** Reduced layers lie on a grid through this point, which must not depend on what a view has of the picture. */
  readonly origin: Point;
  /** Named in errors. */
  readonly node: SceneNode;
}

const area = /* @__PURE__ */ new Box();

/** Turns the filters of one picture after another into the draws of a command. Each view has one. */
export class Chain implements FilterChain {
  /** Whoever starts a job sets these first. The plane only if a filter is `inPlane`, and what is behind only if one reads that. */
  readonly scale = new FilterScale();
  readonly plane = new Plane();
  behind: FilterChain['behind'] = [0, 0, 0, 0, 0, 0];
  readonly ink = new Box();
  reach = 0;
  private job!: FilterJob;
  private draft!: CommandDraft;
  private current!: PlacedLayer;
  /** The pass whose result is the picture. It waits to be drawn, since more kernels may join it. */
  private pending: PassDraft | null = null;
  private turn = 0;
  private readonly layers = new Pool(() => new PlacedLayer());
  private readonly passes = new Pool(() => new PassDraft());
  /** By slot, the room that this job has there. */
  private readonly rooms = Array.from({ length: SLOTS }, () => ({ x: 0, y: 0, width: 0, height: 0 }));

  constructor(private readonly context: PassContext) {}

  get edges(): Edges {
    return this.job.edges;
  }

  get isSmall(): boolean {
    return isSmall(this.job.field);
  }

  get picture(): PlacedLayer {
    this.flush();
    return this.current;
  }

  /** Adds the passes of some filters. Then call `putBack` or `layDown`. */
  run(draft: CommandDraft, job: FilterJob, filters: Filters): void {
    const { field, contents, offsetX, offsetY } = (this.job = job);
    this.draft = draft;
    this.turn = this.layers.length = this.passes.length = 0;
    for (const room of this.rooms) room.width = room.height = 0;
    const room = this.rooms[SOURCE]!;
    room.x = field.left + offsetX;
    room.y = field.top + offsetY;
    room.width = field.right - field.left;
    room.height = field.bottom - field.top;
    this.current = this.place(SOURCE, field);
    this.ink.clear().add(contents);
    for (const filter of filters) {
      this.reach = this.scale.reachOf(filter);
      narrow(roundOut(this.scale.spread(this.ink, filter)), field);
      filter.apply(this);
    }
  }

  /** Leaves the result where the picture was. */
  putBack(): void {
    if (this.picture.slot === SOURCE) return;
    this.replace(this.read(this.current, 0).add(COPY, []));
    this.flush();
  }

  /** Draws some pixels of the result into the command's target. Their colour and their alpha are multiplied, and then have more alpha. */
  layDown(pixels: Box, { offsetX, offsetY }: RenderTarget, color: number, alpha: number, moreAlpha = 0): void {
    this.recolor(WEIGH, [color, alpha, moreAlpha, 0]);
    const target = this.layers.take().set(TARGET, pixels, pixels.left + offsetX, pixels.top + offsetY);
    this.draw(this.pending!, target, pixels, MIX);
    this.pending = null;
  }

  read(source: Layer, reach: number): PassDraft {
    return this.passes.take().restart(source as PlacedLayer, reach, this.job.edges);
  }

  store(pass: Pass, stepX: number, stepY: number, border = 0): Layer {
    const { from } = pass as PassDraft;
    const { ink, job } = this;
    const { x, y } = job.origin;
    const isReduced = stepX * stepY > 1;
    const more = isReduced ? border : 0;
    area.set(
      x + (Math.floor((ink.left - x) / stepX) - more) * stepX,
      y + (Math.floor((ink.top - y) / stepY) - more) * stepY,
      x + (Math.ceil((ink.right - x) / stepX) + more) * stepX,
      y + (Math.ceil((ink.bottom - y) / stepY) + more) * stepY,
    );
    const slot = isReduced ? REDUCED[Number(from === REDUCED[0])]! : this.picture.slot === SOURCE ? SPARE : SOURCE;
    const layer = this.place(slot, area, stepX, stepY);
    this.draw(pass as PassDraft, layer, layer.pixels, MIX);
    return layer;
  }

  replace(pass: Pass): void {
    this.pending = pass as PassDraft;
  }

  blend(pass: Pass, how: 'behind' | 'add'): void {
    this.draw(pass as PassDraft, this.picture, this.ink, how === 'add' ? BLEND_MODES.add.state : BEHIND);
  }

  recolor(kernel: Kernel, params: readonly number[], map?: number): void {
    if (!this.pending || this.pending.maps.length >= MOST_KERNELS)
      this.replace(this.read(this.picture, 0).add(COPY, []));
    this.pending!.add(kernel, params, map);
  }

  textureOf(bitmap: Bitmap, smooth = false): number | undefined {
    const { textures, view } = this.context;
    const region = textures.acquire(bitmap, false, smooth ? 'linear' : filterOf(bitmap, view.viewport.pixelArt));
    region.users--;
    return region.width > 0 ? region.page.id : undefined;
  }

  private flush(): void {
    const { pending } = this;
    if (!pending) return;
    const { field } = this.job;
    this.pending = null;
    this.current = this.place(pending.from === SOURCE ? SPARE : SOURCE, field);
    this.draw(pending, this.current, field, MIX);
  }

  /** A layer in this job's room in a slot. */
  private place(slot: number, pixels: Box, stepX = 1, stepY = 1): PlacedLayer {
    const { left, top, right, bottom } = slot === SPARE ? this.job.field : pixels;
    const room = this.rooms[slot]!;
    const width = (right - left) / (slot === SPARE ? 1 : stepX);
    const height = (bottom - top) / (slot === SPARE ? 1 : stepY);
    if (width > room.width || height > room.height) {
      room.width = width;
      room.height = height;
      this.draft.takeRoom(slot, width, height, room);
    }
    return this.layers.take().set(slot, pixels, room.x, room.y, stepX, stepY);
  }

  /** Adds the record of a pass, which draws some pixels of a layer. */
  private draw(pass: PassDraft, into: PlacedLayer, pixels: Box, blend: BlendState): void {
    const { source, moved, params } = pass;
    pass.into = into.slot;
    pass.blend = blend;
    const { draw, numbers } = this.draft.drawFor(this.turn++, pass);
    if (draw.count === 1) {
      draw.label = this.job.node.label;
      this.context.encoder.bindShader(draw, pass.shader);
    }
    into.pushTexels(numbers, pixels);
    numbers.push(into.stepX);
    numbers.push(into.stepY);
    numbers.push(into.pixels.left - into.corner.x * into.stepX);
    numbers.push(into.pixels.top - into.corner.y * into.stepY);
    numbers.push(1 / source.stepX);
    numbers.push(1 / source.stepY);
    numbers.push(source.corner.x - (source.pixels.left + moved.x) / source.stepX);
    numbers.push(source.corner.y - (source.pixels.top + moved.y) / source.stepY);
    source.pushTexels(numbers, source.pixels);
    for (let i = 0; i < 4; i++) numbers.push(pass.reach);
    if (pass.program.inPlane) for (const number of this.plane.numbers) numbers.push(number);
    for (const number of params) numbers.push(number);
  }
}
