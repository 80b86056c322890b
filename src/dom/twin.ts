import type { Bounds, Box } from '../math/box.js';
import type { SceneNode } from '../scene/node.js';
import { rolesOf } from '../scene/roles.js';
import { block, park } from './blocks.js';

/** The DOM element that stands for one node. */
export interface Twin {
  readonly element: HTMLElement;
  readonly text: Text;
  attributes: Record<string, string>;
  /** The twin that it is in, and where it was last put in that. */
  outer: Twin | undefined;
  place: Bounds;
  /** Its node's box in its own space, once that is known. */
  local: Box | undefined;
  restless: boolean;
}

/** Where a twin counts as being while its node is far from the canvas. */
export const PARKED: Bounds = { x: 0, y: 0, width: 1, height: 1 };

export function createTwin(): Twin {
  const element = block('font-size:0;pointer-events:auto;outline:none;touch-action:var(--touch)');
  const text = element.appendChild(new Text());
  park(element);
  return { element, text, attributes: {}, outer: undefined, place: PARKED, local: undefined, restless: false };
}

export const roleOf = (node: SceneNode): string =>
  node.input!.role ??
  rolesOf(node).impliedRole?.() ??
  (node.input!.onClick ? 'button' : node.firstChild && rolesOf(node).caption === undefined ? 'group' : 'img');

/** Gives a twin its node's role, attributes and words. */
export function describe(twin: Twin, node: SceneNode, mirrored: ReadonlyMap<SceneNode, Twin>): void {
  const input = node.input!;
  const given = Object.entries<unknown>({ ...input }).filter(
    ([name, value]) => /^(aria|data)-/.test(name) && value !== undefined,
  );
  const attributes: Record<string, string> = {
    role: roleOf(node),
    tabindex: String(input.tabIndex ?? (rolesOf(node).impliedRole?.() === 'paragraph' && !input.role ? -1 : 0)),
    ...Object.fromEntries(given.map(([name, value]) => [name, String(value)])),
  };
  for (const name in twin.attributes) if (!(name in attributes)) twin.element.removeAttribute(name);
  for (const [name, value] of Object.entries(attributes))
    if (twin.attributes[name] !== value) twin.element.setAttribute(name, value);
  twin.attributes = attributes;
  const text = captionsIn(node, mirrored).join(' ');
  if (twin.text.data !== text) twin.text.data = text;
}

/** What the texts in a node say, but for those that have a twin nearer to them. */
function captionsIn(node: SceneNode, mirrored: ReadonlyMap<SceneNode, Twin>): string[] {
  const { caption } = rolesOf(node);
  const captions = caption ? [caption] : [];
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (!child.hidden && !child.shapesParent && !mirrored.has(child)) captions.push(...captionsIn(child, mirrored));
  }
  return captions;
}
