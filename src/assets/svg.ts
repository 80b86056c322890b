const TYPE = 'image/svg+xml';
/** A number and a unit. A percentage is no length here, since a texture has no box to take it from. */
const LENGTH = /^\s*(\+?[\d.]+(?:e[+-]?\d+)?)([a-z]*)\s*$/i;
/** The size that CSS gives an image that has none. */
export const DEFAULT_SIZE = { width: 300, height: 150 };

/**
 * An SVG file with both a width and a height, or `undefined` for a file of another kind. A missing side comes from
 * the viewBox. Without one, browsers disagree on the size, and some cannot draw it.
 */
export async function sizedSvg(file: Blob): Promise<Blob | undefined> {
  if (file.type !== TYPE && !/^\s*</.test(await file.slice(0, 256).text())) return undefined;
  const typed = file.slice(0, file.size, TYPE);
  const parsed = new DOMParser().parseFromString(await file.text(), TYPE);
  const svg = parsed.documentElement;
  const [width, height] = ['width', 'height'].map((name) => LENGTH.exec(svg.getAttribute(name) ?? ''));
  if ((width && height) || parsed.querySelector('parsererror')) return typed;

  const viewBox = (svg.getAttribute('viewBox') ?? '').trim().split(/[\s,]+/);
  const box = { width: Number(viewBox[2]), height: Number(viewBox[3]) };
  const hasBox = box.width > 0 && box.height > 0;
  const given = width ?? height;
  for (const side of ['width', 'height'] as const) {
    if (side === 'width' ? width : height) continue;
    const other = side === 'width' ? box.height : box.width;
    const length = given ? `${(Number(given[1]) * box[side]) / other}${given[2]}` : Math.max(box[side], 1);
    svg.setAttribute(side, String(hasBox ? length : DEFAULT_SIZE[side]));
  }
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: TYPE });
}
