import type { Outline, OutlinesOf } from '../../features/walls/wall.js';
import { Box } from '../../math/box.js';
import { flatten } from '../../math/path.js';
import { boxOf, type HitShape } from '../../scene/input-values.js';
import type { SceneNode } from '../../scene/node.js';
import { MESHES } from '../../features/mesh/mesh.js';
import { OWN_SPACE } from '../paints/paint-style.js';
import type { ShapeGeometry } from '../shapes/geometry.js';
import { CLOSED, LAST, SEGMENT, STROKED, windingAt } from '../shapes/outline.js';
import type { Shape } from '../shapes/shape.js';
import type { ShownLayer } from '../tile-map/shown-layer.js';
import { outlinesOfLayer } from './map-outlines.js';
import { addBothWays, addLoop, ellipseIn, rectangleIn, toleranceFor } from './segments.js';

// The geometry that each flat element stands on. It is read from outside, so that an app with no lights ships none of this.

/** A path with more subpaths than this is not asked which side of each is filled. */
const MOST_SUBPATHS = 256;

const traced = /* @__PURE__ */ new WeakMap<ShapeGeometry, { fills: boolean; evenOdd: boolean; outline: Outline }>();

function outlineOfShape({ geometry, fill, evenOdd }: Shape): Outline {
  const fills = fill !== undefined;
  let known = traced.get(geometry);
  if (known?.fills !== fills || known.evenOdd !== evenOdd)
    traced.set(geometry, (known = { fills, evenOdd, outline: trace(geometry, fills, evenOdd) }));
  return known.outline;
}

/** An open subpath is a thin wall, unless a fill closes it. */
function trace(geometry: ShapeGeometry, fills: boolean, evenOdd: boolean): Outline {
  const tolerance = toleranceFor(geometry.hull);
  const outline = geometry.traceAt({ tolerance, shortest: tolerance * 1e-3, space: OWN_SPACE, exactEnds: false });
  const { segments: all } = outline;
  const out: number[] = [];
  const isInside = (x: number, y: number) => (windingAt(outline, x, y, fills) & (evenOdd ? 1 : ~0)) !== 0;
  for (let first = 0, end = 0, count = 0; first < all.length; first = end, count++) {
    while (!(all[end + SEGMENT.flags]! & LAST)) end += SEGMENT.size;
    const isClosed = (all[end + SEGMENT.flags]! & CLOSED) !== 0;
    end += SEGMENT.size * (isClosed ? 1 : 2);
    const [ax, ay, bx, by] = all.slice(first, first + 4) as [number, number, number, number];
    const sideIsInside = (side: number) =>
      count < MOST_SUBPATHS &&
      (isClosed || fills) &&
      isInside((ax + bx) / 2 + (by - ay) * side, (ay + by) / 2 - (bx - ax) * side);
    const [onLeft, onRight] = [sideIsInside(1e-4), sideIsInside(-1e-4)];
    for (let at = first; at < end; at += SEGMENT.size) {
      if (!fills && !(all[at + SEGMENT.flags]! & STROKED)) continue;
      if (onLeft || !onRight) out.push(all[at]!, all[at + 1]!, all[at + 2]!, all[at + 3]!);
      if (onRight || !onLeft) out.push(all[at + 2]!, all[at + 3]!, all[at]!, all[at + 1]!);
    }
  }
  return out;
}

function outlineOfArea(area: HitShape): Outline {
  if (!('points' in area)) return addLoop([], 'radius' in area ? ellipseIn(boxOf(area)) : rectangleIn(boxOf(area)));
  const corners = flatten(area.points);
  return corners.length > 4 ? addLoop([], corners) : addBothWays([], corners);
}

export const outlinesOf: OutlinesOf = (
  node: SceneNode & { shape?: Shape; shownLayers?: readonly ShownLayer[] },
  region,
) => {
  const { shape, shownLayers, input } = node;
  if (shape) return shape.geometry.hull.empty ? [] : [outlineOfShape(shape)];
  if (shownLayers)
    return shownLayers.flatMap(({ layer, hasParallax }) => (hasParallax ? [] : outlinesOfLayer(layer, region)));
  if (node.primitiveType === MESHES) return [];
  if (typeof input?.hitArea === 'object') return [outlineOfArea(input.hitArea)];
  const box = node.extent(new Box());
  return box.empty || box.isEverywhere ? [] : [addLoop([], rectangleIn(box))];
};
