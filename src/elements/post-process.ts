import { backdropFeature } from '../features/backdrop/index.js';
import { BACKDROP, type BackdropSource } from '../features/backdrop/source.js';
import type { Box } from '../math/box.js';
import * as Dirty from '../scene/dirty.js';
import type { Filters } from '../scene/filters.js';
import type { ValuesOf } from '../scene/prop.js';
import type { QuadSink } from '../scene/quad.js';
import type { CommonProps, NodeOf, TreeProps } from './common.js';
import { CoverNode, coverProps } from './cover-node.js';
import { defineElement, type SceneElement } from './element.js';
import { type Filter, filtersProp, stepsOf } from './filters/filter.js';

export interface PostProcessProps extends CommonProps, TreeProps<PostProcessNode> {
  /** Filters that run in order: stock ones such as `blur()`, colour matrices and shaders. */
  filters?: readonly Filter[] | undefined;
  /** From 0 to 1: how much of the result is mixed into the picture. @default 1 */
  opacity?: number | undefined;
  /** Runs it after everything else in its priority, and not before. @default false */
  over?: boolean | undefined;
}

export interface PostProcessNode extends NodeOf<PostProcessProps, 'over'> {}

const postProcessProps = () => ({ ...coverProps(), filters: filtersProp('filters', Dirty.Geometry) });

class PostProcessElement extends CoverNode<ValuesOf<ReturnType<typeof postProcessProps>>> implements BackdropSource {
  backdropSteps: Filters | undefined;

  override get primitiveType(): string {
    return BACKDROP;
  }

  get blank(): boolean {
    return !this.backdropSteps;
  }

  /** It draws nothing of its own. */
  override addOwnBounds(out: Box): Box {
    return out;
  }

  override onMount(): void {
    this.backdropSteps = stepsOf(this.values.filters);
  }

  override onChange(name: string): void {
    if (name === 'filters') this.onMount();
  }

  emitInside(sink: QuadSink): undefined {
    this.emitQuads(sink);
  }
}

/**
 * Filters all that has been drawn before it, the background too. With no `priority` up the tree it runs first in the
 * last priority, so that it changes the game and not the HUD.
 */
export const PostProcess: SceneElement<PostProcessProps> = /* @__PURE__ */ defineElement(
  'PostProcess',
  PostProcessElement,
  /* @__PURE__ */ postProcessProps(),
  [backdropFeature],
);
