import { DEPTH_STEPS } from '../frame/tables.js';
import { Z_LIMIT } from '../math/box.js';
import { alphaOf, isColor } from '../math/color.js';
import type { DrawSorter } from '../render/draw-sorter.js';
import { GroupItem, type Item } from '../render/items.js';
import type { SceneNode } from '../scene/node.js';
import type { Scene } from '../scene/scene.js';

// Why things are where they are in a frame, in words.

/** An item, after the units and translucents that it is in. */
export type Place = readonly Item[];

/** The place of every item, groups included, in drawing order. */
export function placesOf(sorter: DrawSorter): Place[] {
  const within = (items: readonly Item[], outer: Place): Place[] =>
    items.flatMap((item) => [
      [...outer, item],
      ...(item instanceof GroupItem ? within(item.items, [...outer, item]) : []),
    ]);
  return within(sorter.priorities.flat(), []);
}

const keyOf = (item: Item) => Number((item.sortKey / DEPTH_STEPS).toFixed(2));
const ruleAt = (scene: Scene, place: Place, level: number) =>
  (place[level - 1] as GroupItem | undefined)?.rule ?? scene.priorities[place[level]!.priority]!;

/** Why an item has its priority, its pass and its key: a sentence for each. */
export function reasonsFor(scene: Scene, place: Place): string[] {
  const item = place.at(-1)!;
  let giver: SceneNode | null = item.node;
  while (giver && giver.values.priority === undefined) giver = giver.parentNode;
  const source = giver === item.node ? 'its own' : giver ? `from ${giver.label}` : 'since none is given up the tree';
  const { sort, ranks } = ruleAt(scene, place, place.length - 1);
  const holder = place.at(-2);
  const outerSort = holder && ruleAt(scene, place, place.length - 2).sort;
  const holderKey = holder && outerSort !== 'tree' ? ` with the ${outerSort} key ${keyOf(holder)}` : '';
  return [
    `Priority "${scene.priorities[item.priority]!.name}", ${source}.`,
    `Pass "${item.pass}", since ${passReasonOf(item)}.${Object.values(ranks).some(Boolean) ? '' : ' Passes play no part here.'}`,
    sort === 'tree'
      ? 'No sort key: it goes by tree order.'
      : `Sort key ${keyOf(item)}, by ${sort}, and then tree order.`,
    ...(holder ? [`It is ordered among the contents of ${holder.node.label}, which is one item${holderKey}.`] : []),
  ];
}

function passReasonOf(item: Item): string {
  if (item.pass === 'solid') return 'alpha is off and it is opaque';
  const { blend } = item instanceof GroupItem ? item.grouping : item.key;
  if (blend !== 'normal') return blend === item.pass ? 'that is its blend' : `its blend is "${blend}"`;
  if (item instanceof GroupItem)
    return `it is ${!item.grouping.translucent ? 'a unit' : item.node.element === 'Effect' ? 'an effect' : `a ${item.node.element.toLowerCase()}`}`;
  return item.alpha ? 'alpha is on' : 'its opacity is below 1';
}

/** The rule that puts `first` before `second`. */
export function whyBefore(scene: Scene, first: Place, second: Place): string {
  const level = first.findIndex((item, i) => item !== second[i]);
  const [a, b] = [first[level], second[level]];
  if (!a || !b) return 'one is inside the other';
  const holders = [first, second].filter((place) => place.length > level + 1);
  const note = holders.map((place) => ` (${place.at(-1)!.node.label} goes with ${place[level]!.node.label})`).join('');
  const [earlier, later] = [a, b].map((item) => scene.priorities[item.priority]!.name);
  if (earlier !== later) return `priority "${earlier}" comes before "${later}"${note}`;
  const shared = `both are in priority "${earlier}"`;
  if ([a, b].some((item) => !(item instanceof GroupItem) && item.cover))
    return `${shared}, where a <Fade> is first, or with over last${note}`;
  if (a.bucket !== b.bucket) return `${shared}, where pass "${a.pass}" comes before "${b.pass}"${note}`;
  const { sort } = ruleAt(scene, first, level);
  const passes = a.pass === b.pass ? `${shared} and pass "${a.pass}"` : `${shared}, with no passes`;
  if (a.sortKey !== b.sortKey) return `${passes}, where the ${sort} key ${keyOf(a)} comes before ${keyOf(b)}${note}`;
  return `${passes}, with the same key, so tree order decides${note}`;
}

/** Why a node is not in the frame. */
export function whyHidden(node: SceneNode): string {
  if (!node.mounted) return 'it is not mounted';
  for (let at: SceneNode | null = node; at; at = at.parentNode) {
    const who = at === node ? 'it' : at.label;
    const { visible, opacity, priority } = at.values;
    if (at.grouping?.maskSource) return `it is the shape of ${at.parentNode!.label}`;
    if (at.suspended) return `${who} is hidden by Suspense or Activity`;
    if (!visible) return `${who} has visible={false}`;
    if (!at.valid && (at === node || at.hidden))
      return `${who} has a ${[...at.invalid!.keys()].join(' and ')} that is not finite`;
    if (opacity <= 0) return `${who} has an opacity of 0`;
    if (priority !== undefined && !node.scene.priorityByName.has(priority))
      return `${who} has a priority that is not in the list`;
  }
  if (!node.primitiveType) return 'nothing in it is drawn';
  const { color } = node.values as { color?: unknown };
  if (isColor(color) && alphaOf(color) === 0) return 'its colour is transparent';
  return typeof (node.values as { src?: unknown }).src === 'string'
    ? 'its src has not loaded'
    : 'it has nothing to draw';
}

/** Why an item that is in the frame leaves no mark, if that is plain. */
export function whyUnseen(scene: Scene, item: Item): string | undefined {
  if (!(item instanceof GroupItem) && Math.abs(item.level) > Z_LIMIT) return `Its z is past ${Z_LIMIT}.`;
  const { x, y, width, height } = item.node.getBounds();
  if (width === 0 || height === 0) return 'It has no area.';
  const outside = x >= scene.viewport.width || y >= scene.viewport.height || x + width <= 0 || y + height <= 0;
  return outside ? 'It is off screen.' : undefined;
}
