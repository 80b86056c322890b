import type { ClearOptions, DrawCommand, Texture2D } from 'regl';
import {
  NEXT_SHEET,
  NO_CAPTURE,
  type ClearStep,
  type Frame,
  type MeshStep,
  type QuadsStep,
  type Step,
} from '../draw/steps.js';
import { Gpu } from './adapter.js';
import { kit } from './kit.js';
import type { Meshes } from './meshes.js';
import { PageTextures } from './pages.js';
import { Quads } from './quads.js';
import { DrawState, propsOf, stateConfig } from './state.js';
import type { Target } from './target.js';
import { Targets } from './targets.js';

const TRANSPARENT = [0, 0, 0, 0] as const;

/** Plays frames through regl. It lasts as long as the context does: after a loss, a new one uploads everything. */
export class Renderer {
  drawCalls = 0;
  readonly textureLimit: number;
  private readonly gpu: Gpu;
  private readonly pages: PageTextures;
  private readonly targets: Targets;
  private readonly quads: Quads;
  private meshes: Meshes | undefined;
  private readonly state = new DrawState();
  private readonly inState: DrawCommand;
  private present: DrawCommand | undefined;
  private readonly clearing = {
    both: { color: TRANSPARENT, depth: 1 },
    color: { color: TRANSPARENT },
    depth: { depth: 1 },
  };
  private frame!: Frame;
  private step!: ClearStep | QuadsStep | MeshStep;

  constructor(gl: WebGL2RenderingContext, antialias: boolean, report: (error: unknown) => void) {
    const gpu = (this.gpu = new Gpu(gl));
    const { maxTextureSize, maxRenderbufferSize, maxViewportDims } = gpu.regl.limits;
    this.textureLimit = Math.min(maxTextureSize, maxRenderbufferSize, ...maxViewportDims);
    this.pages = new PageTextures(gpu, report);
    this.targets = new Targets(gpu, antialias);
    this.quads = new Quads(gpu);
    this.inState = gpu.regl(stateConfig(gpu.regl));
  }

  get gpuBytes(): number {
    return this.pages.bytes + this.targets.bytes + this.quads.bytes + (this.meshes?.uploads.bytes ?? 0);
  }

  draw(frame: Frame): void {
    this.drawCalls = 0;
    this.frame = frame;
    this.pages.sync(frame.pages);
    this.quads.sync(frame);
    this.targets.sync(frame);
    for (let i = 0; i < frame.steps.length; i++) this.play(frame.steps.at(i));
    this.show(this.targets.list[0]!, frame.background[3] === 1);
    this.meshes?.uploads.endFrame();
  }

  /** The canvas as it was last drawn, in this same task: top row first, straight alpha. */
  readPixels(): ImageData {
    const { gl } = this.gpu;
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    const bytes = new Uint8Array(width * height * 4);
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
    this.gpu.destroy();
  }

  private play(step: Step): void {
    const { state } = this;
    const target = this.targets.list[step.sheet]!;
    if (step.kind === 'copy') return target.copy(step.backdrop, step.area);
    if (step.kind === 'resolve') return target.resolve();
    state.aim(target, step.area);
    if (step.kind === 'clear') state.setBlending('over', 0, false, step.depth && target.depth);
    else state.setBlending(step.mode, step.kind === 'quads' ? step.mix : 0, step.depthTest, step.depthWrite);
    this.step = step;
    this.inState(state, this.playInState);
  }

  private readonly playInState = (): void => {
    const { step, state, gpu, pages, quads } = this;
    if (step.kind === 'clear') this.clear(step);
    else if (step.kind === 'quads') {
      this.drawCalls++;
      quads.draw(step, state, step.page && pages.get(step.page), this.captureOf(step.sheet, step.capture));
    } else {
      this.drawCalls += step.calls.length;
      (this.meshes ??= new kit.Meshes!(gpu, pages, quads.tables.placements.texture)).draw(step, state, this.frame);
    }
  };

  private captureOf(sheet: number, capture: number): Texture2D | null {
    if (capture === NO_CAPTURE) return null;
    const { list } = this.targets;
    return (capture === NEXT_SHEET ? list[sheet + 1]! : list[sheet]!.backdrops[capture]!).texture;
  }

  private clear({ color, sheet }: ClearStep): void {
    const { clearing, state } = this;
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
      vert: `#version 300 es
        void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`,
      frag: `#version 300 es
        precision highp float;
        uniform highp sampler2D picture;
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
