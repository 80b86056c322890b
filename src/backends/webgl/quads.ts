import type { DrawConfig, Elements, DrawCommand as ReglCommand, Texture2D } from 'regl';
import type { MaterialCode, QuadsCommand } from '../../frame/commands.js';
import { NONE } from '../../frame/frame.js';
import { TABLE_IDS } from '../../frame/tables.js';
import type { Matrix } from '../../math/matrix.js';
import type { GlContext } from './context.js';
import { CAPTURES, DISCARDS, GROUPED, LIT, PAGELESS, quadFragmentShader, quadVertexShader } from './quad-shader.js';
import { propsOf } from './state.js';

/** The uniforms of the quad shader, by name. */
class QuadUniforms {
  quadPoses: Texture2D | null = null;
  quadRecords: Texture2D | null = null;
  materialParams: Texture2D | null = null;
  transforms: Texture2D | null = null;
  placements: Texture2D | null = null;
  page: Texture2D | null = null;
  capture: Texture2D | null = null;
  maskShape: Texture2D | null = null;
  /** The size of one texel of the page. */
  readonly texel = [0, 0];
  scale: readonly number[] = [];
  target: readonly number[] = [];
  placement = NONE;
  snap = false;
  depth = false;
  toWorld: Readonly<Matrix> | undefined = undefined;
  lights: Float32Array | undefined = undefined;
}

class QuadProps extends QuadUniforms {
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

  /** Links the shader that nearly every scene needs, while the scene's files are still loading. */
  warmUp(): void {
    this.commandFor(0, NO_MATERIALS);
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
    props.page = context.texture(command.texture);
    props.capture = context.pictureOf(command.source, command.backdrop);
    props.maskShape = context.pictureOf(command.mask, NONE);
    props.texel[0] = 1 / props.page.width;
    props.texel[1] = 1 / props.page.height;
    props.scale = context.scale;
    props.target = state.targetSize;
    props.placement = command.placement;
    props.snap = pass.viewport.pixelArt;
    props.depth = state.depth;
    props.toWorld = command.camera?.inverse;
    props.lights = command.camera?.lights;

    const captures = command.source !== NONE;
    const pageless = captures && command.texture === NONE && context.resources.get(command.materials).length === 0;
    return (
      (command.camera ? LIT : 0) |
      (command.placed || captures ? GROUPED : 0) |
      (captures ? CAPTURES : 0) |
      (pageless ? PAGELESS : 0) |
      (command.depthWrite || command.cropped || command.stencil === 'mark' ? DISCARDS : 0)
    );
  }

  configure(variant: number, materials: readonly MaterialCode[]): DrawConfig & { frag: string } {
    const prop = propsOf<QuadProps>(this.context.device.regl);
    const names = Object.keys(new QuadUniforms()) as (keyof QuadUniforms)[];
    return {
      vert: quadVertexShader(variant, materials),
      frag: quadFragmentShader(variant, materials),
      elements: prop('elements'),
      offset: prop('offset'),
      count: prop('count'),
      uniforms: Object.fromEntries(names.map((name) => [name, prop(name)])),
    };
  }

  private readonly drawInState = (): void => this.command!(this.props);

  private commandFor(variant: number, materials: readonly MaterialCode[]): ReglCommand {
    let known = this.commands.get(materials);
    if (!known) this.commands.set(materials, (known = []));
    return (known[variant] ??= this.context.device.regl(this.configure(variant, materials)));
  }
}
