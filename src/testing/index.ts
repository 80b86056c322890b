export type { Picture } from '../backends/cpu/renderer.js';
export { formatDrawList } from './format.js';
export { createHeadless, Headless, makeHeadless, sceneOf, type HeadlessWrapper } from './headless.js';
export { matchers, type SceneMatchers } from './matchers.js';
export type { MatchPictureOptions } from './match-picture.js';
export type { PointerOptions, Where } from './pointer.js';
export { renderScene, type HeadlessOptions, type HeadlessScene } from './scene.js';
