import type { ReactNode } from 'react';
import type { Feature } from '../features/feature.js';
import * as Dirty from '../scene/dirty.js';
import type { NodeValues, SceneNode } from '../scene/node.js';
import { isFinite, type Prop, sameValue } from '../scene/prop.js';
import type { Scene } from '../scene/scene.js';
import { type InputProps, inputRules, isInputProp, setInput } from './input.js';
import { adviceFor } from './unknown-prop.js';

/** A scene element, as JSX sees it. */
export type SceneElement<Props> = (props: Nullable<Props>) => ReactNode;

/** `null` for an optional prop is its default. */
export type Nullable<Props> = {
  [Name in keyof Props]: undefined extends Props[Name] ? Props[Name] | null : Props[Name];
};

export type PropTable = Readonly<Record<string, Prop<unknown>>>;
export type Props = Readonly<Record<string, unknown>>;
type Setter = (this: SceneNode, value: unknown) => void;
interface Definition {
  readonly Node: new (scene: Scene, values: never) => SceneNode;
  readonly initial: object;
  readonly features: readonly Feature[];
  readonly setters: Map<string, Setter>;
}

/** React knows a host element only by its name. */
const definitions = /* @__PURE__ */ new Map<string, Definition>();

/** Every prop of an element needs an entry, but for those that React or the node's own setters handle. */
type TableFor<ElementProps> = Record<
  Exclude<keyof ElementProps, 'ref' | 'children' | 'x' | 'y' | 'rotation' | keyof InputProps>,
  unknown
>;

/**
 * Makes an element: gives the class a property for each prop, and teaches the reconciler its name. A root installs its
 * `features` when it first makes one.
 * The result is React's host type itself, since a component around it would double the cost of a commit.
 */
export function defineElement<ElementProps>(
  name: string,
  Node: Definition['Node'],
  table: PropTable & TableFor<ElementProps>,
  features: readonly Feature[] = [],
): SceneElement<ElementProps> {
  const prototype = Node.prototype as object;
  const entries = Object.entries<Prop<unknown>>(table);
  const initial = Object.fromEntries(entries.map(([key, prop]) => [key, prop.initial]));
  const setters = new Map<string, Setter>();

  Object.defineProperties(prototype, {
    element: { value: name },
    setters: { value: setters },
  });
  for (const [key, prop] of entries) {
    const general = createSetter(key, prop);
    const set = (prop.quicken?.(general) ?? general) as Setter;
    setters.set(key, set);
    Object.defineProperty(prototype, key, {
      configurable: true,
      get(this: SceneNode) {
        if (prop.followsLayout) this.scene.layout?.run();
        const value = this.values[key as keyof NodeValues];
        return value === undefined ? this.impliedValue(key) : value;
      },
      set,
    });
  }
  for (const key of inputRules().keys()) {
    Object.defineProperty(prototype, key, {
      get(this: SceneNode) {
        return this.input?.[key as 'role'];
      },
      set(this: SceneNode, value: unknown) {
        setInput(this, key, value);
      },
    });
  }
  definitions.set(name, { Node, initial, features, setters });
  return name as unknown as SceneElement<ElementProps>;
}

function createSetter(
  name: string,
  { rule, initial, change, alsoChanges, veto, isFinite: canDraw = isFinite }: Prop<unknown>,
): Setter {
  return function (given) {
    if (given === null && !rule.accepts(null)) given = undefined;
    const old: unknown = this.values[name as keyof NodeValues];
    const value = given === undefined ? initial : given;
    // The same array again may have been changed in place.
    if (value === old ? typeof value !== 'object' : sameValue(value, old)) return;
    if (given !== undefined) {
      const expected = veto?.(value, this) ?? (rule.accepts(value) ? undefined : rule.expected);
      if (expected) throw this.propError(name, value, expected);
    }

    (this.values as unknown as Record<string, unknown>)[name] = value;
    this.noteFinite(name, value, canDraw(value), (change & Dirty.Transform) !== 0);
    this.markDirty(alsoChanges ? change | alsoChanges(value, old, this) : change);
    if (this.mounted) this.onChange(name, old);
  };
}

/** Those of the elements that the app has imported. */
export const definedFeatures = (): Feature[] => [...definitions.values()].flatMap(({ features }) => features);

const NO_PROPS: Props = {};

export function createNode(type: string, props: Props, scene: Scene): SceneNode {
  const definition = definitions.get(type);
  if (!definition) {
    throw new Error(
      `<${type}> is not a scene element. Inside a <Canvas>, use elements from multiplane, such as <Group> and ` +
        '<Sprite>, and put DOM elements beside the <Canvas>.',
    );
  }
  const { Node, initial, features } = definition;
  for (let i = 0; i < features.length; i++) scene.host.install(features[i]!);
  const node = new Node(scene, Object.create(initial) as never);
  applyProps(node, NO_PROPS, props);
  return node;
}

/** Applies the props that differ. What was written through a ref stays until its own prop changes. */
export function updateNode(node: SceneNode, before: Props, after: Props): void {
  if (!onlyMoves(before, after, node.propCount)) return applyProps(node, before, after);
  const { x, y, rotation } = after;
  if (x !== before.x && !bothNaN(x, before.x)) node.x = x as number;
  if (y !== before.y && !bothNaN(y, before.y)) node.y = y as number;
  if (rotation !== before.rotation && !bothNaN(rotation, before.rotation)) node.rotation = rotation as number;
}

const bothNaN = (a: unknown, b: unknown) => Number.isNaN(a) && Number.isNaN(b);

const isPosition = (name: string) => name === 'x' || name === 'y' || name === 'rotation';

/** Whether all but the position is as it was. */
function onlyMoves(before: Props, after: Props, propCount: number): boolean {
  for (const name in after) {
    if (isPosition(name)) continue;
    const value = after[name];
    if (value !== before[name]) return false;
    if (value !== undefined) propCount--;
  }
  return propCount === 0;
}

function applyProps(node: SceneNode, before: Props, after: Props): void {
  let count = 0;
  let kept = 0;
  for (const name in after) {
    const value = after[name];
    if (value === undefined || isPosition(name)) continue;
    count++;
    const old = before[name];
    if (old !== value) setProp(node, name, value, old);
    if (old !== undefined) kept++;
  }
  if (kept < node.propCount) {
    for (const name in before) {
      if (after[name] === undefined && !isPosition(name)) setProp(node, name, undefined, before[name]);
    }
  }
  node.propCount = count;
  if (!Object.is(after.x, before.x)) node.x = after.x as number;
  if (!Object.is(after.y, before.y)) node.y = after.y as number;
  if (!Object.is(after.rotation, before.rotation)) node.rotation = after.rotation as number;
  node.check();
}

function setProp(node: SceneNode, name: string, value: unknown, old: unknown): void {
  if (name === 'children' || name === 'ref' || sameValue(value, old)) return;
  const { setters } = node as SceneNode & Pick<Definition, 'setters'>;
  const set = setters.get(name);
  if (set) set.call(node, value);
  else if (isInputProp(name)) setInput(node, name, value);
  else {
    throw node.propError(
      name,
      value,
      adviceFor(name, ['x', 'y', 'rotation', ...setters.keys(), ...inputRules().keys()]),
    );
  }
}
