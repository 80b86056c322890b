import type { FrameResult } from '../backends/backend.js';
import type { ExecutorType } from '../backends/webgl/executor.js';
import { WebGLRenderer } from '../backends/webgl/renderer.js';
import type { Feature } from '../features/feature.js';
import type { Frame, Resources } from '../frame/frame.js';
import type { ViewBuilder } from '../render/view-builder.js';
import type { Platform } from '../runtime/platform.js';
import type { Stage } from '../runtime/stage.js';
import { type AnyCanvas, giveContextBack, takeContext } from './context.js';

const NOTHING_DRAWN: FrameResult = { drawCalls: 0, unreadable: new Map() };

/** In milliseconds. Frames age what is unused, so a screen that has been still for this long frees that at once. */
const REST = 2000;

/** Draws a stage's frames on a canvas, and outlives any loss of its context. */
export class CanvasBackend implements Platform {
  textureLimit = Infinity;
  private readonly gl: WebGL2RenderingContext;
  private renderer: WebGLRenderer | null = null;
  private stage: Stage | null = null;
  private readonly executorTypes: ExecutorType[] = [];
  private readonly foreseen = new Set<Feature>();
  /** Whether the loss was news to the app: a context that an earlier root gave back starts out lost. */
  private reportedLoss = false;
  private restTimer: ReturnType<typeof setTimeout> | undefined;
  private restored: (() => void) | undefined;

  constructor(
    private readonly canvas: AnyCanvas,
    private readonly antialias: boolean,
  ) {
    this.gl = takeContext(canvas);
  }

  attach(stage: Stage): void {
    this.stage = stage;
    this.canvas.addEventListener('webglcontextlost', this.onLost);
    this.canvas.addEventListener('webglcontextrestored', this.onRestored);
    if (!this.gl.isContextLost()) this.start();
    else stage.scene.loads.track(new Promise<void>((resolve) => (this.restored = resolve)), this);
  }

  get needsEverything(): boolean {
    return this.renderer?.needsEverything ?? false;
  }

  get keepsCanvas(): boolean {
    return this.renderer?.keepsCanvas ?? false;
  }

  get gpuBytes(): number {
    return this.renderer?.gpuBytes ?? 0;
  }

  install({ webgl }: Feature): void {
    if (webgl) this.executorTypes.push(webgl);
  }

  foresee(feature: Feature): void {
    this.foreseen.add(feature);
  }

  execute(frame: Frame, resources: Resources): FrameResult {
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(this.rest, REST);
    try {
      return this.renderer?.execute(frame, resources) ?? NOTHING_DRAWN;
    } catch (error) {
      // regl stumbles over the nulls that a context gives once it is lost.
      if (!this.gl.isContextLost()) throw error;
      return NOTHING_DRAWN;
    }
  }

  /** Setting a side clears the canvas, even to the same value. */
  sizeCanvas(width: number, height: number): void {
    if (this.canvas.width !== width) this.canvas.width = width;
    if (this.canvas.height !== height) this.canvas.height = height;
  }

  /** The picture of the canvas, or of another view's target. */
  readPixels(other?: ViewBuilder): ImageData {
    const { deviceWidth, deviceHeight } = (other?.view ?? this.stage!.scene).viewport;
    if (this.renderer && deviceWidth > 0 && deviceHeight > 0 && !this.gl.isContextLost())
      return this.renderer.readPixels(other?.targetId);
    return new ImageData(Math.max(deviceWidth, 1), Math.max(deviceHeight, 1));
  }

  requestFrame(callback: (now: number) => void): number {
    return requestAnimationFrame(callback);
  }

  cancelFrame(request: number): void {
    cancelAnimationFrame(request);
  }

  report(error: unknown): void {
    reportError(error);
  }

  dispose(): void {
    this.canvas.removeEventListener('webglcontextlost', this.onLost);
    this.canvas.removeEventListener('webglcontextrestored', this.onRestored);
    this.stop();
    giveContextBack(this.canvas);
  }

  private start(): void {
    this.renderer = new WebGLRenderer(this.gl, this.antialias, this.executorTypes, this.stage!.report);
    this.textureLimit = this.renderer.textureLimit;
    for (const feature of this.foreseen)
      for (const sources of feature.programs?.() ?? []) this.renderer.linkAhead(...sources);
  }

  private stop(): void {
    clearTimeout(this.restTimer);
    this.renderer?.destroy();
    this.renderer = null;
  }

  private readonly rest = (): void => {
    const { builder, scene } = this.stage!;
    if (scene.stale) return;
    this.execute(builder.rest(), builder.resources);
    clearTimeout(this.restTimer);
    this.renderer?.rest();
  };

  private readonly onLost = (event: Event): void => {
    event.preventDefault();
    if (!this.renderer) return;
    this.stop();
    this.reportedLoss = true;
    this.stage!.options.onContextLost?.();
  };

  private readonly onRestored = (): void => {
    const stage = this.stage!;
    // It may have been lost again already.
    if (this.gl.isContextLost()) return;
    this.start();
    stage.scene.invalidate();
    stage.refresh(true);
    this.restored?.();
    if (this.reportedLoss) stage.options.onContextRestored?.();
    this.reportedLoss = false;
  };
}
