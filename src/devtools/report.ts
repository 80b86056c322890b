import { continues, type Item } from '../draw/order.js';
import { reasonsFor, whyBefore, whyHidden, whyUnseen, type Place } from '../probe/explain.js';
import type { SceneNode } from '../scene/node.js';
import type { Stage } from '../stage/stage.js';

// A frame as the panel shows it.

export interface Row {
  readonly node: SceneNode;
  readonly label: string;
  /** How many units and translucents it is in. */
  readonly depth: number;
  readonly note: string;
  /** Its place among the items of the frame. A group has none. */
  readonly rank: number | undefined;
  reasons(): string[];
}

export interface Section {
  readonly title: string;
  readonly rows: Row[];
  /** With those that are not listed. */
  count: number;
}

/** A section lists this many rows, and the selected one. */
const MOST_ROWS = 200;

export function sectionsOf({ scene, planner }: Stage, selected: SceneNode | null): Section[] {
  const sections: Section[] = [];
  const order = planner.complete();
  const paths = new Map<Item, string>(planner.entries.captures.map(({ item, path }) => [item, `${path} path`]));
  const listed = new Set<SceneNode>();

  function add(title: string, node: SceneNode, row: () => Omit<Row, 'node' | 'label'>): void {
    if (sections.at(-1)?.title !== title) sections.push({ title, rows: [], count: 0 });
    const section = sections.at(-1)!;
    if (section.count++ < MOST_ROWS || node === selected) section.rows.push({ node, label: node.label, ...row() });
  }

  function addItems(items: readonly Item[], outer: Place): void {
    for (const [i, item] of items.entries()) {
      if (continues(item, items[i - 1])) continue;
      const place = [...outer, item];
      const before = items[i - 1];
      listed.add(item.node);
      add(`${scene.priorities[place[0]!.priority]!.name} / ${place[0]!.pass}`, item.node, () => ({
        depth: outer.length,
        note: paths.get(item) ?? (item.kind === 'group' ? 'unit' : outer.length > 0 ? item.pass : ''),
        rank: item.kind === 'group' ? undefined : item.rank,
        reasons: () =>
          [
            ...reasonsFor(scene, place),
            before && `It follows ${before.node.label}: ${whyBefore(scene, [...outer, before], place)}.`,
            whyUnseen(scene, item),
          ].filter((line) => line !== undefined),
      }));
      if (item.kind === 'group') addItems(item.items, place);
    }
  }

  function addHidden(node: SceneNode): void {
    if ((node.primitives.length > 0 || (node.grouping && !node.grouping.stencil)) && !listed.has(node)) {
      add('not drawn', node, () => ({
        depth: 0,
        note: '',
        rank: undefined,
        reasons: () => [`Not drawn: ${whyHidden(node)}.`],
      }));
    }
    for (let child = node.first; child; child = child.next) addHidden(child);
  }

  addItems(order.priorities.flat(), []);
  addHidden(scene.root);
  return sections;
}
