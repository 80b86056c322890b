import type { ClearOptions, DrawCommand, Texture2D } from 'regl';
import { NEXT_SHEET, NO_CAPTURE, type ClearStep, type Frame, type Step } from '../draw/steps.js';
import { Gpu } from './adapter.js';
import { Meshes } from './meshes.js';
import { PageTextures } from './pages.js';
import { Quads } from './quads.js';
import { DrawState, propsOf, targetConfig } from './state.js';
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
  private readonly meshes: Meshes;
  private readonly state = new DrawState();
  private readonly inTarget: DrawCommand;
  private present: DrawCommand | undefined;
  private readonly clearing = {
    both: { color: TRANSPARENT, depth: 1 },
    color: { color: TRANSPARENT },
    depth: { depth: 1 },
  };
  private clearOptions: object = {};

  constructor(gl: WebGL2RenderingContext, antialias: boolean, report: (error: unknown) => void) {
    const gpu = (this.gpu = new Gpu(gl));
    this.textureLimit = gpu.regl.limits.maxTextureSize;
    this.pages = new PageTextures(gpu, report);
    this.targets = new Targets(gpu, antialias);
    this.quads = new Quads(gpu);
    this.meshes = new Meshes(gpu, this.pages, this.quads.tables.placements.texture);
    this.inTarget = gpu.regl(targetConfig(gpu.regl));
  }

  get gpuBytes(): number {
    return this.pages.bytes + this.targets.bytes + this.quads.bytes + this.meshes.uploads.bytes;
  }

  draw(frame: Frame): void {
    this.drawCalls = 0;
    this.gpu.regl.poll();
    this.pages.sync(frame.pages);
    this.quads.sync(frame);
    this.targets.sync(frame);
    for (let i = 0; i < frame.steps.length; i++) this.play(frame.steps.at(i), frame);
    this.show(this.targets.list[0]!, frame.background[3] === 1);
    this.meshes.uploads.endFrame();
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

  private play(step: Step, frame: Frame): void {
    const target = this.targets.list[step.sheet]!;
    switch (step.kind) {
      case 'clear':
        return this.clear(step, target, step.sheet === 0 ? frame.background : TRANSPARENT);
      case 'copy':
        return target.copy(step.backdrop, step.area);
      case 'resolve':
        return target.resolve();
      case 'mesh':
        this.drawCalls += step.calls.length;
        return this.meshes.draw(step, target, frame);
      case 'quads':
        this.drawCalls++;
        return this.quads.draw(
          step,
          target,
          step.page && this.pages.get(step.page),
          this.captureOf(step.sheet, step.capture),
        );
    }
  }

  private captureOf(sheet: number, capture: number): Texture2D | null {
    if (capture === NO_CAPTURE) return null;
    const { list } = this.targets;
    return (capture === NEXT_SHEET ? list[sheet + 1]! : list[sheet]!.backdrops[capture]!).texture;
  }

  private clear(step: ClearStep, target: Target, color: Frame['background']): void {
    const depth = step.depth && target.depth;
    if (!step.color && !depth) return;
    // regl goes by which keys are there.
    const { clearing } = this;
    clearing.both.color = clearing.color.color = color as typeof TRANSPARENT;
    this.clearOptions = !step.color ? clearing.depth : depth ? clearing.both : clearing.color;
    this.state.aim(target, step.area);
    this.inTarget(this.state, this.clearNow);
  }

  private readonly clearNow = (): void => this.gpu.regl.clear(this.clearOptions as ClearOptions);

  /** Puts the finished picture on the canvas. */
  private show(target: Target, opaque: boolean): void {
    if (!target.offscreen) return;
    // Chromium clears a canvas that it has shown at the next draw or read, and would do so after a lone blit.
    if (this.drawCalls === 0) this.gpu.regl.clear({ color: [...TRANSPARENT] });
    if (opaque && this.targets.plainCanvas) return target.blit(null, 0, 0, target.width, target.height);
    target.resolve();
    this.drawCalls++;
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
