/** The product of the CSS `zoom` of an element and of its ancestors. */
export function zoomOf(element: Element): number {
  const { currentCSSZoom } = element as Partial<Element>;
  if (currentCSSZoom !== undefined) return currentCSSZoom;
  let zoom = 1;
  for (let at: Element | null = element; at; at = at.parentElement) zoom *= Number(getComputedStyle(at).zoom) || 1;
  return zoom;
}
