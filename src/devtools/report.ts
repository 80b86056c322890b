import { type Place, reasonsFor, whyBefore, whyHidden, whyUnseen } from '../picking/explain.js';
import { ownerOf } from '../react/owners.js';
import { continues, GroupItem, type Item, ranksIn } from '../render/items.js';
import type { Stage } from '../runtime/stage.js';
import type { SceneNode } from '../scene/node.js';

// A frame as the panel shows it.

export interface Row {
  readonly node: SceneNode;
  readonly label: string;
  /** The component that rendered it. */
  readonly owner: string | undefined;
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
const MAX_ROWS = 200;

function sectionsOf({ scene, builder }: Stage, selected: SceneNode | null): Section[] {
  const sections: Section[] = [];
  const sorter = builder.survey();
  const ranks = ranksIn(sorter);
  // A sort makes new items, so those of the last frame are known by their node and their priority.
  const keyOf = ({ node, priority }: Item) => `${node.handle} ${priority}`;
  const paths = new Map(
    builder.canvas.passes.groups?.captureReports.map(({ item, strategy }) => [keyOf(item), `${strategy} path`]),
  );
  const listed = new Set<SceneNode>();

  function add(title: string, node: SceneNode, row: () => Omit<Row, 'node' | 'label' | 'owner'>): void {
    if (sections.at(-1)?.title !== title) sections.push({ title, rows: [], count: 0 });
    const section = sections.at(-1)!;
    if (section.count++ < MAX_ROWS || node === selected)
      section.rows.push({ node, label: node.label, owner: ownerOf(node), ...row() });
  }

  function addItems(items: readonly Item[], outer: Place): void {
    for (const [i, item] of items.entries()) {
      if (continues(item, items[i - 1])) continue;
      const place = [...outer, item];
      const before = items[i - 1];
      listed.add(item.node);
      add(`${scene.priorities[place[0]!.priority]!.name} / ${place[0]!.pass}`, item.node, () => ({
        depth: outer.length,
        note:
          item instanceof GroupItem
            ? (paths.get(keyOf(item)) ?? (item.grouping.translucent ? 'culled path' : 'unit'))
            : outer.length > 0
              ? item.pass
              : '',
        rank: item instanceof GroupItem ? undefined : ranks.get(item),
        reasons: () =>
          [
            ...reasonsFor(scene, place),
            before && `It follows ${before.node.label}: ${whyBefore(scene, [...outer, before], place)}.`,
            whyUnseen(scene, item),
          ].filter((line) => line !== undefined),
      }));
      if (item instanceof GroupItem) addItems(item.items, place);
    }
  }

  function addHidden(node: SceneNode): void {
    if ((node.primitiveType || (node.grouping && !node.grouping.maskSource)) && !listed.has(node)) {
      add('not drawn', node, () => ({
        depth: 0,
        note: '',
        rank: undefined,
        reasons: () => [`Not drawn: ${whyHidden(node)}.`],
      }));
    }
    for (let child = node.firstChild; child; child = child.nextSibling) addHidden(child);
  }

  addItems(sorter.priorities.flat(), []);
  addHidden(scene.root);
  return sections;
}

const lastSections = /* @__PURE__ */ new WeakMap<Stage, Section[]>();

/** Those of the last frame, for as long as the next has yet to be drawn. */
export function lastSectionsOf(stage: Stage, selected: SceneNode | null): Section[] {
  if (!stage.scene.stale) lastSections.set(stage, sectionsOf(stage, selected));
  return lastSections.get(stage) ?? [];
}
