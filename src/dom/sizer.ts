import type { Stage } from '../stage/stage.js';
import type { CanvasBackend } from './backend.js';
import { layOut, type Dimensions } from './layout.js';

/** Chromium silently shrinks a drawing buffer of more pixels than this. */
const LARGEST_AREA = 5760 * 5760;
const STYLES = ['width', 'height', 'position', 'left', 'top', 'imageRendering'] as const;

/** Keeps a canvas and its stage at the size that the options, the parent element and the screen call for. */
export class Sizer {
  private readonly original: Dimensions;
  private readonly originalStyle: Record<string, string>;
  private readonly observer = new ResizeObserver(() => this.follow());
  private observed: Element | null = null;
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
    this.watchRatio();
  }

  /** Returns whether the picture's size has changed. */
  update(): boolean {
    const { canvas, stage } = this;
    const { options } = stage;
    const follows = options.fit || (this.fillsParent && (options.width === undefined || options.height === undefined));
    const parent = this.measure(follows ? canvas.parentElement : null);
    const natural = (this.fillsParent && parent) || this.original;
    const scene = { width: options.width ?? natural.width, height: options.height ?? natural.height };
    const pixelRatio = options.pixelRatio ?? devicePixelRatio;
    const { width, height, left, top } = layOut(scene, parent, options, pixelRatio);

    Object.assign(canvas.style, this.originalStyle, { width: `${width}px`, height: `${height}px` });
    if (options.pixelArt) canvas.style.imageRendering = 'pixelated';
    if (parent) {
      // Out of the flow, the canvas cannot hold open the element whose size it follows.
      Object.assign(canvas.style, {
        position: this.fillsParent ? 'absolute' : 'relative',
        left: `${left}px`,
        top: `${top}px`,
      });
    }

    // Past what the GPU can hold, the picture is drawn coarser and stretched.
    const side = this.backend.textureLimit;
    const ratio = Math.min(pixelRatio, side / width, side / height, Math.sqrt(LARGEST_AREA / (width * height)));
    const round = ratio === pixelRatio ? Math.round : Math.floor;
    const device = (length: number) => (length > 0 ? Math.max(round(length * ratio), 1) : 0);
    this.backend.sizeCanvas(device(width) || 1, device(height) || 1);
    return stage.resize({ ...scene, pixelRatio }, device(width), device(height));
  }

  dispose(): void {
    this.observer.disconnect();
    this.ratioQuery?.removeEventListener('change', this.onRatio);
    this.backend.sizeCanvas(this.original.width, this.original.height);
    Object.assign(this.canvas.style, this.originalStyle);
  }

  /** A resize clears the canvas after this frame's drawing is over, so it is drawn again before the paint. */
  private follow(): void {
    if (this.update() && this.stage.options.frameloop !== 'manual') this.stage.refresh();
  }

  /** The content box of the parent, which is watched from now on. CSS transforms do not count. */
  private measure(parent: HTMLElement | null): Dimensions | null {
    // A canvas with no parent yet is watched itself, since it gets a size when it is put in the page.
    const watched = parent ?? (this.stage.options.fit ? this.canvas : null);
    if (watched !== this.observed) {
      this.observer.disconnect();
      if (watched) this.observer.observe(watched);
      this.observed = watched;
    }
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
