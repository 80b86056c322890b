import { createContext } from 'react';
import createReconciler from 'react-reconciler';
import { DefaultEventPriority, DiscreteEventPriority, NoEventPriority } from 'react-reconciler/constants.js';
import { show } from '../assets/rules.js';
import { createNode, updateNode, type Props } from '../elements/element.js';
import { ORDER, type SceneNode } from '../scene/node.js';
import { Words } from '../scene/words.js';
import type { Stage } from '../stage/stage.js';

// prettier-ignore
type HostConfig = createReconciler.HostConfig<
  string, Props, Stage, SceneNode, Words, never, never, never, never, SceneNode, object, never,
  ReturnType<typeof setTimeout>, -1, null, null, never, never, never, never
>;

export type Reconciler = createReconciler.Reconciler<Stage, SceneNode, Words, never, never, SceneNode>;

/** The lane of updates made from passive effects. */
export const DEFAULT_LANE: number = DefaultEventPriority;

/** Where a string may be a child, and where it may not. */
const IN_TEXT = {};
const IN_SCENE = {};
const nothing = () => {};
const none = () => null;
const no = () => false;
let updatePriority: number = NoEventPriority;

function setSuspended(node: SceneNode, suspended: boolean): void {
  node.suspended = suspended;
  node.touch(ORDER);
}

const hostConfig = (): HostConfig => ({
  rendererPackageName: 'multiplane',
  rendererVersion: '0.1.0',
  extraDevToolsConfig: null,
  isPrimaryRenderer: false,
  supportsMutation: true,
  supportsPersistence: false,
  supportsHydration: false,

  createInstance: (type, props, stage) => createNode(type, props, stage.scene),
  createTextInstance(text, { scene }, context) {
    if (context === IN_TEXT) return new Words(scene, text);
    throw new Error(`The text ${show(text)} is loose in a scene. Put it in a <Text>.`);
  },
  commitTextUpdate: (words, _before, text) => words.update(text, words.suspended),
  hideTextInstance: (words) => words.update(words.text, true),
  unhideTextInstance: (words, text) => words.update(text, false),
  getRootHostContext: () => IN_SCENE,
  getChildHostContext: (_, type) => (type === 'Text' ? IN_TEXT : IN_SCENE),
  shouldSetTextContent: no,
  commitUpdate: (node, _type, before, after) => updateNode(node, before, after),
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
  resetAfterCommit: (stage) => stage.tidy(),

  // A scene is drawn every frame, so any update outside a transition is urgent.
  resolveUpdatePriority: () => (updatePriority === NoEventPriority ? DiscreteEventPriority : updatePriority),
  getCurrentUpdatePriority: () => updatePriority,
  setCurrentUpdatePriority: (priority) => void (updatePriority = priority),
  supportsMicrotasks: true,
  scheduleMicrotask: (task) => queueMicrotask(task),
  scheduleTimeout: (task, delay) => setTimeout(task, delay),
  cancelTimeout: (timeout) => clearTimeout(timeout),
  noTimeout: -1,

  // There is nothing to animate, but the commit hangs unless its phases are run.
  startViewTransition(_state, _stage, _types, mutate, layOut, _afterMutation, spawnWork) {
    mutate();
    layOut();
    spawnWork();
    return null;
  },

  // React calls these, and a scene has nothing to do in them.

  finalizeInitialChildren: no,
  prepareForCommit: none,
  clearContainer: nothing,
  resetTextContent: nothing,
  detachDeletedInstance: nothing,
  preparePortalMount: nothing,
  getInstanceFromNode: none,
  getInstanceFromScope: none,
  prepareScopeUpdate: nothing,
  beforeActiveInstanceBlur: nothing,
  afterActiveInstanceBlur: nothing,
  NotPendingTransition: null,
  HostTransitionContext: createContext(null) as unknown as HostConfig['HostTransitionContext'],
  resetFormInstance: nothing,
  requestPostPaintCallback: nothing,
  shouldAttemptEagerTransition: no,
  trackSchedulerEvent: nothing,
  resolveEventType: none,
  resolveEventTimeStamp: () => -1.1,
  bindToConsole: () => nothing,
  maySuspendCommit: no,
  maySuspendCommitOnUpdate: no,
  maySuspendCommitInSyncRender: no,
  preloadInstance: () => true,
  startSuspendingCommit: none,
  suspendInstance: nothing,
  suspendOnActiveViewTransition: nothing,
  waitForCommitToBeReady: none,
  getSuspendedCommitReason: none,
  applyViewTransitionName: nothing,
  restoreViewTransitionName: nothing,
  cancelViewTransitionName: nothing,
  cancelRootViewTransitionName: nothing,
  restoreRootViewTransitionName: nothing,
  measureInstance: none,
  wasInstanceInViewport: no,
  hasInstanceChanged: no,
  hasInstanceAffectedParent: no,
  stopViewTransition: nothing,
  addViewTransitionFinishedListener: nothing,
  createViewTransitionInstance: none,
  createFragmentInstance: () => ({}),
  updateFragmentInstanceFiber: nothing,
  commitNewChildToFragmentInstance: nothing,
  deleteChildFromFragmentInstance: nothing,
});

let reconciler: Reconciler | undefined;

/** One reconciler serves every root. It is made on first use, so that importing the package does nothing. */
export function getReconciler(): Reconciler {
  if (!reconciler) {
    reconciler = createReconciler(hostConfig());
    // Fast Refresh reaches a renderer through the same hook as React's developer tools.
    reconciler.injectIntoDevTools();
  }
  return reconciler;
}
