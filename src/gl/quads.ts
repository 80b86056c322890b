import type { DrawCommand, DrawConfig, Texture2D } from 'regl';
import { NEXT_SHEET, NO_CAPTURE, SHADING_IDS, type Frame, type QuadsStep, type ShadingCode } from '../draw/steps.js';
import type { Matrix } from '../math/matrix.js';
import { CAPTURES, DISCARDS, fragmentShader, GROUPED, LIT, PAGELESS, SHADED, vertexShader } from './quad-shader.js';
import type { Renderer } from './renderer.js';
import { propsOf } from './state.js';
import { IndexBuffer, TableTexture } from './tables.js';

class QuadProps {
  target: readonly number[] = [];
  depth = false;
  offset = 0;
  count = 0;
  page: Texture2D | null = null;
  capture: Texture2D | null = null;
  stencil: Texture2D | null = null;
  /** The size of one texel of the page. */
  readonly texel = [0, 0];
  /** Device pixels to a logical one. */
  readonly scale = [1, 1];
  placement = -1;
  snap = false;
  toWorld: Readonly<Matrix> | undefined;
  lamps: Float32Array | undefined;
}

/** Draws quads from the tables. */
export class Quads {
  readonly props = new QuadProps();
  /** One for each variant of the shader, made when it is first needed. */
  private readonly commands: DrawCommand[] = [];
  private readonly indices: IndexBuffer;
  readonly tables: Record<'hot' | 'cold' | 'details' | 'spaces' | 'placements', TableTexture>;
  readonly blank: Texture2D;

  constructor(private readonly renderer: Renderer) {
    const { gpu } = renderer;
    const table = () => new TableTexture(gpu);
    this.tables = { hot: table(), cold: table(), details: table(), spaces: table(), placements: table() };
    this.indices = new IndexBuffer(gpu);
    this.blank = gpu.regl.texture();
    // Nearly every scene needs it, and now its files are still loading.
    this.commands[0] = gpu.regl(this.configure(0, []));
  }

  get bytes(): number {
    return Object.values(this.tables).reduce((sum, table) => sum + table.bytes, this.indices.bytes);
  }

  syncTables(frame: Frame): void {
    const { tables } = this;
    tables.hot.sync(frame.hot);
    tables.cold.sync(frame.cold);
    tables.details.sync(frame.details);
    tables.spaces.sync(frame.spaces);
    tables.placements.sync(frame.placements);
  }

  /** Takes in what changes only with the frame's revision. */
  syncPlan({ indices, viewport }: Frame): void {
    const { props } = this;
    this.indices.sync(indices);
    props.scale[0] = viewport.deviceWidth / viewport.width;
    props.scale[1] = viewport.deviceHeight / viewport.height;
    props.snap = viewport.pixelArt;
  }

  draw(step: QuadsStep): void {
    const { gpu, frame } = this.renderer;
    const features = this.prepare(step);
    (this.commands[features] ??= gpu.regl(this.configure(features, frame.shadings)))(this.props);
  }

  /** Fills in `props`, and returns the features of the shader that the step needs. */
  prepare(step: QuadsStep): number {
    const { props, renderer } = this;
    const { state } = renderer;
    props.target = state.target;
    props.depth = state.depth;
    props.offset = step.first * 6;
    props.count = step.count * 6;
    props.page = step.page ? renderer.pages.get(step.page) : this.blank;
    props.capture = renderer.captureOf(step.sheet, step.capture) ?? this.blank;
    if (step.shadings & (1 << SHADING_IDS.mask)) props.stencil = renderer.captureOf(step.sheet, NEXT_SHEET);
    props.texel[0] = 1 / props.page.width;
    props.texel[1] = 1 / props.page.height;
    props.placement = step.placement;
    props.toWorld = step.lighting?.inverse;
    props.lamps = step.lighting?.lamps;
    const captures = step.capture !== NO_CAPTURE;
    return (
      (step.shadings * SHADED) |
      (step.lighting ? LIT : 0) |
      (step.placed || captures ? GROUPED : 0) |
      (captures ? CAPTURES : 0) |
      (captures && !step.page && step.shadings === 0 ? PAGELESS : 0) |
      (step.depthWrite || step.cropped || step.stencil === 'mark' ? DISCARDS : 0)
    );
  }

  configure(features: number, shadings: readonly ShadingCode[]): DrawConfig & { frag: string } {
    const prop = propsOf<QuadProps>(this.renderer.gpu.regl);
    const { hot, cold, details, spaces, placements } = this.tables;
    const passed = [
      'page',
      'capture',
      'stencil',
      'texel',
      'scale',
      'target',
      'placement',
      'snap',
      'depth',
      'toWorld',
      'lamps',
    ] as const;
    return {
      vert: vertexShader(features),
      frag: fragmentShader(
        features,
        shadings.filter(({ id }) => features & (SHADED << id)),
      ),
      elements: this.indices.elements,
      offset: prop('offset'),
      count: prop('count'),
      uniforms: {
        hot: hot.texture,
        cold: cold.texture,
        details: details.texture,
        spaces: spaces.texture,
        placements: placements.texture,
        ...Object.fromEntries(passed.map((name) => [name, prop(name)])),
      },
    };
  }
}
