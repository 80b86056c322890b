import type { ReactNode, Ref } from 'react';
import type { Box } from '../math/box.js';
import * as Dirty from '../scene/dirty.js';
import { SceneNode } from '../scene/node.js';
import { boolean, prop, type ValuesOf } from '../scene/prop.js';
import { commonProps, type CommonProps, type NodeOf } from './common.js';
import { defineElement, type SceneElement } from './element.js';
import { anAnchor, anchored, type Anchor } from './quad-node.js';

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
  anchor: prop(anAnchor, 0.5, Dirty.Transform | Dirty.Geometry),
  transform: boolean(false, Dirty.Transform),
});

type HtmlValues = ValuesOf<ReturnType<typeof htmlProps>>;

export class HtmlElement extends SceneNode<HtmlValues> {
  /** That of its contents, in its own space. It has none unless it is an item of a `Flex`. */
  size: readonly [width: number, height: number] | undefined;

  override onMount(): void {
    const { inputs } = this.scene;
    if (inputs.canvas) inputs.embed(this, document.createElement('div'));
  }

  override onUnmount(): void {
    const { inputs } = this.scene;
    const holder = inputs.embedded.get(this);
    // As in react-dom, contents that are removed do not hear that they have lost the focus.
    holder?.addEventListener('focusout', (event) => event.stopPropagation(), true);
    holder?.remove();
    inputs.embed(this);
  }

  resize(width: number, height: number): void {
    if (width === this.size?.[0] && height === this.size[1]) return;
    this.size = [width, height];
    this.markDirty(Dirty.Geometry);
  }

  override extent(out: Box): Box {
    return this.size ? anchored(out, ...this.size, this.values.anchor) : out.clear();
  }
}

/** Only a place in the scene. `Html` puts its children there. */
export const HtmlHost: SceneElement<HtmlProps> = /* @__PURE__ */ defineElement(
  'Html',
  HtmlElement,
  /* @__PURE__ */ htmlProps(),
);
