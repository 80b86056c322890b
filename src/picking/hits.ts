import { FAINT } from '../frame/tables.js';
import { identity, type Matrix, type Point, unproject } from '../math/matrix.js';
import { encloses, flatten } from '../math/path.js';
import { isSmall } from '../render/framing.js';
import type { Instance } from '../render/instance.js';
import { ranksIn } from '../render/items.js';
import type { Primitive } from '../render/primitive.js';
import { firstShownChildOf } from '../render/survey.js';
import type { HitShape } from '../scene/input-values.js';
import type { SceneNode } from '../scene/node.js';
import { isPorthole, rolesOf } from '../scene/roles.js';
import { compareTreeOrder } from '../scene/tree-order.js';
import { lists, type View } from '../scene/view.js';
import { depthAt, fragmentsOf } from './fragments.js';
import type { Lens } from './lens.js';
import type { Among, Found, Picker, Probe } from './picker.js';
import { SAME_DEPTH, wallsAt } from './walls.js';

interface Hit {
  readonly instance: Instance;
  /** A group's `hitArea` has none. */
  readonly primitive: Primitive | null;
  readonly z: number;
  /** False for a porthole that is only looked through. */
  readonly wanted: boolean;
  rank: number;
}

type Shape = HitShape | Pick<SceneNode, 'covers'>;

const scratch = /* @__PURE__ */ identity();

/** An input prop that children inherit. */
export function inherited<Name extends 'cursor' | 'pointerEvents'>(node: SceneNode | null, name: Name) {
  while (node && node.input?.[name] === undefined) node = node.parentNode;
  return node?.input![name];
}

/** The nodes at a point of the canvas, last drawn first. */
export const nodesAt = (picker: Picker, x: number, y: number, among: Among): SceneNode[] => [
  ...new Set(findAt(picker, { x, y }, among).map(({ node }) => node)),
];

/** The same in any view. What a porthole shows comes just before the porthole. */
export function findAt(
  picker: Picker,
  at: Point,
  among: Among,
  view: View = picker.builder.scene.canvas,
  lens?: Lens,
): Found[] {
  const probeFor = (listening: boolean) => picker.probeAt(at.x, at.y, picker.builder.survey({ at, listening }, view));
  let probe = probeFor(among === 'listeners');
  let hits = findHits(probe, among);
  const testing = () => hits.flatMap(({ primitive }) => (primitive?.key.depthTest ? primitive : []));
  // Anything may be a wall, whether or not it listens.
  if (among === 'listeners' && testing().length > 0) hits = findHits((probe = probeFor(false)), among);
  const ranks = ranksIn(probe.sorter);
  for (const hit of hits)
    hit.rank = hit.primitive ? ranks.get(hit.primitive)! : firstRankIn(hit.instance, ranks, hits) - 0.5;
  if (among !== 'all') hits = hits.filter(({ instance }) => inherited(instance.node, 'pointerEvents') !== 'none');
  hits = hits.filter(({ instance, rank }) => rank !== undefined && passesMasks(instance, probe));
  if (testing().length > 0) {
    const walls = wallsAt(probe, testing());
    hits = hits.filter(({ primitive, z }) => !(primitive && z + SAME_DEPTH < walls.get(primitive)!));
  }
  rankEmptyGroups(hits);
  hits.sort((a, b) => b.rank - a.rank || compareTreeOrder(b.instance.node, a.instance.node));
  return hits.flatMap(({ instance, wanted }): Found[] => [
    ...picker.findWithin(instance, at, among, lens),
    ...(wanted ? [{ node: instance.node, lens }] : []),
  ]);
}

/** All whose shape is at a point, whatever hides them. What is in a mask's shape is never hit. */
function findHits(probe: Probe, among: Among): Hit[] {
  const { listeners } = probe.picker.builder.scene.inputs;
  const hits: Hit[] = [];

  function visit(instance: Instance, alpha: boolean, wanted: boolean): void {
    const { node } = instance;
    if (node.grouping?.maskSource) return;
    if (among === 'listeners' && listeners.has(node)) [alpha, wanted] = [false, true];
    const area = node.input?.hitArea;
    const shape = typeof area === 'object' ? area : undefined;
    alpha ||= wanted && area === 'alpha';
    for (let primitive = instance.primitive; (wanted || isPorthole(node)) && primitive; primitive = primitive.next) {
      if (!primitive.drawn) continue;
      const z = shape ? depthOfShape(instance, probe, shape) : depthOfPrimitive(primitive, probe, alpha);
      if (!Number.isNaN(z)) hits.push({ instance, primitive, z, wanted, rank: 0 });
    }
    const isArea = rolesOf(node).isArea?.() || (shape && !node.primitiveType);
    if (wanted && isArea && instance.counts && lists(instance.space.owner.priorities, node)) {
      const z = depthOfShape(instance, probe, shape ?? node);
      if (!Number.isNaN(z)) hits.push({ instance, primitive: null, z, wanted, rank: 0 });
      // Outside the area of a group, only children with handlers of their own count.
      else if (shape && among === 'listeners') wanted = false;
    }
    for (const child of instance.own?.children ?? []) visit(child, alpha, wanted);
  }

  visit(probe.sorter.root!, false, among !== 'listeners');
  return hits;
}

/** NaN for a miss. */
function depthOfShape(placed: Instance | Primitive, { x, y }: Probe, shape: Shape): number {
  const m = placed.matrixIn(scratch);
  const local = unproject(m, x, y);
  return covers(shape, local, m) ? depthAt(m, local) : NaN;
}

/** With `alpha`, clear texels are a miss. */
function depthOfPrimitive(primitive: Primitive, probe: Probe, alpha: boolean): number {
  if (primitive.cover) return primitive.backdropFilters ? NaN : 0;
  if (primitive.hitByShape) {
    const z = depthOfShape(primitive, probe, primitive);
    if (!alpha || Number.isNaN(z)) return z;
  }
  const layers = fragmentsOf(primitive, probe, alpha).filter(
    ({ kept, texel, silhouette }) => kept && !silhouette && !(alpha && texel && texel[3] < FAINT),
  );
  return layers.length > 0 ? layers.reduce((most, { z }) => Math.max(most, z), -Infinity) : NaN;
}

function covers(shape: Shape, point: Point, m: Readonly<Matrix>): boolean {
  if ('covers' in shape) return shape.covers(point.x, point.y, m);
  if ('points' in shape) return encloses(flatten(shape.points), point.x, point.y);
  const [x, y] = [point.x - (shape.x ?? 0), point.y - (shape.y ?? 0)];
  return 'radius' in shape ? Math.hypot(x, y) <= shape.radius : x >= 0 && y >= 0 && x < shape.width && y < shape.height;
}

/** Whether every mask around an instance lets some of it through. */
function passesMasks(instance: Instance, probe: Probe): boolean {
  for (let at: Instance | undefined = instance; at?.counts; at = at.parent?.instance)
    if (probe.picker.shareAt(at.node, probe) === 0) return false;
  return true;
}

/**
 * The area of a group lies just under the first thing that it draws. In a large group, only the first in the tree and
 * those that are hit count for that.
 */
function firstRankIn(group: Instance, ranks: ReadonlyMap<Primitive, number>, hits: readonly Hit[]): number {
  const countsAll = isSmall(group.node);
  function leastIn(instance: Instance, leads: boolean): number {
    const counts = countsAll || leads || hits.some((hit) => hit.instance === instance);
    const first = leads && firstShownChildOf(instance.node);
    let least = Infinity;
    for (let each = counts ? instance.primitive : null; each; each = each.next)
      least = Math.min(least, ranks.get(each) ?? Infinity);
    for (const child of instance.own?.children ?? []) least = Math.min(least, leastIn(child, child.node === first));
    return least;
  }
  return leastIn(group, true);
}

/** A group that draws nothing goes by its priority, and then by tree order. */
function rankEmptyGroups(hits: Hit[]): void {
  const priorityOf = (node: SceneNode | null): number =>
    node ? (node.scene.priorityByName.get(node.values.priority!)?.index ?? priorityOf(node.parentNode)) : 0;
  const compare = (a: SceneNode, b: SceneNode) => priorityOf(a) - priorityOf(b) || compareTreeOrder(a, b);
  const drawn = hits.filter(({ rank }) => rank < Infinity);
  for (const hit of hits.filter(({ rank }) => rank === Infinity)) {
    const under = drawn.filter(({ instance }) => compare(instance.node, hit.instance.node) < 0);
    hit.rank = under.reduce((most, { rank }) => Math.max(most, rank), -1) + 0.25;
  }
}
