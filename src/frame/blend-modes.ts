// Each value of the `blend` prop is one row of `BLEND_MODES`. Shaders give a premultiplied colour `s` with alpha `a`,
// and `d` is the pixel that is there.

export const PASSES = ['solid', 'alpha', 'add', 'subtract', 'multiply'] as const;

/** A class of items within a priority, which are drawn together. */
export type Pass = (typeof PASSES)[number];

export type BlendFactor =
  | 'zero'
  | 'one'
  | 'one minus src alpha'
  | 'one minus src color'
  | 'dst color'
  | 'one minus dst alpha'
  | 'constant alpha';
type Factors = readonly [source: BlendFactor, destination: BlendFactor];

/** The blends of CSS that GL's blend function cannot express. Each has a function `B(backdrop, source)` in each back end. */
// prettier-ignore
const MIXES = [
  'overlay', 'darken', 'lighten', 'color-dodge', 'color-burn', 'hard-light', 'soft-light', 'difference', 'exclusion',
  'hue', 'saturation', 'color', 'luminosity',
] as const;

export type Mix = (typeof MIXES)[number];

/** GL's blend function and equation, under the names that regl has for them. */
export interface BlendState {
  readonly func: Readonly<Record<'srcRGB' | 'dstRGB' | 'srcAlpha' | 'dstAlpha', BlendFactor>>;
  readonly equation: { readonly rgb: 'add' | 'reverse subtract'; readonly alpha: 'add' };
  readonly writesColor: boolean;
  /**
   * With this, `s` first becomes `s (1 - dA) + dA B(d / dA, s / a) a`, or with `'copy'`, `d a`. For that the draw reads a
   * copy of the backdrop.
   */
  readonly mix?: Mix | 'copy';
}

const KEEP: Factors = ['zero', 'one'];
const COVER: Factors = ['one', 'one minus src alpha'];

function blendState(
  [srcRGB, dstRGB]: Factors,
  [srcAlpha, dstAlpha]: Factors,
  rgb: BlendState['equation']['rgb'] = 'add',
): BlendState {
  return { func: { srcRGB, dstRGB, srcAlpha, dstAlpha }, equation: { rgb, alpha: 'add' }, writesColor: true };
}

/** `d (1 - a) + s`. */
export const OVER = /* @__PURE__ */ blendState(COVER, COVER);
/** `d constant + s`, in alpha too. */
export const MIX = /* @__PURE__ */ blendState(['one', 'constant alpha'], ['one', 'constant alpha']);
/** `d (1 - a)`, in alpha too. */
export const ERASE = /* @__PURE__ */ blendState(['zero', 'one minus src alpha'], ['zero', 'one minus src alpha']);
/** `d + s (1 - dA)`. */
export const BEHIND = /* @__PURE__ */ blendState(['one minus dst alpha', 'one'], ['one minus dst alpha', 'one']);
/** Lays the copy of the backdrop over the target, as strongly as `a` says. Filters have changed that copy. */
export const FILTERED: BlendState = /* @__PURE__ */ Object.assign({}, OVER, { mix: 'copy' as const });
/** Leaves the colour alone, for a draw of depth or stencil. */
export const NO_COLOR: BlendState = /* @__PURE__ */ Object.assign({}, OVER, { writesColor: false });

interface BlendMode {
  /** The pass of its items. Only `normal` ones can also be `solid`. */
  readonly pass: Pass;
  readonly state: BlendState;
  /** Set if `OVER` gives the same when the shader gives no alpha. Its items then share draws with `normal` ones. */
  readonly adds?: true;
  /** Set if it never clamps, so that fading a lone item is the same as fading its picture. */
  readonly fadesLinearly?: true;
}

/** How an item is mixed with what is already there. */
export type Blend = 'normal' | 'add' | 'subtract' | 'multiply' | 'screen' | 'erase' | Mix;

const mixing = (mix: Mix): BlendMode => ({
  pass: 'alpha',
  state: { ...OVER, mix },
  fadesLinearly: true,
});

export const BLEND_MODES: Readonly<Record<Blend, BlendMode>> = {
  normal: { pass: 'alpha', state: OVER, fadesLinearly: true },
  add: { pass: 'add', state: blendState(['one', 'one'], KEEP), adds: true },
  subtract: { pass: 'subtract', state: blendState(['one', 'one'], KEEP, 'reverse subtract') },
  multiply: { pass: 'multiply', state: blendState(['dst color', 'one minus src alpha'], KEEP), fadesLinearly: true },
  screen: { pass: 'alpha', state: blendState(['one', 'one minus src color'], COVER), fadesLinearly: true },
  erase: { pass: 'alpha', state: ERASE, fadesLinearly: true },
  ...(Object.fromEntries(MIXES.map((mix) => [mix, mixing(mix)])) as Record<Mix, BlendMode>),
};

export const BLENDS = Object.keys(BLEND_MODES) as Blend[];

/** The state that our own shaders draw a blend with. */
export const batchStateOf = (blend: Blend): BlendState => (BLEND_MODES[blend].adds ? OVER : BLEND_MODES[blend].state);
