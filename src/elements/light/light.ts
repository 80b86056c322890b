import type { LightData, Vector } from '../../assets/model.js';
import { lightsFeature } from '../../features/lights/index.js';
import { wallsFeature } from '../../features/walls/index.js';
import type { Box } from '../../math/box.js';
import { alphaOf, channelOf, clamp01, type Color, rgbOf, toLinear } from '../../math/color.js';
import type { Matrix } from '../../math/matrix.js';
import * as Dirty from '../../scene/dirty.js';
import { SceneNode } from '../../scene/node.js';
import { aColor, boolean, isNumbers, number, optional, prop, type ValuesOf } from '../../scene/prop.js';
import type { LightSink, LightSource } from '../../scene/scene.js';
import { aNumber, aSize, oneOf, rule } from '../../validate/rules.js';
import { type CommonProps, commonProps, type NodeOf, type TreeProps } from '../common.js';
import { defineElement, type SceneElement } from '../element.js';
import { outlinesOf } from './outlines.js';

export interface LightProps extends CommonProps, TreeProps<LightNode> {
  /**
   * Ambient light falls on everything, directional light is parallel, a point light shines from its position, and a
   * spot light does so within a cone.
   * @default 'directional'
   */
  kind?: 'ambient' | 'directional' | 'point' | 'spot' | undefined;
  /** The colour of the light. @default 0xffffff */
  color?: Color | undefined;
  /** At 1, white light shows a surface that faces it in its own colour. @default 1 */
  intensity?: number | undefined;
  /** The way that a directional or a spot light travels. A negative z is into the screen. @default [0, 0, -1] */
  direction?: Vector | undefined;
  /** The distance at which a point or a spot light has faded out, in pixels. With none, it does not fade. */
  range?: number | undefined;
  /** The whole cone of a spot light, in radians. @default Math.PI / 3 */
  angle?: number | undefined;
  /** From 0 to 1: the share of that cone that fades toward its edge. @default 0.2 */
  softness?: number | undefined;
  /** Whether elements with `castShadow` block it. @default false */
  shadows?: boolean | undefined;
  /** The size of its source in pixels, which softens those shadows. @default 0 */
  radius?: number | undefined;
}

export interface LightNode extends NodeOf<
  LightProps,
  'kind' | 'color' | 'intensity' | 'direction' | 'angle' | 'softness' | 'shadows' | 'radius'
> {}

const lightProps = () => ({
  ...commonProps(),
  kind: prop(oneOf(['ambient', 'directional', 'point', 'spot']), 'directional', Dirty.Geometry),
  color: prop(aColor, 0xffffff, Dirty.Geometry),
  intensity: number(1, Dirty.Geometry),
  direction: prop(
    rule<Vector>('[x, y, z]', (value) => isNumbers(value, 3)),
    [0, 0, -1],
    Dirty.Geometry,
  ),
  range: optional(aNumber, Dirty.Geometry),
  angle: prop(aSize, Math.PI / 3, Dirty.Geometry),
  softness: number(0.2, Dirty.Geometry),
  shadows: boolean(false, Dirty.Geometry),
  radius: prop(aSize, 0, Dirty.Geometry),
});

class LightElement extends SceneNode<ValuesOf<ReturnType<typeof lightProps>>> implements LightSource {
  private readonly light = {
    kind: 'ambient' as LightData['kind'],
    power: [0, 0, 0],
    direction: [0, 0, 0] as Vector,
    range: 0,
    physical: false,
    cone: null as LightData['cone'],
    shadows: false,
    radius: 0,
  };

  override inkBounds(out: Box): Box {
    const { kind, range } = this.values;
    if ((kind !== 'point' && kind !== 'spot') || range === undefined) return out.setEverywhere();
    out.clear().addPoint(-range, -range, -range);
    out.addPoint(range, range, range);
    return out;
  }

  override onMount(): void {
    this.scene.lights.add(this);
  }

  override onUnmount(): void {
    this.scene.lights.delete(this);
  }

  emitLights(sink: LightSink, world: Readonly<Matrix>): void {
    const { light } = this;
    const { kind, color, intensity, direction, range = Infinity, angle, softness, shadows, radius } = this.values;
    const half = Math.min(angle / 2, Math.PI);
    const strength = Math.max(intensity, 0) * alphaOf(color);
    for (let i = 0; i < 3; i++) light.power[i] = toLinear(channelOf(rgbOf(color), i)) * strength;
    light.kind = kind === 'spot' ? 'point' : kind;
    light.cone = kind === 'spot' ? [Math.cos(half * (1 - clamp01(softness))), Math.cos(half)] : null;
    light.shadows = shadows;
    light.radius = radius;
    light.direction = direction;
    light.range = range;
    sink.add(light, world);
  }
}

/**
 * Lights the `lit` things under the same camera. A soft default light holds there until an ambient or directional
 * light appears.
 */
export const Light: SceneElement<LightProps> = /* @__PURE__ */ defineElement(
  'Light',
  LightElement,
  /* @__PURE__ */ lightProps(),
  [lightsFeature, /* @__PURE__ */ wallsFeature(outlinesOf)],
);
