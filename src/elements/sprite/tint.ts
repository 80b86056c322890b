// Many sprites may fade, pulse or change colour in each frame. Each of these props has a setter of its own, since one
// that is shared by all props must look each up by name, which takes most of its time.
import { isDrawable } from '../../math/box.js';
import { type Color, isColor } from '../../math/color.js';
import * as Dirty from '../../scene/dirty.js';
import type { NodeValues, SceneNode } from '../../scene/node.js';
import type { Prop } from '../../scene/prop.js';

type Tinted = SceneNode<NodeValues & { color: Color; alpha: boolean }>;

/** Whether it can go from one number to another with no more than that changing. */
const isPlain = (node: Tinted, old: unknown, value: unknown): value is number =>
  typeof value === 'number' && typeof old === 'number' && isDrawable(value) && node.valid && !node.firstChild;

/** Returns the new value. */
function tint(node: Tinted, old: unknown, value: number): number {
  if (value === old || !node.mounted) return value;
  node.scene.layout?.note(node, Dirty.Paint | Dirty.Transform);
  node.scene.changes.mark(node.handle, Dirty.Tint);
  return value;
}

type Quicken = NonNullable<Prop<unknown>['quicken']>;

const opacity: Quicken = (general) =>
  function (this: Tinted, value) {
    const { values } = this;
    const { opacity: old } = values;
    // It decides what is hidden at 0, and what is solid at 1.
    if (isPlain(this, old, value) && old > 0 && value > 0 && values.alpha) values.opacity = tint(this, old, value);
    else general.call(this, value);
  };

const scale: Quicken = (general) =>
  function (this: Tinted, value) {
    const { values } = this;
    if (isPlain(this, values.scale, value)) values.scale = tint(this, values.scale, value);
    else general.call(this, value);
  };

const color: Quicken = (general) =>
  function (this: Tinted, value) {
    const { values } = this;
    if (isPlain(this, values.color, value) && isColor(value)) values.color = tint(this, values.color, value);
    else general.call(this, value);
  };

/** The same table, with those setters. */
export const withQuickTints = <Table extends Record<'opacity' | 'scale' | 'color', object>>(table: Table): Table => ({
  ...table,
  opacity: { ...table.opacity, quicken: opacity },
  scale: { ...table.scale, quicken: scale },
  color: { ...table.color, quicken: color },
});
