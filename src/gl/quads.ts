import type { DrawCommand, Texture2D } from 'regl';
import { NO_CAPTURE, type Frame, type QuadsStep } from '../draw/steps.js';
import type { Matrix } from '../math/matrix.js';
import type { Gpu } from './adapter.js';
import { DISCARDS, fragmentShader, GROUPED, LIT, SHADED, vertexShader } from './quad-shader.js';
import { propsOf, type DrawState } from './state.js';
import { IndexBuffer, TableTexture } from './tables.js';

class QuadProps {
  target: readonly number[] = [];
  depth = false;
  offset = 0;
  count = 0;
  page: Texture2D | null = null;
  capture: Texture2D | null = null;
  /** The size of one texel of the page. */
  readonly texel = [0, 0];
  /** Device pixels to a logical one. */
  readonly scale = [1, 1];
  placement = -1;
  snap = false;
  inverse: Readonly<Matrix> | undefined;
  lamps: Float32Array | undefined;
}

/** Draws quads from the tables. */
export class Quads {
  private readonly props = new QuadProps();
  /** One for each variant of the shader, made when it is first needed. */
  private readonly commands: DrawCommand[] = [];
  private readonly indices: IndexBuffer;
  readonly tables: Record<'hot' | 'cold' | 'details' | 'spaces' | 'placements', TableTexture>;
  private readonly blank: Texture2D;
  private shadings: Frame['shadings'] = [];

  constructor(private readonly gpu: Gpu) {
    const table = () => new TableTexture(gpu);
    this.tables = { hot: table(), cold: table(), details: table(), spaces: table(), placements: table() };
    this.indices = new IndexBuffer(gpu);
    this.blank = gpu.regl.texture();
    // Nearly every scene needs it, and now its files are still loading.
    this.commands[0] = this.createCommand(0);
  }

  get bytes(): number {
    return Object.values(this.tables).reduce((sum, table) => sum + table.bytes, this.indices.bytes);
  }

  sync(frame: Frame): void {
    const { tables, props } = this;
    const { viewport } = frame;
    tables.hot.sync(frame.hot);
    tables.cold.sync(frame.cold);
    tables.details.sync(frame.details);
    this.shadings = frame.shadings;
    tables.spaces.sync(frame.spaces);
    tables.placements.sync(frame.placements);
    this.indices.sync(frame.indices);
    props.scale[0] = viewport.deviceWidth / viewport.width;
    props.scale[1] = viewport.deviceHeight / viewport.height;
    props.snap = viewport.pixelArt;
  }

  draw(step: QuadsStep, state: DrawState, page: Texture2D | null, capture: Texture2D | null): void {
    const { props } = this;
    props.target = state.target;
    props.depth = state.depth;
    props.offset = step.first * 6;
    props.count = step.count * 6;
    props.page = page ?? this.blank;
    props.capture = capture ?? this.blank;
    props.texel[0] = 1 / props.page.width;
    props.texel[1] = 1 / props.page.height;
    props.placement = step.placement;
    props.inverse = step.lighting?.inverse;
    props.lamps = step.lighting?.lamps;
    const features =
      (step.shadings * SHADED) |
      (step.lighting ? LIT : 0) |
      (step.placed || step.capture !== NO_CAPTURE ? GROUPED : 0) |
      (step.depthWrite || step.cropped ? DISCARDS : 0);
    (this.commands[features] ??= this.createCommand(features))(props);
  }

  private createCommand(features: number): DrawCommand {
    const { regl } = this.gpu;
    const prop = propsOf<QuadProps>(regl);
    const { hot, cold, details, spaces, placements } = this.tables;
    const passed = [
      'page',
      'capture',
      'texel',
      'scale',
      'target',
      'placement',
      'snap',
      'depth',
      'inverse',
      'lamps',
    ] as const;
    return regl({
      vert: vertexShader(features),
      frag: fragmentShader(
        features,
        this.shadings.filter(({ id }) => features & (SHADED << id)),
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
    });
  }
}
