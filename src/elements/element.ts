import type { ReactNode } from 'react';
import { SPACE, type NodeValues, type SceneNode } from '../scene/node.js';
import type { Scene } from '../scene/scene.js';
import { inputRules, isInputProp, setInput, type InputProps } from './input.js';
import { isFinite, sameValue, type Prop } from './prop.js';
import { offerTemplate, templateFor } from './templates.js';

/** A scene element, as JSX sees it. */
export type SceneElement<Props> = (props: Nullable<Props>) => ReactNode;

/** `null` for an optional prop is its default. */
export type Nullable<Props> = {
  [Name in keyof Props]: undefined extends Props[Name] ? Props[Name] | null : Props[Name];
};

export type PropTable = Readonly<Record<string, Prop<unknown>>>;
export type Props = Readonly<Record<string, unknown>>;
type Setter<Node = SceneNode> = (this: Node, value: unknown) => void;
/** For some props, a quicker setter that leaves all but the commonest case to `setAsUsual`. */
export type Shortcuts<Node> = Readonly<Record<string, Setter<Node>>>;

interface Definition {
  readonly Node: new (scene: Scene, values: never) => SceneNode;
  readonly initial: object;
  /** Whether its nodes may share their values. Those of any other element have one object for life. */
  readonly shares: boolean;
  readonly setters: Map<string, Setter>;
}

const definitions = /* @__PURE__ */ new Map<string, Definition>();

/** Every prop of an element needs an entry, but for those that React or the node's own setters handle. */
type TableFor<ElementProps> = Record<
  Exclude<keyof ElementProps, 'ref' | 'children' | 'x' | 'y' | 'rotation' | keyof InputProps>,
  unknown
>;

/**
 * Makes an element: gives the class a property for each prop, and teaches the reconciler its name.
 * The result is React's host type itself, since a component around it would double the cost of a commit.
 */
export function defineElement<ElementProps>(
  name: string,
  Node: Definition['Node'],
  table: PropTable & TableFor<ElementProps>,
  shortcuts: Shortcuts<never> = {},
): SceneElement<ElementProps> {
  const prototype = Node.prototype as object;
  const entries = Object.entries<Prop<unknown>>(table);
  const initial = Object.fromEntries(entries.map(([key, prop]) => [key, prop.initial]));
  const setters = new Map<string, Setter>();
  const usual = new Map<string, Setter>();
  Object.defineProperties(prototype, {
    element: { value: name },
    setters: { value: setters },
    usual: { value: usual },
  });
  for (const [key, prop] of entries) {
    usual.set(key, createSetter(key, prop));
    const set = (shortcuts[key] as Setter | undefined) ?? usual.get(key)!;
    setters.set(key, set);
    Object.defineProperty(prototype, key, {
      configurable: true,
      get(this: SceneNode) {
        const value = this.values[key as keyof NodeValues];
        return value === undefined ? this.implied(key) : value;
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
  definitions.set(name, { Node, initial, shares: 'looksLike' in prototype, setters });
  return name as unknown as SceneElement<ElementProps>;
}

/** The engine cannot see through the lookup. Inlined, the usual setter would make a shortcut too long to inline. */
export function setAsUsual(node: SceneNode, name: string, value: unknown): void {
  (node as SceneNode & { usual: Definition['setters'] }).usual.get(name)!.call(node, value);
}

function createSetter(name: string, { rule, initial, change, veto }: Prop<unknown>): Setter {
  return function (given) {
    if (given === null && !rule.accepts(null)) given = undefined;
    const old: unknown = this.values[name as keyof NodeValues];
    const value = given === undefined ? initial : given;
    // The same array again may have been changed in place.
    if (value === old ? typeof value !== 'object' : sameValue(value, old)) return;
    if (given !== undefined) {
      const expected = veto?.(value, this) ?? (rule.accepts(value) ? undefined : rule.expected);
      if (expected) throw this.refuse(name, value, expected);
    }
    if (this.sharesValues) this.values = { ...this.values };
    this.sharesValues = false;
    (this.values as unknown as Record<string, unknown>)[name] = value;
    this.noteFinite(name, value, isFinite(value), (change & SPACE) !== 0);
    if (!this.mounted) return;
    this.touch(change);
    this.onChange(name, old);
  };
}

const NO_PROPS: Props = {};

export function createNode(type: string, props: Props, scene: Scene): SceneNode {
  const definition = definitions.get(type);
  if (!definition) {
    throw new Error(
      `<${type}> is not a scene element. Inside a <Canvas>, use elements from multiplane, such as <Group> and ` +
        '<Sprite>, and put DOM elements beside the <Canvas>.',
    );
  }
  const { Node, initial, shares } = definition;
  const template = templateFor(type, props, scene);
  const node = new Node(scene, (template?.values ?? (shares ? initial : { ...initial })) as never);
  node.sharesValues = shares;
  if (template) {
    node.propCount = template.propCount;
    updateNode(node, template.props, props);
  } else {
    applyProps(node, NO_PROPS, props);
    if (shares) offerTemplate(node, props);
  }
  return node;
}

/** Applies the props that differ. What was written through a ref stays until its own prop changes. */
export function updateNode(node: SceneNode, before: Props, after: Props): void {
  if (!onlyMoves(before, after, node.propCount)) return applyProps(node, before, after);
  // The props that change every frame get code of their own, which the engine can specialise.
  if (node.reposition(before, after)) return;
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
    const known = ['x', 'y', 'rotation', ...setters.keys(), ...inputRules().keys()].join(', ');
    throw node.refuse(name, value, `It has no such prop. Its props: ${known}.`);
  }
}
