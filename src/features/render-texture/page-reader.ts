import type { Framebuffer2D } from 'regl';
import type { GlDevice } from '../../backends/webgl/device.js';
import type { PixelSink } from './command.js';

/** In milliseconds: how long a painting waits to be copied, and how often a copy that is on its way is asked after. */
const BACKUP_DELAY = 600;
const POLL_INTERVAL = 15;

export interface PageRequest {
  readonly width: number;
  readonly height: number;
  readonly sink: PixelSink;
  /** That of the page, unless it has been freed. */
  framebuffer(): Framebuffer2D | undefined;
}

/** Reads pages back from the GPU. */
export class PageReader {
  /** By page, the latest request for a backup. */
  private readonly due = new Map<number, PageRequest>();
  private readonly timers = new Set<ReturnType<typeof setTimeout>>();

  constructor(private readonly device: GlDevice) {}

  read(request: PageRequest): void {
    const data = new Uint8ClampedArray(request.width * request.height * 4);
    if (this.readInto(new Uint8Array(data.buffer), request)) request.sink(data);
  }

  /** Reads a page as it is in a moment. That never waits for the GPU, and many requests make one read. */
  backUp(page: number, request: PageRequest): void {
    const { due } = this;
    if (!due.has(page)) {
      this.after(BACKUP_DELAY, () => {
        this.readInBackground(due.get(page)!);
        due.delete(page);
      });
    }
    due.set(page, request);
  }

  destroy(): void {
    for (const timer of this.timers) clearTimeout(timer);
  }

  private readInBackground(request: PageRequest): void {
    const { gl } = this.device;
    const data = new Uint8ClampedArray(request.width * request.height * 4);
    const buffer = gl.createBuffer();
    const withBuffer = (work: () => void) => {
      gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
      work();
      gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    };
    let started = false;
    withBuffer(() => {
      gl.bufferData(gl.PIXEL_PACK_BUFFER, data.length, gl.STREAM_READ);
      started = this.readInto(0, request);
    });
    const fence = started ? gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0) : null;
    if (!fence) return gl.deleteBuffer(buffer);
    gl.flush();
    const poll = () => {
      if (gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED) return this.after(POLL_INTERVAL, poll);
      withBuffer(() => gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, new Uint8Array(data.buffer)));
      gl.deleteSync(fence);
      gl.deleteBuffer(buffer);
      if (!gl.isContextLost()) request.sink(data);
    };
    this.after(POLL_INTERVAL, poll);
  }

  /** `into` is an array, or an offset in the buffer that is bound. Returns whether there was anything to read. */
  private readInto(into: Uint8Array | number, request: PageRequest): boolean {
    const { device } = this;
    const { gl } = device;
    const framebuffer = gl.isContextLost() ? undefined : request.framebuffer();
    if (!framebuffer) return false;
    device.bind(framebuffer, null);
    gl.readPixels(0, 0, request.width, request.height, gl.RGBA, gl.UNSIGNED_BYTE, into as Uint8Array);
    device.unbind();
    return !gl.isContextLost();
  }

  private after(milliseconds: number, work: () => void): void {
    const timer = setTimeout(() => {
      this.timers.delete(timer);
      work();
    }, milliseconds);
    this.timers.add(timer);
  }
}
