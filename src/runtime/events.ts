import type { Point } from '../math/matrix.js';
import { type Lens, locate } from '../picking/lens.js';
import { chainOf } from '../scene/chain.js';
import type { HandlerName } from '../scene/input-values.js';
import type { SceneNode } from '../scene/node.js';
import { rolesOf } from '../scene/roles.js';

/** The fields of a DOM event that a scene passes on, and what each is where the event lacks it. */
// prettier-ignore
const PASSED = {
  altKey: false, ctrlKey: false, metaKey: false, shiftKey: false, pointerId: 1, pointerType: 'mouse', button: 0, buttons: 0,
  deltaX: 0, deltaY: 0, deltaMode: 0, key: '', code: '', repeat: false,
};

/** A DOM event, or a test's stand-in for one. */
export interface Native extends Partial<typeof PASSED> {
  preventDefault(): void;
}

/** Something that happened at a point of the canvas. */
export interface Signal extends Point {
  readonly native: Native;
  /** Set if its target is seen through a `<View>`. */
  readonly lens?: Lens | undefined;
}

export function fieldsOf({ x, y, native }: Signal) {
  const given = Object.entries(PASSED).map(([name, fallback]) => [
    name,
    native[name as keyof typeof PASSED] ?? fallback,
  ]);
  return {
    ...(Object.fromEntries(given) as typeof PASSED),
    x,
    y,
    nativeEvent: native,
    preventDefault: () => native.preventDefault(),
  };
}

/** Runs the handlers of `path` in turn. One that throws is reported, and stops no other. */
export function dispatch(name: HandlerName, target: SceneNode, signal: Signal, path = chainOf(target)): void {
  const type = name === 'onDoubleClick' ? 'dblclick' : name.slice(2).toLowerCase();
  const roles = rolesOf(target);
  const place = roles.eventFields && locate(target, signal, signal.lens);
  const own = place && roles.eventFields!(place.local, place.transform);
  const fields = { ...fieldsOf(signal), ...own };
  let stopped = false;
  const stopPropagation = () => void (stopped = true);
  for (const currentTarget of path) {
    const handler = currentTarget.mounted && currentTarget.input?.[name];
    if (!handler) continue;
    const locateIn = (node: SceneNode) => locate(node, signal, signal.lens);
    const { local, transform } = locateIn(currentTarget);
    const [localX, localY, localZ] = roles.surfaceAt?.(locateIn(target), transform) ?? [local.x, local.y, 0];
    try {
      handler({ ...fields, type, target, currentTarget, localX, localY, localZ, stopPropagation });
    } catch (error) {
      target.scene.host.report(error);
    }
    if (stopped) return;
  }
}
