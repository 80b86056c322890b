import { createContext, use, type ReactNode } from 'react';
import type { Library } from '../assets/library.js';
import type { RootOptions } from '../runtime/options.js';
import type { Stage } from '../runtime/stage.js';
import type { MountOptions } from './mount.js';
import type { Root } from './root.js';

// How the extra entries reach roots, without importing the DOM's or the GPU's code.

export const stages = /* @__PURE__ */ new WeakMap<Root, Stage>();

/** What opens the roots of the `<Canvas>` elements under it, in place of WebGL. */
export interface Host {
  readonly library: Library;
  open(canvas: HTMLCanvasElement, options: RootOptions, mount: MountOptions): Root;
}

export const HostContext = /* @__PURE__ */ createContext<Host | null>(null);

/** The host of a `<Canvas>` that has none above it. */
export const defaultHost: { current: Host | null } = { current: null };

export const useHost = (): Host | null => use(HostContext) ?? defaultHost.current;

/** For the root of a `<Canvas>`: renders DOM elements over its canvas. */
export const overlaySlots = /* @__PURE__ */ new WeakMap<Root, (overlay: ReactNode) => void>();

/** The roots that are mounted on a canvas, oldest first. */
export const liveRoots = {
  list: [] as readonly { root: Root; canvas: HTMLCanvasElement }[],
  listeners: /* @__PURE__ */ new Set<() => void>(),
  set(root: Root, canvas: HTMLCanvasElement | null): void {
    this.list = canvas ? [...this.list, { root, canvas }] : this.list.filter((live) => live.root !== root);
    for (const listener of this.listeners) listener();
  },
};
