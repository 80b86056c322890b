import type { Step } from '../draw/steps.js';
import type { Renderer } from './renderer.js';

/** Plays the steps of one kind. It lasts as long as its renderer. */
export interface Player<Played extends Step = Step> {
  readonly bytes: number;
  /** Returns how many draw calls it made. */
  play(step: Played): number;
  endFrame?(): void;
  destroy?(): void;
}

/** The parts of the renderer that only some elements need. Those bring them, so an app ships only what it uses. */
export const kit: { [Played in Step as Played['kind']]?: new (renderer: Renderer) => Player<Played> } = {};
