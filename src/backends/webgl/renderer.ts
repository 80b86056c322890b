// The back end that ships to browsers. It executes a frame's uploads and passes as regl commands, and keeps the GPU
// objects that the frame names by id. Commands of kinds that it does not know go to the executors of features.
import type { ClearOptions } from 'regl';
import type { Bitmap } from '../../assets/bitmap.js';
import { MIX, OVER } from '../../frame/blend-modes.js';
import type { ClearCommand } from '../../frame/commands.js';
import type { Command, Frame, Resources } from '../../frame/frame.js';
import type { Backend, CoreCommand, CoreUpload, FrameResult } from '../backend.js';
import { GlIndexBuffer, TableTexture } from './buffers.js';
import { GlContext } from './context.js';
import type { Executor, ExecutorType } from './executor.js';
import type { GlProgram } from './program.js';
import { QuadPrograms } from './quad-programs.js';
import { QuadDrawer } from './quads.js';
import { readImage } from './read-image.js';
import { HEADER, ONE_TRIANGLE, WHOLE_TARGET } from './shader-parts.js';
import type { GlTarget } from './target.js';

/** A glow on a clear background has more colour than alpha, which browsers composite differently. */
const PRESENT = `${HEADER}
uniform sampler2D picture;
out vec4 result;
void main() {
  vec4 d = texelFetch(picture, ivec2(gl_FragCoord), 0);
  result = vec4(d.rgb, max(max(d.r, d.g), max(d.b, d.a)));
}`;

/** Executes frames through regl. It lasts as long as the context does: after a loss, a new one needs everything again. */
export class WebGLRenderer implements Backend {
  readonly textureLimit: number;
  readonly keepsCanvas: boolean;
  needsEverything = true;
  private readonly context: GlContext;
  private readonly quads: QuadDrawer;
  private readonly programs: QuadPrograms;
  private readonly executors = new Map<ExecutorType, Executor>();
  private readonly result = { drawCalls: 0, unreadable: new Map<Bitmap, Error>() };
  private present: GlProgram | undefined;
  private clearing: ClearOptions = {};

  constructor(
    gl: WebGL2RenderingContext,
    antialias: boolean,
    /** Those of the features that are installed. */
    private readonly executorTypes: readonly ExecutorType[],
    report: (error: unknown) => void,
  ) {
    this.context = new GlContext(gl, antialias, report);
    const { maxTextureSize, maxRenderbufferSize, maxViewportDims } = this.context.device.regl.limits;
    this.textureLimit = Math.min(maxTextureSize, maxRenderbufferSize, ...maxViewportDims);
    this.keepsCanvas = this.context.keepsCanvas;
    this.quads = new QuadDrawer(this.context);
    this.programs = new QuadPrograms(this.context.device);
  }

  get gpuBytes(): number {
    return [this.context, ...this.executors.values()].reduce((sum, { bytes }) => sum + bytes, 0);
  }

  execute({ uploads, passes }: Frame, resources: Resources): FrameResult {
    const { context, result } = this;
    const { linkErrors } = context.device;
    this.needsEverything = false;
    context.resources = resources;
    result.drawCalls = 0;
    if (result.unreadable.size > 0) result.unreadable.clear();
    for (let i = 0; i < uploads.length; i++) this.upload(uploads[i] as CoreUpload);
    if (context.device.gl.isContextLost()) return result;
    context.targets.prepare(passes);
    for (let i = 0; i < passes.length; i++) {
      const { commands } = passes[i]!;
      context.beginPass(passes[i]!);
      for (let j = 0; j < commands.length; j++) this.draw(commands[j] as CoreCommand);
    }
    for (const executor of this.executors.values()) executor.endFrame?.();
    while (linkErrors.length > 0) context.report(linkErrors.shift());
    return result;
  }

  linkAhead(vertex: string, fragment: string): void {
    const { device } = this.context;
    device.linker.plan(() => device.program(vertex, fragment));
  }

  /** Drops the targets that the last frame did not draw into. */
  rest(): void {
    this.context.targets.sweep(0);
    for (const executor of this.executors.values()) executor.rest?.();
  }

  /** The picture of a view's target, or else of the canvas. */
  readPixels(targetId?: number): ImageData {
    const { device, targets } = this.context;
    const { drawingBufferWidth, drawingBufferHeight } = device.gl;
    if (targetId === undefined) return readImage(device, null, drawingBufferWidth, drawingBufferHeight);
    const { picture, width, height } = targets.get(targetId);
    return readImage(device, picture.framebuffer, width, height);
  }

  destroy(): void {
    for (const executor of this.executors.values()) executor.destroy?.();
    this.context.device.destroy();
  }

  private upload(upload: CoreUpload): void {
    const { device, tables, indexBuffers, textures, resources } = this.context;
    if (upload.kind === 'table') {
      if (!tables.has(upload.table)) tables.set(upload.table, new TableTexture(device));
      tables.get(upload.table)!.upload(upload);
    } else if (upload.kind === 'indices') {
      if (!indexBuffers.has(upload.buffer)) indexBuffers.set(upload.buffer, new GlIndexBuffer(device));
      indexBuffers.get(upload.buffer)!.upload(upload);
    } else if (upload.kind === 'image') {
      const bitmap = resources.get(upload.image);
      const error = textures.upload(upload, bitmap);
      if (error) this.result.unreadable.set(bitmap, error);
    } else if (upload.kind === 'texture') textures.create(upload);
    else if (upload.kind === 'mipmaps') textures.generateMipmaps(upload);
    else if (upload.kind === 'programs') this.programs.foresee(resources.get(upload.sets), upload.features);
    else if (upload.kind === 'release') this.context.release(upload.id);
    else this.delegate(upload);
  }

  private draw(command: CoreCommand): void {
    const { target, resources } = this.context;
    if (command.kind === 'quads') {
      this.quads.draw(
        this.programs.get(this.quads.prepare(command), resources.get(command.materials), this.quads.lighting),
      );
      this.result.drawCalls++;
    } else if (command.kind === 'clear') this.clear(command);
    else if (command.kind === 'copy') target.copy(command.backdrop, command.scissor);
    else if (command.kind === 'resolve') this.resolve();
    else this.delegate(command);
  }

  private resolve(): void {
    const { target, pass } = this.context;
    if (pass.target.role === 'canvas') this.show(target, pass.target.opaque);
    else target.resolve();
    target.invalidate();
  }

  private delegate(command: Command): void {
    const type = this.executorTypes.find(({ kinds }) => kinds.includes(command.kind))!;
    if (!this.executors.has(type)) this.executors.set(type, new type(this.context));
    this.result.drawCalls += this.executors.get(type)!.execute(command);
  }

  private clear({ color, depth, stencil, scissored, scissor }: ClearCommand): void {
    const { device, target } = this.context;
    const { state } = device;
    state.setTarget(target, scissored ? scissor : null);
    state.setBlend(OVER);
    state.setDepth(false, depth && target.depth);
    // regl goes by which keys are there.
    this.clearing = {};
    if (color) this.clearing.color = color as [number, number, number, number];
    if (state.depthMask) this.clearing.depth = 1;
    if (stencil) this.clearing.stencil = 0;
    if (color || state.depthMask || stencil) device.inState(this.clearInState);
  }

  private readonly clearInState = (): void => this.context.device.regl.clear(this.clearing);

  /** Puts the finished picture on the canvas. */
  private show(target: GlTarget, opaque: boolean): void {
    const { device, plainCanvas } = this.context;
    if (!target.offscreen) return;
    // Chromium clears a canvas that it has shown at the next draw or read, and would do so after a lone blit.
    if (this.result.drawCalls === 0 && !this.keepsCanvas) device.regl.clear({ color: [0, 0, 0, 0] });
    if (opaque && plainCanvas) return target.blit(null);
    target.resolve();
    this.result.drawCalls++;
    device.state.setTarget({ framebuffer: null, width: target.width, height: target.height }, target.damage);
    device.state.setBlend(MIX, 0);
    device.state.setDepth(false, false);
    device.draw((this.present ??= device.program(WHOLE_TARGET, PRESENT)), ONE_TRIANGLE, { picture: target.texture });
  }
}
