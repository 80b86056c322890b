import type { ClearOptions, DrawCommand, Texture2D } from 'regl';
import {
  NEXT_SHEET,
  NO_CAPTURE,
  type ClearStep,
  type DrawStep,
  type Frame,
  type QuadsStep,
  type Step,
} from '../draw/steps.js';
import { Gpu } from './adapter.js';
import { COLOR_BUFFER_BIT, TRIANGLES, UNSIGNED_INT } from './enums.js';
import { kit, type Player } from './kit.js';
import { PageTextures } from './pages.js';
import { Quads } from './quads.js';
import { HEADER, WHOLE_TARGET } from './shader-parts.js';
import { DrawState, propsOf, stateConfig, STENCILS } from './state.js';
import type { Target } from './target.js';
import { Targets } from './targets.js';

const TRANSPARENT = [0, 0, 0, 0] as const;
const INDEX_BYTES = 4;

const endFrame = (player: Player) => player.endFrame?.();

/** Plays frames through regl. It lasts as long as the context does: after a loss, a new one uploads everything. */
export class Renderer {
  drawCalls = 0;
  readonly textureLimit: number;
  readonly gpu: Gpu;
  readonly pages: PageTextures;
  readonly targets: Targets;
  readonly quads: Quads;
  private readonly players = new Map<Step['kind'], Player>();
  readonly state = new DrawState();
  readonly inState: DrawCommand;
  private present: DrawCommand | undefined;
  private readonly clearing = {
    both: { color: TRANSPARENT, depth: 1 },
    color: { color: TRANSPARENT },
    depth: { depth: 1 },
    stencil: { stencil: 0 },
  };
  frame!: Frame;
  private step!: ClearStep | QuadsStep;
  /** The revision of the last frame, if that was one draw, and the context is as it left it. Otherwise -1. */
  private repeatable = -1;

  constructor(
    gl: WebGL2RenderingContext,
    antialias: boolean,
    readonly report: (error: unknown) => void,
  ) {
    const gpu = (this.gpu = new Gpu(gl));
    const { maxTextureSize, maxRenderbufferSize, maxViewportDims } = gpu.regl.limits;
    this.textureLimit = Math.min(maxTextureSize, maxRenderbufferSize, ...maxViewportDims);
    this.pages = new PageTextures(gpu);
    this.targets = new Targets(gpu, antialias);
    this.quads = new Quads(this);
    this.inState = gpu.regl(stateConfig(gpu.regl));
  }

  get gpuBytes(): number {
    return [this.pages, this.targets, this.quads, ...this.players.values()].reduce((sum, { bytes }) => sum + bytes, 0);
  }

  draw(frame: Frame): void {
    this.drawCalls = 0;
    this.frame = frame;
    if (frame.atlas.revision !== this.pages.revision && this.pages.sync(frame.atlas)) this.repeatable = -1;
    this.quads.syncTables(frame);
    if (frame.revision === this.repeatable) return this.repeat(this.step as QuadsStep);
    this.quads.syncPlan(frame);
    if (this.gpu.gl.isContextLost()) return;
    this.targets.sync(frame);
    for (let i = 0; i < frame.steps.length; i++) this.play(frame.steps.at(i));
    this.show(this.targets.list[0]!, frame.background[3] === 1);
    this.players.forEach(endFrame);
    while (this.gpu.linkErrors.length > 0) this.report(this.gpu.linkErrors.shift());
    const oneDraw = frame.steps.length === 2 && this.drawCalls === 1 && this.players.size === 0;
    // With no bytes in targets, frames go straight to the canvas, and nothing is waiting to be freed.
    this.repeatable = oneDraw && this.targets.bytes === 0 && !this.state.scissored ? frame.revision : -1;
  }

  /** The canvas as it was last drawn, in this same task: top row first, straight alpha. */
  readPixels(): ImageData {
    const { gl } = this.gpu;
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    const bytes = new Uint8Array(width * height * 4);
    this.repeatable = -1;
    this.gpu.bind(null, null);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    const image = new ImageData(width, height);
    const { data } = image;
    for (let y = 0; y < height; y++)
      data.set(bytes.subarray(y * width * 4, (y + 1) * width * 4), (height - 1 - y) * width * 4);
    for (let i = 0; i < data.length; i += 4) {
      const alpha = data[i + 3]!;
      if (alpha > 0 && alpha < 255) for (let c = i; c < i + 3; c++) data[c] = (data[c]! * 255) / alpha;
    }
    return image;
  }

  destroy(): void {
    for (const player of this.players.values()) player.destroy?.();
    this.gpu.destroy();
  }

  /** Sets `state` to what a step is drawn with. */
  aim(step: DrawStep): DrawState {
    const { state } = this;
    state.aim(this.targets.list[step.sheet]!, step.area);
    state.setBlending(step.mode, step.mix, step.depthTest, step.depthWrite);
    state.stencil = STENCILS[step.stencil];
    return state;
  }

  /** When little moves, having regl find that no state has changed is a fifth of a frame's work. */
  private repeat({ first, count }: QuadsStep): void {
    const { gl } = this.gpu;
    gl.clear(COLOR_BUFFER_BIT);
    gl.drawElements(TRIANGLES, count * 6, UNSIGNED_INT, first * 6 * INDEX_BYTES);
    this.drawCalls = 1;
  }

  private play(step: Step): void {
    const { state } = this;
    const target = this.targets.list[step.sheet]!;
    if (step.kind === 'copy') target.copy(step.backdrop, step.area);
    else if (step.kind === 'resolve') target.resolve();
    else if (step.kind === 'clear') {
      state.aim(target, step.area);
      state.setBlending('over', 0, false, step.depth && target.depth);
      this.step = step;
      this.inState(state, this.playInState);
    } else if (step.kind === 'quads' && !step.shader) {
      this.drawCalls++;
      this.inState(this.aim((this.step = step)), this.playInState);
    } else {
      let player = this.players.get(step.kind);
      if (!player) this.players.set(step.kind, (player = new kit[step.kind]!(this)));
      this.drawCalls += player.play(step);
    }
  }

  private readonly playInState = (): void => {
    const { step } = this;
    if (step.kind === 'clear') this.clear(step);
    else this.quads.draw(step);
  };

  captureOf(sheet: number, capture: number): Texture2D | null {
    if (capture === NO_CAPTURE) return null;
    const { list } = this.targets;
    return (capture === NEXT_SHEET ? list[sheet + 1]! : list[sheet]!.backdrops[capture]!).texture;
  }

  private clear({ color, stencil, sheet }: ClearStep): void {
    const { clearing, state } = this;
    if (stencil) return this.gpu.regl.clear(clearing.stencil);
    if (!color && !state.depthMask) return;
    clearing.both.color = clearing.color.color =
      sheet === 0 ? (this.frame.background as typeof TRANSPARENT) : TRANSPARENT;
    // regl goes by which keys are there.
    this.gpu.regl.clear((!color ? clearing.depth : state.depthMask ? clearing.both : clearing.color) as ClearOptions);
  }

  /** Puts the finished picture on the canvas. */
  private show(target: Target, opaque: boolean): void {
    if (!target.offscreen) return;
    // Chromium clears a canvas that it has shown at the next draw or read, and would do so after a lone blit.
    if (this.drawCalls === 0) this.gpu.regl.clear({ color: [...TRANSPARENT] });
    if (opaque && this.targets.plainCanvas) return target.blit(null, 0, 0, target.width, target.height);
    target.resolve();
    this.drawCalls++;
    this.gpu.regl.poll();
    (this.present ??= this.createPresent())(target);
  }

  /** A glow on a clear background has more colour than alpha, which browsers composite differently. */
  private createPresent(): DrawCommand {
    const { regl } = this.gpu;
    return regl({
      vert: WHOLE_TARGET,
      frag: `${HEADER}
        uniform sampler2D picture;
        out vec4 result;
        void main() {
          vec4 d = texelFetch(picture, ivec2(gl_FragCoord), 0);
          result = vec4(d.rgb, max(max(d.r, d.g), max(d.b, d.a)));
        }`,
      uniforms: { picture: propsOf<Target>(regl)('texture') },
      count: 3,
      depth: { enable: false },
      dither: false,
    });
  }
}
