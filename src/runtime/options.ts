import { isColor, type Color } from '../math/color.js';
import type { PriorityList } from '../scene/priorities.js';
import { aBoolean, aFunction, aPositiveNumber, aSize, isRecord, oneOf, rule, type Rules } from '../validate/rules.js';

/** How a scene is scaled to its parent element, as by CSS's `object-fit`. */
export type Fit = 'contain' | 'cover' | 'fill';

/** The options of `createRoot`, which are also props of `<Canvas>`. All but `antialias` can change. */
export interface RootOptions {
  /** The scene's width in logical pixels. @default that of the parent element, or for a root, of its canvas */
  width?: number | undefined;
  /** The scene's height in logical pixels. @default that of the parent element, or for a root, of its canvas */
  height?: number | undefined;
  /** Scales the scene to the parent element. Without it, the scene is shown at `width` x `height`. */
  fit?: Fit | undefined;
  /** Any colour, `'transparent'` included. @default 'black' */
  background?: Color | undefined;
  /** Device pixels to a CSS pixel. @default devicePixelRatio */
  pixelRatio?: number | undefined;
  /** Multisampling, inside a capture as outside. @default true */
  antialias?: boolean | undefined;
  /**
   * Textures default to nearest, positions snap to pixels, and `fit` scales by whole numbers. `'strict'` also draws the
   * scene at its logical size, and scales that up.
   * @default false
   */
  pixelArt?: boolean | 'strict' | undefined;
  /** `'auto'` draws when something has changed or is animating. `'manual'` draws only when asked. @default 'auto' */
  frameloop?: 'auto' | 'manual' | undefined;
  /** The steps of the draw order, first to last. @default defaultPriorities */
  priorities?: PriorityList | undefined;
  /** Runs when the browser takes the WebGL context away. The picture comes back by itself. */
  onContextLost?: (() => void) | undefined;
  /** Runs when the context is back. */
  onContextRestored?: (() => void) | undefined;
  /** Runs on a click that met nothing with a handler. `x` and `y` are on the canvas. */
  onPointerMissed?: ((event: { x: number; y: number; pointerId: number; nativeEvent: MouseEvent }) => void) | undefined;
}

export const OPTION_RULES: Rules<RootOptions> = {
  width: aSize,
  height: aSize,
  fit: /* @__PURE__ */ oneOf(['contain', 'cover', 'fill']),
  background: /* @__PURE__ */ rule('a CSS colour or a number from 0x000000 to 0xffffff', isColor),
  pixelRatio: aPositiveNumber,
  antialias: aBoolean,
  pixelArt: /* @__PURE__ */ oneOf([true, false, 'strict']),
  frameloop: /* @__PURE__ */ oneOf(['auto', 'manual']),
  priorities: /* @__PURE__ */ rule(
    'a list of one or more priorities',
    (list) => Array.isArray(list) && list.length > 0,
  ),
  onContextLost: aFunction,
  onContextRestored: aFunction,
  onPointerMissed: aFunction,
};

/** `null` stands for an option's default, as `undefined` does. */
export const withoutNulls = <Options extends object>(options: Options): Options =>
  isRecord(options)
    ? (Object.fromEntries(Object.entries(options).map(([name, value]) => [name, value ?? undefined])) as Options)
    : options;
