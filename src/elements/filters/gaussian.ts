// The blur that `blur`, `glow` and `dropShadow` share: the picture is shrunk, and smeared across and then down.
import type { Feature } from '../../features/feature.js';
import { programsOf } from '../../features/filter/index.js';
import { clamp01 } from '../../math/color.js';
import type { Point } from '../../math/matrix.js';
import { COPY, type FilterChain, type Kernel, type Layer, type Pass } from '../../scene/filter-chain.js';
import { BLUR_REACH } from '../../scene/filters.js';

/** In device pixels. A wider blur is drawn as this one, and a narrower one changes nothing. */
const WIDEST = 512;
const NARROWEST = 0.25;
/** A picture is shrunk until its blur is about this many texels: enough that stretching it again shows no facets. */
const LEAST_SIGMA = 2.5;
/** From here on, halving the picture saves more than it spoils. */
const FIRST_HALVED = 2.75;

/** The mean of a square of pixels, less what is under a threshold. Its parameters are the taps on a side, the pixels between them, and that threshold. */
export const SHRINK: Kernel = {
  glsl: `float taps = param(0).x, stride = param(0).y, threshold = param(0).z, middle = (taps - 1.) * .5;
  for (float y = 0.; y < taps; y++) {
    for (float x = 0.; x < taps; x++) {
      vec4 t = fetch(at + (vec2(x, y) - middle) * stride);
      float light = max(t.r, max(t.g, t.b));
      color += threshold > 0. ? t * clamp((light - threshold) / max(light * (1. - threshold), 1e-4), 0., 1.) : t;
    }
  }
  return color / (taps * taps);`,
  run(pixel, color) {
    const { at, params } = pixel;
    const [taps, stride, threshold] = [params[0]!, params[1]!, params[2]!];
    const middle = (taps - 1) / 2;
    color.fill(0);
    for (let y = 0; y < taps; y++) {
      for (let x = 0; x < taps; x++) {
        const texel = pixel.fetch(at.x + (x - middle) * stride, at.y + (y - middle) * stride);
        const light = Math.max(texel[0], texel[1], texel[2]);
        const share = threshold > 0 ? clamp01((light - threshold) / Math.max(light * (1 - threshold), 1e-4)) : 1;
        for (let i = 0; i < 4; i++) color[i]! += (texel[i]! * share) / (taps * taps);
      }
    }
  },
};

/** A Gaussian. Its parameters are the axis, `-1 / (2 sigma^2)` in texels, and how many pairs of texels it weighs. */
export const SMEAR: Kernel = {
  glsl: `vec2 axis = param(0).xy, texel = texelAt(at);
  float falloff = param(0).z, pairs = param(0).w, along = dot(texel, axis), total = 0.;
  // From here to the centre of the first texel.
  float away = floor(along - pairs + .625) + .5 - along;
  // Each weight is the one before times a ratio, and each ratio the one before times a constant.
  float weight = exp(falloff * away * away), ratio = exp(falloff * (2. * away + 1.)), change = exp(2. * falloff);
  for (float i = 0.; i < pairs; i++) {
    float second = weight * ratio, both = weight + second + 1e-30;
    // One filtered tap between two texels weighs both.
    color += tap(texel + axis * (away + 2. * i + second / both)) * both;
    total += both;
    weight = second * ratio * change;
    ratio *= change * change;
  }
  return color / total;`,
  run(pixel, color) {
    const { params } = pixel;
    const [axisX, axisY, falloff, pairs] = [params[0]!, params[1]!, params[2]!, params[3]!];
    const { x, y } = pixel.texelAt(pixel.at);
    const along = x * axisX + y * axisY;
    const away = Math.floor(along - pairs + 0.625) + 0.5 - along;
    const change = Math.exp(2 * falloff);
    let weight = Math.exp(falloff * away * away);
    let ratio = Math.exp(falloff * (2 * away + 1));
    let total = 0;
    color.fill(0);
    for (let pair = 0; pair < pairs; pair++) {
      const second = weight * ratio;
      const both = weight + second + 1e-30;
      const step = away + 2 * pair + second / both;
      const texel = pixel.tap(x + axisX * step, y + axisY * step);
      for (let i = 0; i < 4; i++) color[i]! += texel[i]! * both;
      total += both;
      weight = second * ratio * change;
      ratio *= change * change;
    }
    for (let i = 0; i < 4; i++) color[i]! /= total;
  },
};

/** It only lets the programs of a blur be linked ahead. */
export const gaussianFeature: Feature = {
  name: 'gaussian',
  programs: () => [programsOf(SHRINK, 1)[0]!, ...programsOf(SMEAR, 1), ...programsOf(COPY, 0)],
};

/** `variance` is in device pixels. */
function smear(chain: FilterChain, source: Layer, axis: 0 | 1, variance: number): Pass {
  const step = axis === 0 ? source.stepX : source.stepY;
  const sigma = Math.max(Math.sqrt(variance) / step, NARROWEST);
  const pairs = Math.ceil(sigma * BLUR_REACH + 0.5);
  return chain.read(source, pairs * step).add(SMEAR, [1 - axis, axis, -0.5 / sigma ** 2, pairs]);
}

export interface BlurOptions {
  /** Only what is brighter than this is kept. */
  readonly threshold?: number;
  /** How far the result is moved, in device pixels. */
  readonly offset?: Point;
}

/** Blurs the picture by a standard deviation in its own pixels. Returns the last pass, which reads another layer. */
export function blurred(chain: FilterChain, ownSigma: number, { threshold = 0, offset }: BlurOptions = {}): Pass {
  const sigma = Math.min(ownSigma * chain.scale.density, WIDEST);
  const step = Math.max(Math.floor(sigma / LEAST_SIGMA / 2) * 2, sigma < FIRST_HALVED ? 1 : 2);
  // What lies past an edge is made before the picture is shrunk, since the edge would otherwise be as thick as a texel.
  const border = chain.edges === 'clear' ? 0 : Math.ceil((sigma * BLUR_REACH) / step) + 2;
  // Shrinking and stretching blur by themselves, and variances add.
  const shrinking = (step * step - 1) / 12;
  const stretching = step > 1 ? (step * step) / 6 : 0;
  // A smear filters across its axis but not along it, so the first takes whole pixels along x, and the last takes the rest.
  const { x = 0, y = 0 } = offset ?? {};
  const first = (pass: Pass) => chain.store(pass.moveSource(Math.round(x), y), step, step, border);
  const last = (pass: Pass) => pass.moveSource(x - Math.round(x), 0);
  const copy = (source: Layer) => chain.read(source, 0).add(COPY, []);

  if (threshold === 0 && sigma < NARROWEST) return last(copy(first(copy(chain.picture))));
  if (threshold === 0 && (step === 1 || (step === 2 && chain.isSmall && border === 0))) {
    const across = first(smear(chain, chain.picture, 0, sigma ** 2 - stretching));
    return last(smear(chain, across, 1, sigma ** 2 - shrinking));
  }
  const variance = sigma ** 2 - shrinking - stretching;
  // One filtered tap weighs four pixels, but a threshold must see each by itself.
  const stride = threshold > 0 ? 1 : 2;
  const shrunk = first(chain.read(chain.picture, step).add(SHRINK, [step / stride, stride, threshold, 0]));
  const across = chain.store(smear(chain, shrunk, 0, variance), step, step, border);
  const down = smear(chain, across, 1, variance);
  return last(step === 1 ? down : copy(chain.store(down, step, step, border)));
}
