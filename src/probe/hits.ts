import type { HitShape, Primitive, Scene, SceneNode } from '../draw/pierce.js';
import type { Planner } from '../draw/planner.js';
import { FAINT } from '../draw/record.js';
import { NO_RANK } from '../draw/splices.js';
import { identity, unproject, type Point } from '../math/matrix.js';
import { encloses, flatten } from '../math/path.js';
import { depthAt, fragmentsOf, nudged } from './fragments.js';
import { kit } from './kit.js';
import { SAME_DEPTH, wallsAt } from './walls.js';

interface Hit {
  readonly node: SceneNode;
  /** A group's `hitArea` has none. */
  readonly leaf: Primitive | null;
  readonly z: number;
  rank: number;
}

/** Whom to ask: the nodes with handlers and those inside them, all that the pointer can hit, or simply all. */
export type Among = 'listeners' | 'hittable' | 'all';

const scratch = /* @__PURE__ */ identity();

/** An input prop that children inherit. */
export function inherited<Name extends 'cursor' | 'pointerEvents'>(node: SceneNode | null, name: Name) {
  while (node && node.input?.[name] === undefined) node = node.up;
  return node?.input![name];
}

/** The nodes at a point of the canvas, last drawn first. The planner must be arranged. */
export function nodesAt(scene: Scene, planner: Planner, x: number, y: number, among: Among): SceneNode[] {
  const { listeners } = scene.inputs;
  const point = nudged(x, y);
  let hits: Hit[] = [];

  function visit(node: SceneNode, alpha: boolean): void {
    const area = node.input?.hitArea;
    const shape = typeof area === 'object' ? area : undefined;
    alpha ||= area === 'alpha';
    for (const leaf of node.primitives) {
      if (!leaf.drawn) continue;
      const z = shape ? depthOfShape(node, point, shape) : depthOfLeaf(leaf, point, alpha);
      if (!Number.isNaN(z)) hits.push({ node, leaf, z, rank: 0 });
    }
    if (shape && node.primitives.length === 0) {
      const z = depthOfShape(node, point, shape);
      if (!Number.isNaN(z)) hits.push({ node, leaf: null, z, rank: 0 });
      // Outside the area of a group, only children with handlers of their own count.
      else if (among === 'listeners') return;
    }
    for (let child = node.first; child; child = child.next) {
      if (!child.hidden && !(among === 'listeners' && listeners.has(child))) visit(child, alpha);
    }
  }
  if (among !== 'listeners') visit(scene.root, false);
  else for (const node of listeners) if (node.shown) visit(node, false);
  if (hits.some((hit) => rankOf(hit) <= NO_RANK)) planner.complete();
  for (const hit of hits) hit.rank = rankOf(hit);

  if (among !== 'all') hits = hits.filter(({ node }) => inherited(node, 'pointerEvents') !== 'none');
  hits = hits.filter(({ node }) => kit.masks?.lets(planner.order, node, point) ?? true);
  const testing = hits.flatMap(({ leaf }) => (leaf?.depthTest ? leaf : []));
  if (planner.entries.usesDepth && testing.length > 0) {
    const walls = wallsAt(scene, planner.complete(), point, testing);
    hits = hits.filter(({ leaf, z }) => !(leaf && z + SAME_DEPTH < walls.get(leaf)!));
  }
  placeEmptyGroups(hits);
  return [
    ...new Set(hits.sort((a, b) => b.rank - a.rank || b.node.sequence - a.node.sequence).map(({ node }) => node)),
  ];
}

/** NaN for a miss. */
function depthOfShape(node: SceneNode, { x, y }: Point, shape?: HitShape): number {
  const m = node.matrixToCanvas(scratch);
  const local = unproject(m, x, y);
  return (shape ? covers(shape, local) : node.covers(local.x, local.y)) ? depthAt(m, local) : NaN;
}

function depthOfLeaf(leaf: Primitive, point: Point, alpha: boolean): number {
  if (leaf.cover) return 0;
  if (leaf.kind === 'flat' || leaf.drawing) {
    const z = depthOfShape(leaf.node, point);
    if (!alpha || Number.isNaN(z)) return z;
  }
  const layers = fragmentsOf(leaf, point, alpha).filter(
    ({ kept, texel }) => kept && !(alpha && texel && texel[3] < FAINT),
  );
  return layers.length > 0 ? layers.reduce((most, { z }) => Math.max(most, z), -Infinity) : NaN;
}

function covers(shape: HitShape, point: Point): boolean {
  if ('points' in shape) return encloses(flatten(shape.points), point.x, point.y);
  const [x, y] = [point.x - (shape.x ?? 0), point.y - (shape.y ?? 0)];
  return 'radius' in shape ? Math.hypot(x, y) <= shape.radius : x >= 0 && y >= 0 && x < shape.width && y < shape.height;
}

/** The area of a group lies just under the first thing that it draws. */
const rankOf = ({ node, leaf }: Hit): number => (leaf ? leaf.rank : firstRankIn(node) - 0.5);

function firstRankIn(node: SceneNode): number {
  let least = Math.min(...node.primitives.map((leaf) => (leaf.drawn ? leaf.rank : Infinity)));
  for (let child = node.first; child; child = child.next)
    if (!child.hidden && !child.grouping?.stencil) least = Math.min(least, firstRankIn(child));
  return least;
}

/** If it draws nothing, it goes by its priority and then by tree order. */
function placeEmptyGroups(hits: Hit[]): void {
  const priorityOf = (node: SceneNode | null): number =>
    node ? (node.scene.priorityByName.get(node.values.priority!)?.index ?? priorityOf(node.up)) : 0;
  const drawn = hits.filter(({ rank }) => rank < Infinity);
  for (const hit of hits.filter(({ rank }) => rank === Infinity)) {
    const under = drawn.filter(
      ({ node }) => (priorityOf(node) - priorityOf(hit.node) || node.sequence - hit.node.sequence) < 0,
    );
    hit.rank = under.reduce((most, { rank }) => Math.max(most, rank), -1) + 0.25;
  }
}
