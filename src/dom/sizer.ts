import type { Stage } from '../runtime/stage.js';
import { settleAspectRatio } from './aspect-ratio.js';
import type { CanvasBackend } from './backend.js';
import { DeviceBox } from './device-box.js';
import { LARGEST_AREA } from './drawing-buffer.js';
import { type Dimensions, layOut } from './layout.js';
import { zoomOf } from './zoom.js';

const STYLES = ['width', 'height', 'position', 'left', 'top', 'imageRendering'] as const;

/** Keeps a canvas and its stage at the size that the options, the parent element and the screen call for. */
export class Sizer {
  private readonly original: Dimensions;
  private readonly originalStyle: Record<string, string>;
  private readonly observer = new ResizeObserver(() => this.follow());
  private readonly deviceBox: DeviceBox;
  /** The elements whose sizes the canvas follows. */
  private watched: Element[] = [];
  /** The frame request that starts the observers again. */
  private restart = 0;
  private ratioQuery: MediaQueryList | null = null;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly stage: Stage,
    private readonly backend: CanvasBackend,
    /** Whether a side that is not given is the parent's, and not the canvas's own. */
    private readonly fillsParent: boolean,
  ) {
    this.original = { width: canvas.width, height: canvas.height };
    this.originalStyle = Object.fromEntries(STYLES.map((name) => [name, canvas.style[name]]));
    this.deviceBox = new DeviceBox(canvas, () => {
      // Resizing would clear a picture that nothing draws again. But a canvas with `fit` must find its first parent.
      const { frameloop, fit } = stage.options;
      if (frameloop !== 'manual' || (fit && this.watched.length === 0)) this.follow();
    });
    this.observe();
    this.watchRatio();
  }

  update(): void {
    const { watched } = this;
    this.resize();
    if (watched !== this.watched) this.observe();
  }

  dispose(): void {
    this.disconnect();
    this.ratioQuery?.removeEventListener('change', this.onRatio);
    this.backend.sizeCanvas(this.original.width, this.original.height);
    Object.assign(this.canvas.style, this.originalStyle);
  }

  /** Returns whether the picture's size has changed. */
  private resize(): boolean {
    const { canvas, stage } = this;
    const { options } = stage;
    const follows = options.fit || (this.fillsParent && (options.width === undefined || options.height === undefined));
    // Out of the flow, the canvas cannot hold open the element whose size it follows.
    if (follows && this.fillsParent) canvas.style.position = 'absolute';
    const parent = this.measure(follows ? canvas.parentElement : null);
    const natural = (this.fillsParent && parent) || this.original;
    const scene = { width: options.width ?? natural.width, height: options.height ?? natural.height };
    const pixelRatio = options.pixelRatio ?? devicePixelRatio;
    const density = options.pixelRatio ?? devicePixelRatio * zoomOf(canvas);
    const { width, height, left, top } = layOut(scene, parent, options, density);

    Object.assign(canvas.style, this.originalStyle, { width: `${width}px`, height: `${height}px` });
    if (options.pixelArt) canvas.style.imageRendering = 'pixelated';
    if (parent) {
      Object.assign(canvas.style, {
        position: this.fillsParent ? 'absolute' : 'relative',
        left: `${left}px`,
        top: `${top}px`,
      });
    }

    // Past what the GPU can hold, the picture is drawn coarser and stretched.
    const side = this.backend.textureLimit;
    const ratio = Math.min(density, side / width, side / height, Math.sqrt(LARGEST_AREA / (width * height)));
    const round = ratio === density ? Math.round : Math.floor;
    // Fitted pixel art is a whole number of device pixels already.
    const matchesScreen = ratio === devicePixelRatio * zoomOf(canvas) && !(options.pixelArt && options.fit);
    const device = matchesScreen
      ? this.deviceBox.measure({ width, height }, ratio)
      : { width: round(width * ratio), height: round(height * ratio) };
    const within = (pixels: number, length: number) => (length > 0 ? Math.min(Math.max(pixels, 1), side) : 0);
    const [across, down] = [within(device.width, width), within(device.height, height)];
    this.backend.sizeCanvas(stage.pixelsFor(scene.width, across) || 1, stage.pixelsFor(scene.height, down) || 1);
    return stage.resize({ ...scene, pixelRatio }, across, down);
  }

  /** A resize clears the canvas after this frame's drawing is over, so it is drawn again before the paint. */
  private follow(): void {
    const { watched } = this;
    const resized = this.resize();
    if (watched !== this.watched) {
      // To observe an outer element from an observer's callback is an error.
      this.disconnect();
      this.restart = requestAnimationFrame(() => this.observe());
    }
    if (resized && this.stage.options.frameloop !== 'manual') this.stage.refresh();
    else this.stage.notify();
  }

  private observe(): void {
    this.disconnect();
    for (const element of this.watched) this.observer.observe(element);
    this.deviceBox.observe();
  }

  private disconnect(): void {
    cancelAnimationFrame(this.restart);
    this.observer.disconnect();
    this.deviceBox.disconnect();
  }

  /** The content box of the parent. CSS transforms do not count. It notes the elements to watch. */
  private measure(parent: HTMLElement | null): Dimensions | null {
    const watched = !parent ? [] : this.fillsParent ? settleAspectRatio(parent) : [parent];
    if (watched.length !== this.watched.length || watched.some((element, i) => element !== this.watched[i]))
      this.watched = watched;
    if (!parent?.isConnected) return null;
    const style = getComputedStyle(parent);
    const inside = (side: number, from: string, to: string) => Math.max(side - parseFloat(from) - parseFloat(to), 0);
    return {
      width: inside(parent.clientWidth, style.paddingLeft, style.paddingRight),
      height: inside(parent.clientHeight, style.paddingTop, style.paddingBottom),
    };
  }

  private watchRatio(): void {
    this.ratioQuery = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    this.ratioQuery.addEventListener('change', this.onRatio, { once: true });
  }

  private readonly onRatio = (): void => {
    this.watchRatio();
    this.follow();
  };
}
