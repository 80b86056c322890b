import { isColor, type Color } from '../math/color.js';
import type { PriorityList } from '../scene/priorities.js';
import { aBoolean, aFunction, aPositiveNumber, aSize, isRecord, oneOf, rule, type Rules } from '../validate/rules.js';

export type Fit = 'contain' | 'cover' | 'fill';

/** The options of `createRoot`, which are also props of `<Canvas>`. All but `antialias` can change. */
export interface RootOptions {
  /** The scene's size in logical pixels. By default `<Canvas>` follows its parent, and a root takes its canvas's. */
  width?: number | undefined;
  height?: number | undefined;
  /** Scales the scene to the parent element. By default it is shown at `width` x `height`. */
  fit?: Fit | undefined;
  /** Any colour, `'transparent'` included. Black by default. */
  background?: Color | undefined;
  /** Device pixels to a CSS pixel. By default it follows `devicePixelRatio`. */
  pixelRatio?: number | undefined;
  /** Multisampling, inside a capture as outside. On by default. */
  antialias?: boolean | undefined;
  /** Textures default to nearest, positions snap to pixels, and `fit` scales by whole numbers. `'strict'` also draws the scene at its logical size, and scales that up. */
  pixelArt?: boolean | 'strict' | undefined;
  /** `'auto'`, the default, draws when something has changed or is animating. `'manual'` draws only when asked. */
  frameloop?: 'auto' | 'manual' | undefined;
  /** Replaces `defaultPriorities`. */
  priorities?: PriorityList | undefined;
  /** Only reports: the picture comes back by itself. */
  onContextLost?: (() => void) | undefined;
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
