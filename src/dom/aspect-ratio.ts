// The `div` of a `<Canvas>` is 100% high, and has an aspect ratio for a parent with no height of its own. But a flex or
// grid item is never smaller than its contents, so there the ratio would hold open a parent that does have a height.
// CSS cannot tell the two apart, so they are told apart by measuring.

/** The custom property that overrides the ratio. */
export const RATIO_PROPERTY = '--multiplane-aspect-ratio';

/** An element and those around it, innermost first, through shadow roots. */
function ancestry(element: Element): Element[] {
  const outer = element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
  return [element, ...(outer ? ancestry(outer) : [])];
}

/** Whether a flex or grid container sets the height of this item. */
function stretches(container: Element, item: Element): boolean {
  const [{ display, flexDirection, alignItems }, { flexGrow, alignSelf }] = [
    getComputedStyle(container),
    getComputedStyle(item),
  ];
  if (display.endsWith('flex') && flexDirection.startsWith('column')) return Number(flexGrow) > 0;
  return /(flex|grid)$/.test(display) && /normal|stretch/.test(alignSelf === 'auto' ? alignItems : alignSelf);
}

/** Turns the frame's ratio off if the page gives it a size without. Returns the elements whose sizes decide that. */
export function settleAspectRatio(frame: HTMLElement): Element[] {
  const { style } = frame;
  const boxes = ancestry(frame).filter((element) => getComputedStyle(element).display !== 'contents');
  const scrolled = boxes.map((box) => ({ box, top: box.scrollTop })).filter(({ top }) => top !== 0);
  const heights = boxes.map((box) => box.clientHeight);

  // A transition of `all` would hide each change from the measurement after it.
  const { transitionDuration, transitionDelay } = style;
  style.transitionDuration = style.transitionDelay = '0s';

  // The innermost box that does not grow with a very tall frame has a height of its own.
  style.setProperty(RATIO_PROPERTY, '1 / 1000');
  const fixed = boxes.findIndex((box, i) => box.clientHeight === heights[i]);
  let sized = fixed === 0 || (fixed > 0 && stretches(boxes[fixed]!, boxes[fixed - 1]!));
  if (sized) {
    style.setProperty(RATIO_PROPERTY, 'auto');
    sized = frame.clientWidth > 0 && frame.clientHeight > 0;
  }
  if (!sized) style.removeProperty(RATIO_PROPERTY);
  // Measuring applies the last change, before transitions are back.
  frame.getBoundingClientRect();
  Object.assign(style, { transitionDuration, transitionDelay });

  // A page that was shorter for a moment has lost its scroll position.
  for (const { box, top } of scrolled) if (box.scrollTop !== top) box.scrollTo({ top, behavior: 'instant' });
  return sized ? [frame] : boxes;
}
