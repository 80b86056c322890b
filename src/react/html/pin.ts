import type { ReactNode } from 'react';
import type { HtmlValues } from '../../elements/html.js';
import type { Point } from '../../math/matrix.js';
import { inherited } from '../../picking/hits.js';
import { chainOf } from '../../runtime/events.js';
import type { SceneNode } from '../../scene/node.js';

/** What a pin asks of its overlay. */
interface Board {
  readonly pins: Set<Pin>;
  /** Has React render the pins again. */
  publish(): void;
}

/** The contents of one `<Html>`, and the element that holds them at its node. */
export class Pin {
  content: ReactNode = null;
  element: HTMLElement | null = null;
  private css = '';

  constructor(
    readonly key: number,
    readonly node: SceneNode<HtmlValues>,
    private readonly board: Board,
  ) {}

  show(content: ReactNode): void {
    this.content = content;
    this.board.publish();
  }

  remove(): void {
    this.board.pins.delete(this);
  }

  /** `scale` is the CSS pixels to a logical one. */
  place(scale: Point): void {
    const { node, element } = this;
    if (!element) return;
    const m = node.matrixToCanvas();
    const css = node.mounted && node.shown && m[15] > 0 ? this.styleFor(scale) : 'display:none';
    if (css !== this.css) element.style.cssText = this.css = css;
  }

  private styleFor({ x, y }: Point): string {
    const { node } = this;
    const { anchor, transform } = node.values;
    const m = node.matrixToCanvas();
    const chain = chainOf(node);
    const [across, down] = typeof anchor === 'number' ? [anchor, anchor] : anchor;
    const column = (at: number) => [m[at]! * x, m[at + 1]! * y, 0, m[at + 3]].join();
    const placement = transform
      ? `matrix3d(${column(0)},${column(4)},0,0,1,0,${column(12)})`
      : `translate(${(m[12] * x) / m[15]}px,${(m[13] * y) / m[15]}px)`;
    const priority = chain.find(({ values }) => values.priority !== undefined)?.values.priority;
    return [
      'position:absolute;left:0;top:0;width:max-content;transform-origin:0 0',
      `transform:${placement} translate(${-across * 100}%,${-down * 100}%)`,
      `opacity:${chain.reduce((product, { ownOpacity }) => product * ownOpacity, 1)}`,
      `z-index:${node.scene.priorities.findIndex(({ name }) => name === priority) + 1}`,
      `pointer-events:${inherited(node, 'pointerEvents') ?? 'auto'}`,
    ].join(';');
  }
}
