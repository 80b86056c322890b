import { conicGradient, linearGradient, radialGradient } from 'multiplane';

// Canvas 2D, as the reference for shapes.

/** The picture that `draw` makes on a canvas of this size and colour. */
export function byCanvas({ width, height, background = 'black' }, draw) {
  const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', {
    willReadFrequently: true,
  });
  context.fillStyle = background;
  context.fillRect(0, 0, width, height);
  draw(context);
  return context.getImageData(0, 0, width, height);
}

export const GRADIENTS = { linear: linearGradient, radial: radialGradient, conic: conicGradient };

function styleOf(context, paint) {
  if (typeof paint === 'string') return paint;
  const { gradient: kind, from, to, center, radius, angle, stops } = paint;
  const gradient =
    kind === 'linear'
      ? context.createLinearGradient(...from, ...to)
      : kind === 'radial'
        ? context.createRadialGradient(...center, 0, ...center, radius)
        : context.createConicGradient(angle, ...center);
  for (const stop of stops) gradient.addColorStop(...stop);
  return gradient;
}

/** Draws what a shape with these props should. */
export function paintPath(context, path, props) {
  const { x = 0, y = 0, rotation = 0, scale = 1, scaleX = 1, skewX = 0, fill, stroke, fillRule } = props;
  const {
    strokeWidth = 1,
    strokeJoin = 'round',
    strokeCap = 'round',
    miterLimit = 10,
    dash = [],
    dashOffset = 0,
  } = props;
  context.save();
  context.translate(x, y);
  context.rotate(rotation);
  context.transform(1, 0, Math.tan(skewX), 1, 0, 0);
  context.scale(scale * scaleX, scale);
  if (fill) Object.assign(context, { fillStyle: styleOf(context, fill) }).fill(path, fillRule);
  Object.assign(context, {
    lineWidth: strokeWidth,
    lineJoin: strokeJoin,
    lineCap: strokeCap,
    miterLimit,
    lineDashOffset: dashOffset,
  });
  context.setLineDash(dash);
  if (stroke) Object.assign(context, { strokeStyle: styleOf(context, stroke) }).stroke(path);
  context.restore();
}

/** For each pixel, whether an edge is in it or within half a pixel, going by a picture that is `times` as fine. */
export function edgesOf({ data, width, height }, times) {
  const edges = new Uint8Array((width / times) * (height / times));
  const jumps = (at, to) =>
    Math.abs(data[at] - data[to]) > 4 ||
    Math.abs(data[at + 1] - data[to + 1]) > 4 ||
    Math.abs(data[at + 2] - data[to + 2]) > 4;
  const within = (at, length) => Math.min(Math.max(Math.floor(at / times), 0), length / times - 1);
  for (let y = 0; y < height - 1; y++) {
    for (let x = 0, at = y * width * 4; x < width - 1; x++, at += 4) {
      if (!jumps(at, at + 4) && !jumps(at, at + width * 4)) continue;
      for (const [dx, dy] of [
        [-1, -1],
        [1, -1],
        [-1, 1],
        [1, 1],
      ])
        edges[within(y + (dy * times) / 2, height) * (width / times) + within(x + (dx * times) / 2, width)] = 1;
    }
  }
  return edges;
}
