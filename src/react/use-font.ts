import type { Font } from '../assets/font.js';
import { fontLoader, type FontOptions } from '../assets/load-font.js';
import { assetHook, type AssetHook } from './use-asset.js';

/** Loads a bitmap font, or a list of them. It suspends, and throws to an error boundary. */
export const useFont: AssetHook<Font, FontOptions> = /* @__PURE__ */ assetHook(fontLoader);
