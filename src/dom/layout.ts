import type { RootOptions } from '../runtime/options.js';

export interface Dimensions {
  readonly width: number;
  readonly height: number;
}

/** Where a scene is shown in its parent element, in CSS pixels. */
export interface Layout extends Dimensions {
  readonly left: number;
  readonly top: number;
}

export function layOut(scene: Dimensions, parent: Dimensions | null, options: RootOptions, pixelRatio: number): Layout {
  const { fit, pixelArt } = options;
  if (!fit || !parent || scene.width === 0 || scene.height === 0) return { ...scene, left: 0, top: 0 };
  let scaleX = parent.width / scene.width;
  let scaleY = parent.height / scene.height;
  if (fit !== 'fill') scaleX = scaleY = (fit === 'cover' ? Math.max : Math.min)(scaleX, scaleY);
  if (pixelArt) {
    const round = (value: number) => (fit === 'cover' ? Math.ceil(value - 1e-6) : Math.floor(value + 1e-6));
    // A logical pixel is a whole number of device pixels, and of CSS pixels too where it can be both. Below one
    // device pixel, no whole number fits.
    const whole = (scale: number) =>
      (Number.isInteger(pixelRatio) && round(scale)) || round(scale * pixelRatio) / pixelRatio || scale;
    scaleX = whole(scaleX);
    scaleY = whole(scaleY);
  }
  const width = scene.width * scaleX;
  const height = scene.height * scaleY;
  // A canvas that starts between device pixels is blurred.
  const centre = (spare: number) => Math.round((spare / 2) * pixelRatio) / pixelRatio;
  return { width, height, left: centre(parent.width - width), top: centre(parent.height - height) };
}
