import type { Blend } from '../frame/blend-modes.js';
import type { Filters, spreadBy } from './filters.js';
import type { Sort } from './priorities.js';

/** What makes a node one item in the draw order: a unit, or a capture, as translucents, masks and effects are. */
export interface Grouping {
  readonly sort: Sort | undefined;
  /** Whether it is a capture. */
  readonly translucent: boolean;
  readonly isolate: boolean;
  readonly flatten: boolean;
  readonly blend: Blend;
  readonly depthWrite: boolean | undefined;
  readonly mask?: { readonly invert: boolean };
  /** Set for the shape of a mask, which is in no list of items. */
  readonly maskSource?: true;
  readonly filters?: Filters | undefined;
  /** Comes with `filters`. It grows a box of the canvas to hold all that they make of what is in it. */
  readonly spread?: typeof spreadBy;
}

/** That of a group which is only a unit, or with no `sort`, is nothing. */
export function unitOf(sort: Sort | undefined): Grouping | null {
  if (!sort) return null;
  return { sort, translucent: false, isolate: false, flatten: false, blend: 'normal', depthWrite: undefined };
}
