import { vectors } from './bitmap.js';

const TYPE = 'image/svg+xml';
/** A number and a unit. A percentage is no length here, since a texture has no box to take it from. */
const LENGTH = /^\s*(\+?[\d.]+(?:e[+-]?\d+)?)([a-z]*)\s*$/i;
/** In pixels. */
const UNITS: Record<string, number> = { in: 96, cm: 96 / 2.54, mm: 96 / 25.4, pt: 96 / 72, pc: 16, em: 16, ex: 8 };
/** The size that CSS gives an image that has none. */
export const DEFAULT_SIZE = { width: 300, height: 150 };

export const isSvg = async (file: Blob): Promise<boolean> =>
  file.type.startsWith(TYPE) || /^\s*</.test(await file.slice(0, 256).text());

/**
 * Opens an SVG in an `<img>`, or gives `undefined` if it cannot be read. A missing side comes from the viewBox. Where it
 * can, it opens the file's own `url`, since a strict policy allows no `blob:` image.
 */
export async function decodeSvg(file: Blob, url: string | undefined): Promise<HTMLImageElement | undefined> {
  if (typeof Image === 'undefined') throw new Error('it is an SVG, which browsers cannot draw in a worker');
  const parsed = new DOMParser().parseFromString(await file.text(), TYPE);
  if (parsed.querySelector('parsererror')) return undefined;
  const svg = parsed.documentElement;
  const { width, height, hasBox } = geometryOf((name) => svg.getAttribute(name));

  const servesAsItIs = url && file.type.startsWith(TYPE) && (hasBox || (width && height));
  let image = servesAsItIs ? await openImage(url) : undefined;
  if (!image) {
    // With no size and no viewBox, browsers disagree on what to draw.
    if (!hasBox && !width) svg.setAttribute('width', String(DEFAULT_SIZE.width));
    if (!hasBox && !height) svg.setAttribute('height', String(DEFAULT_SIZE.height));
    const copy = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(svg)], { type: TYPE }));
    image = await openImage(copy);
    URL.revokeObjectURL(copy);
  }
  if (!image) return undefined;
  const size = hasBox && !(width && height) ? sizeOfSvg((name) => svg.getAttribute(name)) : undefined;
  vectors.set(image, size ?? { width: image.naturalWidth, height: image.naturalHeight });
  return image;
}

type Attributes = (name: string) => string | null | undefined;

/** What the root element of an SVG says of its size, in pixels. */
function geometryOf(attribute: Attributes) {
  const [width, height] = ['width', 'height'].map((name) => {
    const [, number, unit = ''] = LENGTH.exec(attribute(name) ?? '') ?? [];
    return number === undefined ? undefined : Number(number) * (UNITS[unit.toLowerCase()] ?? 1);
  });
  const [, , across = 0, down = 0] = (attribute('viewBox') ?? '')
    .trim()
    .split(/[\s,]+/)
    .map(Number);
  return { width, height, across, down, hasBox: across > 0 && down > 0 };
}

/** A missing side comes from the viewBox. WebKit would then ignore the other side too. */
export function sizeOfSvg(attribute: Attributes): typeof DEFAULT_SIZE {
  const { width, height, across, down, hasBox } = geometryOf(attribute);
  const scale = width ? width / across : height ? height / down : 1;
  const implied = hasBox ? { width: across * scale, height: down * scale } : DEFAULT_SIZE;
  const pixels = (length: number) => Math.max(Math.round(length), 1);
  return { width: pixels(width ?? implied.width), height: pixels(height ?? implied.height) };
}

async function openImage(src: string): Promise<HTMLImageElement | undefined> {
  const image = Object.assign(new Image(), { crossOrigin: 'anonymous', src });
  return (await loadEnd(image)) ? image : undefined;
}

/** Waits for the load that an image has started, and gives whether it worked. */
export function loadEnd(image: HTMLImageElement): Promise<boolean> {
  return new Promise((resolve) => {
    image.addEventListener('load', () => resolve(true), { once: true });
    image.addEventListener('error', () => resolve(false), { once: true });
  });
}
