import { FAINT } from '../frame/tables.js';
import { identity, type Matrix, type Point, unproject } from '../math/matrix.js';
import { encloses, flatten } from '../math/path.js';
import type { FrameBuilder } from '../render/frame-builder.js';
import { NO_RANK, type Primitive } from '../render/primitive.js';
import { QuadPrimitive } from '../render/quad-primitive.js';
import type { HitShape } from '../scene/input-values.js';
import type { SceneNode } from '../scene/node.js';
import { rolesOf } from '../scene/roles.js';
import { depthAt, fragmentsOf } from './fragments.js';
import type { Picker, Probe } from './picker.js';
import { SAME_DEPTH, wallsAt } from './walls.js';

interface Hit {
  readonly node: SceneNode;
  /** A group's `hitArea` has none. */
  readonly primitive: Primitive | null;
  readonly z: number;
  rank: number;
}

type Shape = HitShape | Pick<SceneNode, 'covers'>;

/** Whom to ask: the nodes with handlers and those inside them, all that the pointer can hit, or simply all. */
export type Among = 'listeners' | 'hittable' | 'all';

const scratch = /* @__PURE__ */ identity();

/** An input prop that children inherit. */
export function inherited<Name extends 'cursor' | 'pointerEvents'>(node: SceneNode | null, name: Name) {
  while (node && node.input?.[name] === undefined) node = node.parentNode;
  return node?.input![name];
}

/** The nodes at a point of the canvas, last drawn first. */
export function nodesAt(picker: Picker, x: number, y: number, among: Among): SceneNode[] {
  const { builder } = picker;
  const { canvas } = builder;
  builder.update();
  const probe = picker.probeAt(x, y);
  let hits = findHits(probe, among);

  if (hits.some((hit) => rankOf(hit, builder) <= NO_RANK)) canvas.sorted();
  for (const hit of hits) hit.rank = rankOf(hit, builder);
  if (among !== 'all') hits = hits.filter(({ node }) => inherited(node, 'pointerEvents') !== 'none');
  hits = hits.filter(({ node }) => passesMasks(node, probe));
  const testing = hits.flatMap(({ primitive }) => (primitive?.key.depthTest ? primitive : []));
  if (canvas.batcher.usesDepth && testing.length > 0) {
    canvas.sorted();
    const walls = wallsAt(probe, testing);
    hits = hits.filter(({ primitive, z }) => !(primitive && z + SAME_DEPTH < walls.get(primitive)!));
  }

  const byTree = (a: SceneNode, b: SceneNode) => canvas.sorter.treeIndexOf(a) - canvas.sorter.treeIndexOf(b);
  rankEmptyGroups(hits, byTree);
  return [...new Set(hits.sort((a, b) => b.rank - a.rank || byTree(b.node, a.node)).map(({ node }) => node))];
}

/** All whose shape is at a point, whatever hides them. */
function findHits(probe: Probe, among: Among): Hit[] {
  const { scene, primitives, transforms } = probe.picker.builder;
  const { listeners } = scene.inputs;
  const hits: Hit[] = [];

  function visit(node: SceneNode, alpha: boolean): void {
    const area = node.input?.hitArea;
    const shape = typeof area === 'object' ? area : undefined;
    alpha ||= area === 'alpha';
    for (let primitive = primitives.at(node.handle); primitive; primitive = primitive.next) {
      if (!primitive.drawn) continue;
      const z = shape ? depthOfShape(node, probe, shape) : depthOfPrimitive(primitive, probe, alpha);
      if (!Number.isNaN(z)) hits.push({ node, primitive, z, rank: 0 });
    }
    if (rolesOf(node).isArea?.() || (shape && !node.primitiveType)) {
      const z = depthOfShape(node, probe, shape ?? node);
      if (!Number.isNaN(z)) hits.push({ node, primitive: null, z, rank: 0 });
      // Outside the area of a group, only children with handlers of their own count.
      else if (shape && among === 'listeners') return;
    }
    for (let child = node.firstChild; child; child = child.nextSibling) {
      if (!child.hidden && !child.clippedAway && !child.view && !(among === 'listeners' && listeners.has(child)))
        visit(child, alpha);
    }
  }

  if (among !== 'listeners') visit(scene.root, false);
  else
    for (const node of listeners)
      if (node.inSight && !node.view && transforms.around(node).owner === scene.canvas) visit(node, false);
  return hits;
}

/** NaN for a miss. */
function depthOfShape(node: SceneNode, { x, y, picker }: Probe, shape: Shape): number {
  const m =
    shape instanceof QuadPrimitive && shape.ownsTransform
      ? shape.transform.matrix
      : picker.builder.transforms.matrixOf(node, scratch);
  const local = unproject(m, x, y);
  return covers(shape, local, m) ? depthAt(m, local) : NaN;
}

/** With `alpha`, clear texels are a miss. */
function depthOfPrimitive(primitive: Primitive, probe: Probe, alpha: boolean): number {
  if (primitive.cover) return 0;
  if (primitive.hitByShape) {
    const z = depthOfShape(primitive.node, probe, primitive);
    if (!alpha || Number.isNaN(z)) return z;
  }
  const layers = fragmentsOf(primitive, probe, alpha).filter(
    ({ kept, texel }) => kept && !(alpha && texel && texel[3] < FAINT),
  );
  return layers.length > 0 ? layers.reduce((most, { z }) => Math.max(most, z), -Infinity) : NaN;
}

function covers(shape: Shape, point: Point, m: Readonly<Matrix>): boolean {
  if ('covers' in shape) return shape.covers(point.x, point.y, m);
  if ('points' in shape) return encloses(flatten(shape.points), point.x, point.y);
  const [x, y] = [point.x - (shape.x ?? 0), point.y - (shape.y ?? 0)];
  return 'radius' in shape ? Math.hypot(x, y) <= shape.radius : x >= 0 && y >= 0 && x < shape.width && y < shape.height;
}

/** Whether every mask around a node lets some of it through. What is in a mask's shape is never hit. */
function passesMasks(node: SceneNode, probe: Probe): boolean {
  for (let at: SceneNode | null = node; at; at = at.parentNode) {
    if (at.grouping?.maskSource || probe.picker.shareAt(at, probe) === 0) return false;
  }
  return true;
}

/** The area of a group lies just under the first thing that it draws. */
const rankOf = ({ node, primitive }: Hit, builder: FrameBuilder): number =>
  primitive ? primitive.rank : firstRankIn(node, builder) - 0.5;

function firstRankIn(node: SceneNode, builder: FrameBuilder): number {
  let least = Math.min(...builder.primitives.listOf(node).map(({ drawn, rank }) => (drawn ? rank : Infinity)));
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (!child.hidden && !child.grouping?.maskSource) least = Math.min(least, firstRankIn(child, builder));
  }
  return least;
}

/** A group that draws nothing goes by its priority, and then by tree order. */
function rankEmptyGroups(hits: Hit[], byTree: (a: SceneNode, b: SceneNode) => number): void {
  const priorityOf = (node: SceneNode | null): number =>
    node ? (node.scene.priorityByName.get(node.values.priority!)?.index ?? priorityOf(node.parentNode)) : 0;
  const drawn = hits.filter(({ rank }) => rank < Infinity);
  for (const hit of hits.filter(({ rank }) => rank === Infinity)) {
    const under = drawn.filter(({ node }) => (priorityOf(node) - priorityOf(hit.node) || byTree(node, hit.node)) < 0);
    hit.rank = under.reduce((most, { rank }) => Math.max(most, rank), -1) + 0.25;
  }
}
