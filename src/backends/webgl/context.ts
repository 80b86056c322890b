import type { Texture2D } from 'regl';
import type { CameraUniforms, DrawCommand, LightingCode } from '../../frame/commands.js';
import { NONE, type RenderPass, type Resources } from '../../frame/frame.js';
import { TargetPool } from '../target-pool.js';
import type { GlIndexBuffer, TableTexture } from './buffers.js';
import { GlDevice } from './device.js';
import { ImageTextures } from './image-textures.js';
import { DAYLIGHT } from './lighting-shader.js';
import type { GlState } from './state.js';
import { GlTarget } from './target.js';

export type LightUniforms = Partial<Record<'toWorld' | 'lights' | 'lampTable' | 'details' | 'shadowMaps', unknown>>;

/** What all that executes commands shares: the device, the GPU objects by id, and the pass that is being executed. */
export class GlContext {
  readonly device: GlDevice;
  readonly textures: ImageTextures;
  readonly targets: TargetPool<GlTarget>;
  /** A canvas whose context was made by someone else may be multisampled, and then cannot be copied or blitted to. */
  readonly plainCanvas: boolean;
  readonly keepsCanvas: boolean;
  readonly tables = new Map<number, TableTexture>();
  readonly indexBuffers = new Map<number, GlIndexBuffer>();

  resources!: Resources;
  pass!: RenderPass;
  /** That of the pass. */
  target!: GlTarget;
  /** Device pixels to a logical one in the pass, along x and y. */
  readonly scale = [1, 1];

  constructor(
    gl: WebGL2RenderingContext,
    antialias: boolean,
    readonly report: (error: unknown) => void,
  ) {
    const device = (this.device = new GlDevice(gl));
    this.textures = new ImageTextures(device);
    const attributes = gl.getContextAttributes();
    const samples = antialias ? Math.min(4, gl.getParameter(gl.MAX_SAMPLES) as number) : 0;
    this.plainCanvas = !attributes?.antialias && !!attributes?.alpha;
    this.keepsCanvas = !!attributes?.preserveDrawingBuffer;
    this.targets = new TargetPool(
      (width, height, offscreen, depth, multisampled) =>
        new GlTarget(device, width, height, offscreen, multisampled ? samples : 0, depth),
      samples === 0 && this.plainCanvas,
    );
  }

  get bytes(): number {
    const owners = [this.textures, this.targets, ...this.tables.values(), ...this.indexBuffers.values()];
    return owners.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  beginPass(pass: RenderPass): void {
    const { width, height, deviceWidth, deviceHeight } = pass.viewport;
    this.pass = pass;
    this.target = this.targets.get(pass.target.id);
    this.target.damage = pass.target.damage;
    this.scale[0] = deviceWidth / width;
    this.scale[1] = deviceHeight / height;
  }

  /** Sets the device's state to what a command of this pass is drawn with. */
  stateFor(command: DrawCommand): GlState {
    const { state } = this.device;
    state.setTarget(this.target, command.scissored ? command.scissor : null);
    state.setBlend(command.blend, command.blendConstant);
    state.setDepth(command.depthTest, command.depthWrite, command.stencil);
    state.fog = command.fog;
    if (state.mix) state.backdrop = this.target.backdrops[command.mixesWith]!.texture;
    return state;
  }

  /** Puts what shaders need of a camera and its lights among a draw's uniforms. Returns the code that reads them. */
  bindLights({ inverse, lights, lamps }: CameraUniforms, uniforms: LightUniforms): LightingCode {
    uniforms.toWorld = inverse;
    uniforms.lights = lights;
    if (!lamps) return DAYLIGHT;
    uniforms.lampTable = this.table(lamps.table);
    uniforms.details = this.table(lamps.details);
    uniforms.shadowMaps = this.pictureOf(lamps.shadowMaps, NONE);
    return this.resources.get(lamps.code);
  }

  table(id: number): Texture2D {
    return this.tables.get(id)?.texture ?? this.device.blank;
  }

  texture(id: number): Texture2D {
    return id === NONE ? this.device.blank : this.textures.get(id);
  }

  /** The picture of a target, or one of its backdrops. */
  pictureOf(target: number, backdrop: number): Texture2D {
    if (target === NONE) return this.device.blank;
    const source = this.targets.get(target);
    return (backdrop === NONE ? source : source.backdrops[backdrop]!).texture;
  }

  release(id: number): void {
    for (const objects of [this.tables, this.indexBuffers]) {
      objects.get(id)?.destroy();
      objects.delete(id);
    }
    this.textures.release(id);
    this.targets.release(id);
  }
}
