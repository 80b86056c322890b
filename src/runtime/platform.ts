import type { Backend } from '../backends/backend.js';
import type { Feature } from '../features/feature.js';

/** A back end, with all else that a stage needs of where it runs. */
export interface Platform extends Backend {
  /** Takes the back end's own part of a feature. */
  install(feature: Feature): void;
  /** Says that a feature may be installed. */
  foresee?(feature: Feature): void;
  /** Calls back before the next paint, with a time in milliseconds. */
  requestFrame(callback: (now: number) => void): number;
  cancelFrame(request: number): void;
  /** Shows an error that has no caller to be thrown to. */
  report(error: unknown): void;
}
