import type { ReactNode, Ref } from 'react';
import * as Dirty from '../scene/dirty.js';
import { SceneNode } from '../scene/node.js';
import { boolean, prop, type ValuesOf } from '../scene/prop.js';
import { commonProps, type CommonProps, type NodeOf } from './common.js';
import { defineElement, type SceneElement } from './element.js';
import { anAnchor, type Anchor } from './quad-node.js';

export interface HtmlProps extends CommonProps {
  /** The point of its contents that sits at its position: 0 is the top left, and 1 the bottom right. @default 0.5 */
  anchor?: Anchor | undefined;
  /** Whether it also scales and turns with the scene. Otherwise it stays upright, in CSS pixels. @default false */
  transform?: boolean | undefined;
  /** Gets the node that the contents follow. */
  ref?: Ref<HtmlNode> | undefined;
  /** DOM elements, and any components that render them. */
  children?: ReactNode;
}

export interface HtmlNode extends NodeOf<HtmlProps, 'anchor' | 'transform'> {}

const htmlProps = () => ({
  ...commonProps(),
  anchor: prop(anAnchor, 0.5, Dirty.Transform),
  transform: boolean(false, Dirty.Transform),
});

export type HtmlValues = ValuesOf<ReturnType<typeof htmlProps>>;

class HtmlElement extends SceneNode<HtmlValues> {}

/** Only a place in the scene. `Html` puts its children there. */
export const HtmlHost: SceneElement<HtmlProps> = /* @__PURE__ */ defineElement(
  'Html',
  HtmlElement,
  /* @__PURE__ */ htmlProps(),
);
