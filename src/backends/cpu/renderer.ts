// The back end of tests and servers. It takes the same frames as the WebGL one, and each part mirrors a part of that.
// Executing a frame only notes its uploads and counts what a GPU would do. Pixels are drawn when they are asked for.
import type { Command, Frame, PixelRect, RenderPass, Resources } from '../../frame/frame.js';
import { unpremultiply } from '../../math/color.js';
import type { Backend, CoreCommand, CoreUpload, FrameResult } from '../backend.js';
import { TargetPool } from '../target-pool.js';
import { type CpuFeatures, type CpuFrame, CpuObjects } from './context.js';
import { Playback } from './playback.js';
import { type Raster, rectOf } from './raster.js';
import { CountedTarget } from './target.js';
import { CpuTexture } from './texture.js';

/** RGBA bytes with straight alpha, top row first. */
export interface Picture {
  /** Red, green, blue and straight alpha for each pixel, top row first. */
  readonly data: Uint8ClampedArray;
  /** In pixels. */
  readonly width: number;
  /** In pixels. */
  readonly height: number;
}

export class CpuRenderer implements Backend, CpuFrame {
  readonly textureLimit = Infinity;
  /** It draws a pixel only when it is asked for, from the last frame alone. */
  readonly keepsCanvas = false;
  needsEverything = true;
  readonly objects = new CpuObjects();
  private readonly targets: TargetPool<CountedTarget>;
  private last: { frame: Frame; resources: Resources; playback?: Playback } | undefined;

  constructor(
    private readonly features: CpuFeatures,
    private readonly antialias: boolean,
  ) {
    this.targets = new TargetPool(
      (width, height, offscreen, depth, multisampled) =>
        new CountedTarget(width, height, offscreen, depth, multisampled && antialias),
      !antialias,
    );
  }

  get gpuBytes(): number {
    const { tables, indexBuffers, textures } = this.objects;
    const arrays = [...tables.values(), ...indexBuffers.values()].reduce((sum, { byteLength }) => sum + byteLength, 0);
    return [this.targets, ...textures.values(), ...this.features.executors].reduce(
      (sum, { bytes }) => sum + bytes,
      arrays,
    );
  }

  get resources(): Resources {
    return this.last!.resources;
  }

  execute(frame: Frame, resources: Resources): FrameResult {
    this.needsEverything = false;
    this.last = { frame, resources };
    for (const upload of frame.uploads) this.upload(upload as CoreUpload, resources);
    this.targets.prepare(frame.passes);
    let drawCalls = 0;
    for (const pass of frame.passes)
      for (const command of pass.commands) drawCalls += this.count(command as CoreCommand, pass);
    for (const executor of this.features.executors) executor.endFrame?.();
    return { drawCalls, unreadable: new Map() };
  }

  /** A rectangle of a target, as the last frame draws it. Nothing may have changed since that was built. */
  readPixels(target: number, rect: PixelRect, multisampled: boolean): Picture {
    const { data, width, height } = this.play(multisampled).draw(target, rect);
    unpremultiply(data);
    return { data, width, height };
  }

  pictureOf(target: number): Raster {
    const { width, height } = this.targets.get(target);
    // A frame may keep thousands of textures, each of which asks for this.
    return (this.last!.playback ??= this.play(this.antialias)).draw(target, rectOf(width, height));
  }

  private play(multisampled: boolean): Playback {
    const { frame, resources } = this.last!;
    return new Playback(frame.passes, this.objects, resources, this.features, multisampled);
  }

  private upload(upload: CoreUpload, resources: Resources): void {
    const { tables, indexBuffers, textures } = this.objects;
    if (upload.kind === 'table') tables.set(upload.table, upload.data);
    else if (upload.kind === 'indices') indexBuffers.set(upload.buffer, upload.data);
    else if (upload.kind === 'image') textures.get(upload.texture)!.upload(upload, resources.get(upload.image));
    else if (upload.kind === 'mipmaps') textures.get(upload.texture)!.mipmapped = true;
    else if (upload.kind === 'texture' && upload.keepsPixels) textures.get(upload.texture)!.resize(upload);
    else if (upload.kind === 'texture') textures.set(upload.texture, new CpuTexture(upload));
    else if (upload.kind === 'release') {
      for (const objects of [tables, indexBuffers, textures]) objects.delete(upload.id);
      this.targets.release(upload.id);
    } else if (upload.kind !== 'programs') this.delegate(upload);
  }

  /** Returns how many draw calls a GPU would make. */
  private count(command: CoreCommand, { target: info }: RenderPass): number {
    const target = this.targets.get(info.id);
    if (command.kind === 'clear') return 0;
    if (command.kind === 'copy') return (target.copy(command.backdrop), 0);
    if (command.kind !== 'resolve') return this.delegate(command);
    // An opaque picture is blitted to the canvas, and any other is drawn there.
    target.resolved ||= info.role !== 'canvas' || !info.opaque;
    return Number(info.role === 'canvas' && !info.opaque);
  }

  /** A command with no executor is one draw: of quads, or of a user's own. */
  private delegate(command: Command): number {
    return this.features.executors.find(({ kinds }) => kinds.includes(command.kind))?.accept(command, this) ?? 1;
  }
}
