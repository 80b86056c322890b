import * as React from 'react';
import type { HostConfig, Reconciler } from 'react-reconciler';
import { createReconciler } from '#vendor/reconciler';
import { createNode, updateNode, type Props } from '../elements/element.js';
import { Stage } from '../runtime/stage.js';
import * as Dirty from '../scene/dirty.js';
import { SceneNode } from '../scene/node.js';
import type { Scene } from '../scene/scene.js';
import { TextInstance } from '../scene/text-instance.js';
import { show } from '../validate/rules.js';
import { hostContext, MAX_DEPTH, type HostContext } from './host-context.js';
import { noteOwner } from './owners.js';
import { UNUSED_FEATURES } from './unused-features.js';

// React's lanes. Updates that are made from passive effects are in the default one.
const NO_LANE = 0;
const URGENT_LANE = 2;
export const DEFAULT_LANE = 32;
export const CONCURRENT_ROOT = 1;

/** That of the children of the element that React has just begun. */
let entered: HostContext;
let updatePriority = NO_LANE;

/** Stands in for an element that is past the limit of depth, and for all in it. */
class TooDeep extends SceneNode {
  constructor(
    scene: Scene,
    private readonly type: string,
  ) {
    super(scene, scene.root.values);
  }

  override onMount(): void {
    this.scene.reportOnce(`<${this.type}> makes the scene more than ${MAX_DEPTH} elements deep, which is the limit.`);
  }
}

function setSuspended(node: SceneNode, suspended: boolean): void {
  node.suspended = suspended;
  node.scene.withoutEditing(() => node.markDirty(Dirty.Order));
}

// prettier-ignore
type Config = HostConfig<
  string, Props, Stage, SceneNode, TextInstance, never, never, never, never, SceneNode, HostContext, never,
  ReturnType<typeof setTimeout>, -1, null, null, never, never, never, never
>;
type SceneReconciler = Reconciler<Stage, SceneNode, TextInstance, never, never, SceneNode>;

const hostConfig = (): Partial<Config> => ({
  supportsMutation: true,
  supportsMicrotasks: true,
  isPrimaryRenderer: false,
  rendererPackageName: 'multiplane',
  rendererVersion: '0.1.0',
  extraDevToolsConfig: null,
  NotPendingTransition: null,
  HostTransitionContext: React.createContext(null) as never,

  createInstance(type, props, { scene }, context, fiber: object) {
    const node = context.depth < MAX_DEPTH ? createNode(type, props, scene) : new TooDeep(scene, type);
    noteOwner(node, fiber);
    return node;
  },
  // An element past the limit is given no children, or React's own walks could overflow the stack.
  shouldSetTextContent: () => entered.depth > MAX_DEPTH,
  createTextInstance(text, { scene }, context) {
    if (context.inText) return new TextInstance(scene, text);
    throw new Error(`The text ${show(text)} is loose in a scene. Put it in a <Text>.`);
  },
  commitTextUpdate: (words, _before, text) => words.update(text, words.suspended),
  hideTextInstance: (words) => words.update(words.text, true),
  unhideTextInstance: (words, text) => words.update(text, false),
  getRootHostContext(container) {
    if (container instanceof Stage) return hostContext(0, false);
    throw new Error("A portal from react-dom's createPortal() cannot be in a scene. Render it beside the <Canvas>.");
  },
  getChildHostContext: (parent, type) => (entered = hostContext(parent.depth + 1, type === 'Text')),

  commitUpdate: (node, _type, before, after) => node instanceof TooDeep || updateNode(node, before, after),
  appendInitialChild: (parent, child) => parent.scene.insert(parent, child, null),
  appendChild: (parent, child) => parent.scene.insert(parent, child, null),
  appendChildToContainer: ({ scene }, child) => scene.insert(scene.root, child, null),
  insertBefore: (parent, child, before) => parent.scene.insert(parent, child, before),
  insertInContainerBefore: ({ scene }, child, before) => scene.insert(scene.root, child, before),
  removeChild: (parent, child) => parent.scene.remove(child),
  removeChildFromContainer: ({ scene }, child) => scene.remove(child),
  hideInstance: (node) => setSuspended(node, true),
  unhideInstance: (node) => setSuspended(node, false),
  getPublicInstance: (node) => node,
  prepareForCommit: (stage) => (stage.beforeCommit(), null),
  resetAfterCommit: (stage) => stage.afterCommit(),

  // A scene is drawn every frame, so any update outside a transition is urgent.
  resolveUpdatePriority: () => updatePriority || URGENT_LANE,
  getCurrentUpdatePriority: () => updatePriority,
  setCurrentUpdatePriority: (priority) => void (updatePriority = priority),

  scheduleMicrotask: (task) => queueMicrotask(task),
  scheduleTimeout: (task, delay) => setTimeout(task, delay),
  cancelTimeout: (timeout) => clearTimeout(timeout),
  noTimeout: -1,
});

let reconciler: SceneReconciler | undefined;

/** @internal One reconciler serves every root. It is made on first use, so that importing the package does nothing. */
export function getReconciler(): SceneReconciler {
  if (!reconciler) {
    reconciler = createReconciler({ ...UNUSED_FEATURES, ...hostConfig() } as unknown as Config);
    supplyTransitionTypes();
    // Fast Refresh reaches a renderer through the same hook as React's developer tools.
    reconciler.injectIntoDevTools();
  }
  return reconciler;
}

/** React's hook for the end of a transition, which each renderer wraps. */
interface Internals {
  S: (transition: { types?: unknown }, result: unknown) => void;
}

/** The reconciler expects a transition to have `types`, or null. Those of React before 19.3 have neither. */
function supplyTransitionTypes(): void {
  const { __CLIENT_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE: internals } = React as unknown as Record<
    string,
    Internals
  >;
  const finish = internals!.S;
  internals!.S = (transition, result) => {
    transition.types ??= null;
    finish(transition, result);
  };
}
