import type { Command } from '../../frame/frame.js';
import type { GlContext } from './context.js';

/** Executes the commands that a feature adds. It lasts as long as its renderer. */
export interface Executor {
  /** Of the GPU memory that it holds. */
  readonly bytes: number;
  /** Returns how many draw calls it made. */
  execute(command: Command): number;
  endFrame?(): void;
  /** Frees what it needs only while it draws. */
  rest?(): void;
  destroy?(): void;
}

/** A feature's part of the WebGL back end. It is made when a frame first has a command of one of its `kinds`. */
export interface ExecutorType {
  readonly kinds: readonly string[];
  new (context: GlContext): Executor;
}
