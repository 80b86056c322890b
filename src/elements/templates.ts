import type { NodeValues, SceneNode } from '../scene/node.js';
import type { Scene } from '../scene/scene.js';
import type { Props } from './element.js';

// Tiles and bullets differ in little but where they are. So a new node starts with the values of an earlier one that
// has its `src`, and is updated from that one's props to its own. It copies the values only if something differs.

export interface Template {
  readonly scene: Scene;
  readonly element: string;
  readonly values: NodeValues;
  /** Without the position, which is not among the values. */
  readonly props: Props;
  /** How many of those are defined. */
  readonly propCount: number;
}

const MOST = 64;
const templates = /* @__PURE__ */ new Map<unknown, Template>();

export function templateFor(element: string, { src }: Props, scene: Scene): Template | undefined {
  const template = templates.get(src);
  return template?.element === element && template.scene === scene ? template : undefined;
}

/** Offers a node that has just been made from `props`. */
export function offerTemplate(node: SceneNode, props: Props): void {
  const { scene, element, values } = node;
  const { src } = props;
  if (src === undefined || templates.size >= MOST || templates.has(src) || node.input || !node.sound) return;
  // A list may be changed in place.
  for (const name in props) if (typeof props[name] === 'object' && name !== 'src' && name !== 'ref') return;
  node.sharesValues = true;
  const kept = { ...props, x: undefined, y: undefined, rotation: undefined };
  const propCount = Object.values(kept).filter((value) => value !== undefined).length;
  templates.set(src, { scene, element, values, props: kept, propCount });
}

/** Call after each commit, so that they keep nothing alive. */
export function forgetTemplates(): void {
  if (templates.size > 0) templates.clear();
}
