import type { DrawConfig, Elements, DrawCommand as ReglCommand, Texture2D } from 'regl';
import { pageLimit, type MaterialCode, type QuadsCommand } from '../../frame/commands.js';
import { NONE } from '../../frame/frame.js';
import { TABLE_IDS } from '../../frame/tables.js';
import type { Matrix } from '../../math/matrix.js';
import type { GlContext } from './context.js';
import {
  AVERAGES,
  CAPTURES,
  DISCARDS,
  FOUR_PAGES,
  GENERAL,
  GROUPED,
  LIT,
  PAGELESS,
  quadFragmentShader,
  quadVertexShader,
  TWELVE_PAGES,
} from './quad-shader.js';
import { propsOf } from './state.js';

const PAGE_NAMES = /* @__PURE__ */ Array.from(
  { length: /* @__PURE__ */ pageLimit(false) },
  (_, i) => `page${i}` as const,
);

/** The uniforms of the quad shader, by name, but for the samplers of its pages. */
class QuadUniforms {
  quadPoses: Texture2D | null = null;
  quadRecords: Texture2D | null = null;
  materialParams: Texture2D | null = null;
  transforms: Texture2D | null = null;
  placements: Texture2D | null = null;
  capture: Texture2D | null = null;
  maskShape: Texture2D | null = null;
  /** The size of one texel of the first page, and the id and that size of each. */
  readonly texel = [0, 0];
  readonly pages = new Float32Array(PAGE_NAMES.length * 4);
  scale: readonly number[] = [];
  target: readonly number[] = [];
  placement = NONE;
  snap = false;
  depth = false;
  toWorld: Readonly<Matrix> | undefined = undefined;
  lights: Float32Array | undefined = undefined;
}

class QuadProps extends QuadUniforms {
  [sampler: `page${number}`]: Texture2D;
  elements: Elements | null = null;
  offset = 0;
  count = 0;
}

const NO_MATERIALS: readonly MaterialCode[] = [];

/** Draws quads from the tables. */
export class QuadDrawer {
  readonly props = new QuadProps();
  /** For each set of materials, one for each variant of the shader, made when it is first needed. */
  private readonly commands = new Map<readonly MaterialCode[], ReglCommand[]>();
  private command: ReglCommand | undefined;

  constructor(private readonly context: GlContext) {}

  /** Starts to link the programs that a scene is likely to need, while its files are still loading. */
  warmUp(materials = NO_MATERIALS, captures = false, averages = false): void {
    const base = averages ? AVERAGES : 0;
    const grouped = captures ? [base | GROUPED, base | GROUPED | CAPTURES, GROUPED | CAPTURES | PAGELESS] : [];
    for (const variant of [base, ...grouped]) this.linkAhead(variant, NO_MATERIALS);
    if (materials.length > 0) this.linkAhead(base | GENERAL, materials);
  }

  /** Returns how many draw calls it made. */
  draw(command: QuadsCommand): number {
    const { context } = this;
    const materials = context.resources.get(command.materials);
    const state = context.stateFor(command);
    this.command = this.commandFor(this.prepare(command), materials.length > 0 ? materials : NO_MATERIALS);
    context.inState(state, this.drawInState);
    return 1;
  }

  /** Fills in `props`, and returns the variant of the shader that the command needs. Call `stateFor` first. */
  prepare(command: QuadsCommand): number {
    const { props, context } = this;
    const { state, pass } = context;
    props.elements = context.indexBuffers.get(pass.indices)!.elements;
    props.offset = command.first * 6;
    props.count = command.count * 6;
    props.quadPoses = context.table(TABLE_IDS.poses);
    props.quadRecords = context.table(TABLE_IDS.quads);
    props.materialParams = context.table(TABLE_IDS.materialParams);
    props.transforms = context.table(TABLE_IDS.transforms);
    props.placements = context.table(pass.placements);
    this.bindPages(command.textures);
    props.capture = context.pictureOf(command.source, command.backdrop);
    props.maskShape = context.pictureOf(command.mask, NONE);
    props.scale = context.scale;
    props.target = state.targetSize;
    props.placement = command.placement;
    props.snap = pass.viewport.pixelArt;
    props.depth = state.depth;
    props.toWorld = command.camera?.inverse;
    props.lights = command.camera?.lights;

    const captures = command.source !== NONE;
    const pages = command.textures.length;
    const general = context.resources.get(command.materials).length > 0;
    return (
      (command.camera ? LIT : 0) |
      (command.placed || captures ? GROUPED : 0) |
      (captures ? CAPTURES : 0) |
      (general ? GENERAL : 0) |
      (captures && pages === 0 && !general ? PAGELESS : command.averages ? AVERAGES : 0) |
      (pages > 4 ? TWELVE_PAGES : pages > 1 ? FOUR_PAGES : 0) |
      (command.depthWrite || command.cropped || command.stencil === 'mark' ? DISCARDS : 0)
    );
  }

  configure(variant: number, materials: readonly MaterialCode[]): DrawConfig & { vert: string; frag: string } {
    const prop = propsOf<QuadProps>(this.context.device.regl);
    const names = [...(Object.keys(new QuadUniforms()) as (keyof QuadUniforms)[]), ...PAGE_NAMES];
    return {
      vert: quadVertexShader(variant, materials),
      frag: quadFragmentShader(variant, materials),
      attributes: { zero: this.context.zero },
      elements: prop('elements'),
      offset: prop('offset'),
      count: prop('count'),
      uniforms: Object.fromEntries(names.map((name) => [name, prop(name)])),
    };
  }

  private bindPages(textures: readonly number[]): void {
    const { props } = this;
    const { pages, texel } = props;
    for (let i = 0; i < PAGE_NAMES.length; i++) {
      const id = textures[i] ?? NONE;
      const { width, height } = (props[PAGE_NAMES[i]!] = this.context.texture(id));
      pages[i * 4] = id;
      pages[i * 4 + 1] = 1 / width;
      pages[i * 4 + 2] = 1 / height;
    }
    texel[0] = pages[1]!;
    texel[1] = pages[2]!;
  }

  private linkAhead(variant: number, materials: readonly MaterialCode[]): void {
    if (this.commands.get(materials)?.[variant]) return;
    this.context.device.programs.linkAhead(
      quadVertexShader(variant, materials),
      quadFragmentShader(variant, materials),
    );
  }

  private readonly drawInState = (): void => this.command!(this.props);

  private commandFor(variant: number, materials: readonly MaterialCode[]): ReglCommand {
    let known = this.commands.get(materials);
    if (!known) this.commands.set(materials, (known = []));
    return (known[variant] ??= this.context.device.command(this.configure(variant, materials)));
  }
}
