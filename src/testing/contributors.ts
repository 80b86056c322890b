import { addExtent } from '../features/filter/plane.js';
import { TextureViews } from '../features/render-texture/texture-views.js';
import { Box } from '../math/box.js';
import { IDENTITY } from '../math/matrix.js';
import { type Place, placesOf } from '../picking/explain.js';
import { fragmentsOf } from '../picking/fragments.js';
import type { Probe } from '../picking/picker.js';
import { GroupItem, type Item, opacityOf } from '../render/items.js';
import type { ViewBuilder } from '../render/view-builder.js';
import type { Stage } from '../runtime/stage.js';
import { type Filters, FilterScale } from '../scene/filters.js';
import type { Scene } from '../scene/scene.js';

// Which items have a part in some pixels: for the messages of matchers, and to tell what cannot be drawn here.

/** The scenes that draw as if a user's own GLSL were not there. */
export const skipping = /* @__PURE__ */ new WeakSet<Scene>();

const filtersOf = (item: Item): Filters =>
  (item instanceof GroupItem ? item.grouping.filters : item.backdropFilters) ?? [];

export const isLeaf = (place: Place): boolean => !(place.at(-1) instanceof GroupItem);

/** All that an item may change, in logical pixels, with what the effects around it spread. */
export function reachOfPlace(place: Place): Box {
  const last = place.at(-1)!;
  const { width, height } = last.transform.viewport;
  const covers = !(last instanceof GroupItem) && last.cover;
  const box = covers ? new Box().set(0, 0, width, height) : addExtent(last, IDENTITY, new Box());
  for (const item of place)
    if (item instanceof GroupItem && item.grouping.filters)
      new FilterScale().set(item.transform, box).spreadAll(box, item.grouping.filters);
  return box;
}

/** The items at a point, in drawing order, from the last one on that hides all before it. */
export function placesAt(stage: Stage, x: number, y: number): Place[] {
  const places = placesOf(stage.builder.canvas.sorted());
  const probe = stage.picker.probeAt(x, y, stage.builder.canvas.sorted());
  let found: Place[] = [];
  for (const place of places) {
    const cover = coverOf(stage, place, probe);
    if (cover === 'opaque') found = [place];
    else if (cover) found.push(place);
  }
  return found;
}

function coverOf(stage: Stage, place: Place, probe: Probe): 'opaque' | 'some' | undefined {
  const item = place.at(-1)!;
  const groups = place.filter((each) => each instanceof GroupItem);
  const spreads = place.some((each) => filtersOf(each).some(({ reach, offset, shader }) => reach || offset || shader));
  if (item instanceof GroupItem || spreads) return reachOfPlace(place).contains(probe.x, probe.y) ? 'some' : undefined;
  const fragments = fragmentsOf(item, probe, true).filter(({ kept }) => kept);
  if (fragments.length === 0 || groups.some(({ node }) => stage.picker.shareAt(node, probe) === 0)) return undefined;
  const isPlain =
    item.paint.blend === 'normal' &&
    !item.backdropFilters &&
    !item.key.depthTest &&
    groups.every(({ grouping }) => !grouping.translucent);
  const hides = fragments.some(
    ({ texel, opacity }) => (item.alpha ? (texel?.[3] ?? 0) : 1) * opacity * opacityOf(item) > 1 - 1e-6,
  );
  return isPlain && hides ? 'opaque' : 'some';
}

function ownGlslOf(item: Item): string | undefined {
  if (filtersOf(item).some(({ shader }) => shader)) return 'a shader';
  if (item instanceof GroupItem) return undefined;
  return item.predictable ? item.paint.shader && 'a shader' : 'its commands';
}

/** Why an item cannot be drawn here, if it cannot. With `exactly`, the boxes that stand for unpainted text do not count. */
function obstacleOf(view: ViewBuilder, item: Item, exactly: boolean): string | undefined {
  const { node } = item;
  const glsl = !skipping.has(node.scene) && ownGlslOf(item);
  if (glsl) return `${node.label}, and only a GPU can draw ${glsl}. The option shaders: 'skip' leaves that out`;
  if (item instanceof GroupItem) {
    const within = (each: Item): Item[] => [each, ...(each instanceof GroupItem ? each.items.flatMap(within) : [])];
    const shape = view.sorted().maskSources.get(node)?.items.flatMap(within);
    return shape?.map((each) => obstacleOf(view, each, exactly)).find(Boolean);
  }
  const unpainted =
    exactly && (node as { showsCssText?: boolean }).showsCssText && !node.scene.library.decoder.paintsText;
  return unpainted
    ? `${node.label}, and text in a CSS font is painted only with the package @napi-rs/canvas`
    : undefined;
}

const ADVICE = 'Test it in a browser, or use drawList().';

/** What shows a render texture is not followed, so anything in one counts for every pixel. */
function refuseInTextures(stage: Stage, exactly: boolean): void {
  const obstacle = stage.builder.extensions
    .instanceOf(TextureViews)
    .builders.flatMap((view) => placesOf(view.sorted()).map((place) => obstacleOf(view, place.at(-1)!, exactly)))
    .find(Boolean);
  if (obstacle) throw new Error(`A <RenderTexture> holds ${obstacle}. ${ADVICE}`);
}

export function refuseOwnGlsl(stage: Stage, builder: ViewBuilder): void {
  refuseInTextures(stage, false);
  const { width, height } = builder.view.viewport;
  for (const place of placesOf(builder.sorted())) {
    const obstacle = obstacleOf(builder, place.at(-1)!, false);
    if (obstacle && reachOfPlace(place).overlaps(new Box().set(0, 0, width, height)))
      throw new Error(`The picture shows ${obstacle}. ${ADVICE}`);
  }
}

export function refuseUnknownPixel(stage: Stage, x: number, y: number): void {
  refuseInTextures(stage, true);
  const obstacleIn = (places: Place[]) =>
    places
      .map((place) => obstacleOf(stage.builder.canvas, place.at(-1)!, true))
      .filter(Boolean)
      .at(-1);
  // Most scenes have none, and are spared the search.
  const obstacle = obstacleIn(placesOf(stage.builder.canvas.sorted())) && obstacleIn(placesAt(stage, x + 0.5, y + 0.5));
  if (obstacle) throw new Error(`The pixel at (${x}, ${y}) is under ${obstacle}. ${ADVICE}`);
}
