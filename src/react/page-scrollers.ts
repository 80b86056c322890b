import type { Point } from '../math/matrix.js';

/** An element of the page that a user can scroll, along one axis or both. */
export class DomScroller {
  constructor(
    private readonly element: Element,
    private readonly axes: Record<'x' | 'y', boolean>,
  ) {}

  /** Returns how far it went. */
  scrollBy(x: number, y: number): Point {
    const { element, axes } = this;
    const { scrollLeft, scrollTop } = element;
    element.scrollBy({ left: axes.x ? x : 0, top: axes.y ? y : 0, behavior: 'instant' });
    return { x: element.scrollLeft - scrollLeft, y: element.scrollTop - scrollTop };
  }

  /** Whether it has yet to reach its end, the way that these point most. */
  canGo(x: number, y: number): boolean {
    const { element, axes } = this;
    const across = Math.abs(x) > Math.abs(y);
    const [way, at, room] = across
      ? [x, element.scrollLeft, element.scrollWidth - element.clientWidth]
      : [y, element.scrollTop, element.scrollHeight - element.clientHeight];
    // One that runs in reverse counts down from 0.
    const { direction, flexDirection } = getComputedStyle(element);
    const isReversed = across
      ? (direction === 'rtl') !== (flexDirection === 'row-reverse')
      : flexDirection === 'column-reverse';
    const fromStart = isReversed ? room + at : at;
    return axes[across ? 'x' : 'y'] && (way < 0 ? fromStart : room - fromStart) >= 1;
  }
}

/** Those from an element outward, up to `limit` or else to the page itself. */
export function scrollersAround(start: Element, limit?: Element): DomScroller[] {
  const scrollers: DomScroller[] = [];
  const { scrollingElement: page, body } = start.ownerDocument;
  for (let at: Element | undefined = start; at && at !== limit; at = parentOf(at)) {
    // A page with no overflow of its own has its body's.
    const { overflowX, overflowY } = getComputedStyle(
      at === page && getComputedStyle(at).overflow === 'visible' ? body : at,
    );
    const allows = (overflow: string) => /auto|scroll/.test(overflow) || (at === page && overflow === 'visible');
    const x = allows(overflowX) && at.scrollWidth > at.clientWidth;
    const y = allows(overflowY) && at.scrollHeight > at.clientHeight;
    if (x || y) scrollers.push(new DomScroller(at, { x, y }));
  }
  return scrollers;
}

const parentOf = (element: Element): Element | undefined =>
  element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
