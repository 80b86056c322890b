import type { Framebuffer2D, Renderbuffer, Texture2D } from 'regl';
import type { PixelRect } from '../../frame/frame.js';
import { PooledTarget } from '../target-pool.js';
import type { GlDevice } from './device.js';

/** A texture that can be copied or resolved into. */
export interface Picture {
  readonly texture: Texture2D;
  readonly framebuffer: Framebuffer2D;
}

/** Somewhere to draw: the canvas itself, or a framebuffer. Its pictures are made when they are first needed. */
export class GlTarget extends PooledTarget {
  /** `null` for the canvas itself. */
  readonly framebuffer: Framebuffer2D | null = null;
  bytes = 0;
  /** As in `TargetInfo`. */
  damage: PixelRect | null = null;
  readonly backdrops: Picture[] = [];
  private resolved: Picture | null = null;
  private readonly resources: { destroy(): void }[] = [];

  constructor(
    private readonly device: GlDevice,
    width: number,
    height: number,
    offscreen: boolean,
    readonly samples: number,
    depth: boolean,
  ) {
    super(width, height, offscreen, depth);
    if (!offscreen) return;
    const color = samples > 0 ? this.createRenderbuffer('rgba4') : this.createTexture();
    // regl's depth-only renderbuffers have 16 bits.
    this.framebuffer = this.createFramebuffer(color, depth && this.createRenderbuffer('depth stencil'));
    if (samples === 0) this.resolved = { texture: color as Texture2D, framebuffer: this.framebuffer };
  }

  /** What has been drawn, as of the last `resolve`. */
  get texture(): Texture2D {
    return this.picture.texture;
  }

  /** Where its samples are resolved. With none, that is itself. */
  get picture(): Picture {
    return (this.resolved ??= this.createPicture());
  }

  resolve(): void {
    if (this.samples > 0) this.blit(this.picture.framebuffer);
  }

  /** Copies `area` to the same place in a backdrop. */
  copy(backdrop: number, area: PixelRect): void {
    const { device } = this;
    const { texture, framebuffer } = (this.backdrops[backdrop] ??= this.createPicture());
    this.backdropsUsed = Math.max(this.backdropsUsed, backdrop + 1);
    if (this.samples > 0) return this.blit(framebuffer, area);
    const { left, top, right, bottom } = area;
    device.copy(this.framebuffer, texture, left, this.height - bottom, right - left, bottom - top);
  }

  /** Says that its samples and its depth will not be read again, so that a tiled GPU need not write them to memory. */
  invalidate(): void {
    const { device, framebuffer, samples, depth } = this;
    const { gl } = device;
    if (!framebuffer || (samples === 0 && !depth)) return;
    device.bind(framebuffer, framebuffer);
    gl.invalidateFramebuffer(gl.FRAMEBUFFER, [
      ...(samples > 0 ? [gl.COLOR_ATTACHMENT0] : []),
      ...(depth ? [gl.DEPTH_STENCIL_ATTACHMENT] : []),
    ]);
    device.unbind();
  }

  blit(to: Framebuffer2D | null, area = this.damage): void {
    const { gl } = this.device;
    const { left = 0, top = 0, right = this.width, bottom = this.height } = area ?? {};
    const [y0, y1] = [this.height - bottom, this.height - top];
    this.device.bind(this.framebuffer, to);
    gl.blitFramebuffer(left, y0, right, y1, left, y0, right, y1, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    this.device.unbind();
  }

  destroy(): void {
    for (const resource of this.resources.reverse()) resource.destroy();
  }

  private createPicture(): Picture {
    const texture = this.createTexture();
    return { texture, framebuffer: this.createFramebuffer(texture, false) };
  }

  private createTexture(): Texture2D {
    return this.own(
      this.device.regl.texture({ width: this.width, height: this.height, min: 'linear', mag: 'linear' }),
      4,
    );
  }

  /** The adapter makes that colour format 8 bits to a channel. */
  private createRenderbuffer(format: 'rgba4' | 'depth stencil'): Renderbuffer {
    const { device, width, height, samples } = this;
    device.samples = samples;
    const renderbuffer = device.regl.renderbuffer({ width, height, format });
    device.samples = 0;
    return this.own(renderbuffer, 4 * Math.max(samples, 1));
  }

  private createFramebuffer(color: Texture2D | Renderbuffer, depthStencil: Renderbuffer | false): Framebuffer2D {
    const { width, height } = this;
    const attachments = depthStencil ? { depthStencil } : { depth: false, stencil: false };
    return this.own(this.device.createFramebuffer({ width, height, color, ...attachments }), 0);
  }

  private own<T extends { destroy(): void }>(resource: T, bytesPerPixel: number): T {
    this.bytes += this.width * this.height * bytesPerPixel;
    this.resources.push(resource);
    return resource;
  }
}
