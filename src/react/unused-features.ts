const nothing = (): void => {};
const none = (): null => null;
const no = (): boolean => false;

/** The part of the host config for features of React that a scene has nothing to do for. React calls it all the same. */
export const UNUSED_FEATURES = {
  // The document: its text, forms and events.
  clearContainer: nothing,
  resetTextContent: nothing,
  finalizeInitialChildren: no,
  detachDeletedInstance: nothing,
  preparePortalMount: nothing,
  resetFormInstance: nothing,
  getInstanceFromNode: none,
  shouldAttemptEagerTransition: no,
  trackSchedulerEvent: nothing,
  resolveEventType: none,
  /** React's own value for "no event". */
  resolveEventTimeStamp: () => -1.1,
  bindToConsole: () => nothing,

  // A commit never waits for a load.
  maySuspendCommit: no,
  maySuspendCommitOnUpdate: no,
  maySuspendCommitInSyncRender: no,
  preloadInstance: () => true,
  startSuspendingCommit: none,
  suspendInstance: nothing,
  waitForCommitToBeReady: none,
  getSuspendedCommitReason: none,

  // A ref on a Fragment.
  createFragmentInstance: () => ({}),
  updateFragmentInstanceFiber: nothing,
  commitNewChildToFragmentInstance: nothing,
  deleteChildFromFragmentInstance: nothing,

  // View transitions.
  suspendOnActiveViewTransition: nothing,
  applyViewTransitionName: nothing,
  restoreViewTransitionName: nothing,
  cancelViewTransitionName: nothing,
  cancelRootViewTransitionName: nothing,
  restoreRootViewTransitionName: nothing,
  measureInstance: none,
  wasInstanceInViewport: no,
  hasInstanceChanged: no,
  hasInstanceAffectedParent: no,
  createViewTransitionInstance: none,
  stopViewTransition: nothing,
  addViewTransitionFinishedListener: nothing,
  /** There is nothing to animate, but the commit hangs unless its phases are run. */
  startViewTransition(
    _state: unknown,
    _root: unknown,
    _types: unknown,
    mutate: () => void,
    layOut: () => void,
    _afterMutation: unknown,
    spawnWork: () => void,
  ): null {
    mutate();
    layOut();
    spawnWork();
    return null;
  },
};
