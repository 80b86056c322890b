import type { ReactNode } from 'react';
import type { HtmlElement } from '../../elements/html.js';
import { Box } from '../../math/box.js';
import { narrow } from '../../math/clip.js';
import type { Point } from '../../math/matrix.js';
import { inherited } from '../../picking/hits.js';
import { chainOf } from '../../scene/chain.js';
import type { SceneNode } from '../../scene/node.js';

/** What a pin asks of its overlay. */
interface Board {
  readonly pins: Set<Pin>;
  /** Tells it of contents that change size by themselves. */
  readonly resizes: ResizeObserver | undefined;
  /** Has React render the pins again. */
  publish(): void;
}

/** Over every accessible twin. */
const LOWEST = 2 ** 30;

/** The contents of one `<Html>`, and the elements that hold them at its node. */
export class Pin {
  content: ReactNode = null;
  /** It lies at the canvas's top left, among the accessible twins, and undoes the styles that hide those. */
  readonly holder: HTMLElement;
  /** What React renders into. It listens there, and so hears each event before the holder does. */
  readonly port = document.createElement('div');
  private observed: HTMLElement | null = null;
  private readonly isInBox: boolean;
  private shown = true;

  constructor(
    readonly key: number,
    readonly node: HtmlElement,
    private readonly board: Board,
  ) {
    this.holder = node.scene.inputs.embedded.get(node)!;
    this.holder.style.cssText +=
      'position:absolute;transform-origin:0 0;cursor:auto;outline:none;-webkit-text-fill-color:initial;-webkit-tap-highlight-color:initial';
    // A click on plain contents must not focus a twin around them.
    this.holder.tabIndex = -1;
    this.holder.append(this.port);
    this.isInBox = 'placeChild' in node.parentNode!;
    this.prepare({});
  }

  /** What React has made around the contents. It is there before their effects run, which its ref is not. */
  private get element(): HTMLElement | null {
    return this.port.firstElementChild as HTMLElement | null;
  }

  /** Takes that element, and `null` once it is gone. */
  readonly observe = (element: HTMLElement | null): void => {
    if (this.observed) this.board.resizes?.unobserve(this.observed);
    this.observed = this.isInBox ? element : null;
    if (this.observed) this.board.resizes?.observe(this.observed);
  };

  show(content: ReactNode): void {
    this.content = content;
    this.board.publish();
  }

  remove(): void {
    this.board.pins.delete(this);
  }

  /** Shows or hides it. `inherits` is what it would inherit from the page, if it were not among twins. */
  prepare(inherits: Record<string, string>): void {
    const { node } = this;
    this.shown = node.mounted && node.shown && node.transformOnCanvas().matrix[15] > 0;
    // While boxes wait for their engine, it is only clear, so that `autoFocus` works.
    const waits =
      node.scene.layout?.started === false && chainOf(node).every((each) => 'placeChild' in each || !each.hidden);
    const [opacity, visibility] = waits && !this.shown ? ['0', 'visible'] : ['', ''];
    restyle(this.holder, { ...inherits, display: this.shown || waits ? '' : 'none', opacity, visibility });
  }

  /** As an item of a `Flex`, it has its size. `scale` is the CSS pixels to a logical one. */
  measure(scale: Point): void {
    const { node, element } = this;
    // It keeps its size while the page hides the canvas.
    if (!this.isInBox || !this.shown || !element || (node.size && !element.offsetParent)) return;
    const { x, y } = node.values.transform ? { x: 1, y: 1 } : scale;
    node.resize(element.offsetWidth / x, element.offsetHeight / y);
  }

  place(scale: Point): void {
    const { node, element } = this;
    if (!element || !this.shown) return;
    const chain = chainOf(node);
    const priority = chain.find(({ values }) => values.priority !== undefined)?.values.priority;
    const zIndex = LOWEST + node.scene.priorities.findIndex(({ name }) => name === priority) + 1;
    restyle(this.holder, { zIndex, clipPath: clipOf(chain, scale) });
    restyle(element, this.styleFor(chain, scale));
  }

  private styleFor(chain: readonly SceneNode[], { x, y }: Point): object {
    const { node } = this;
    const { anchor, transform } = node.values;
    const m = node.transformOnCanvas().matrix;
    const [across, down] = typeof anchor === 'number' ? [anchor, anchor] : anchor;
    const column = (at: number) => [m[at]! * x, m[at + 1]! * y, 0, m[at + 3]].join();
    const placement = transform
      ? `matrix3d(${column(0)},${column(4)},0,0,1,0,${column(12)})`
      : `translate(${(m[12] * x) / m[15]}px,${(m[13] * y) / m[15]}px)`;
    return {
      transform: `${placement} translate(${-across * 100}%,${-down * 100}%)`,
      opacity: chain.reduce((product, { ownOpacity }) => product * ownOpacity, 1),
      pointerEvents: inherited(node, 'pointerEvents') ?? 'auto',
    };
  }
}

const written = /* @__PURE__ */ new WeakMap<HTMLElement, Record<string, unknown>>();

/** Every pin is placed in every frame, and most are as they were, so only the styles that differ are written. */
function restyle(element: HTMLElement, styles: object): void {
  const old = written.get(element) ?? {};
  written.set(element, old);
  for (const [name, value] of Object.entries(styles))
    if (old[name] !== value) element.style[name as 'opacity'] = (old[name] = value) as string;
}

/** The CSS `clip-path` of what the shapes of every `Scroll` and `Mask` around a node have in common, by their bounds. */
function clipOf(chain: readonly SceneNode[], scale: Point): string {
  const shapes = chain.flatMap(({ grouping, firstChild }) => (grouping?.mask?.invert === false ? firstChild! : []));
  if (shapes.length === 0) return '';
  const { left, top, right, bottom, empty } = shapes
    .map((shape) => shape.getBounds())
    .map(({ x, y, width, height }) => new Box().set(x, y, x + width, y + height))
    .reduce(narrow);
  // The holder has no size, so each inset is from the canvas's top left.
  return empty
    ? 'inset(0)'
    : `inset(${top * scale.y}px ${-right * scale.x}px ${-bottom * scale.y}px ${left * scale.x}px)`;
}
