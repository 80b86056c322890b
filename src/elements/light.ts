import type { LightData, Vector } from '../assets/model.js';
import { lightsFeature } from '../features/lights/index.js';
import type { Box } from '../math/box.js';
import { alphaOf, channelOf, type Color, rgbOf, toLinear } from '../math/color.js';
import type { Matrix } from '../math/matrix.js';
import * as Dirty from '../scene/dirty.js';
import { SceneNode } from '../scene/node.js';
import { aColor, isNumbers, number, optional, prop, type ValuesOf } from '../scene/prop.js';
import type { LightSink, LightSource } from '../scene/scene.js';
import { aNumber, oneOf, rule } from '../validate/rules.js';
import { type CommonProps, commonProps, type NodeOf, type TreeProps } from './common.js';
import { defineElement, type SceneElement } from './element.js';

export interface LightProps extends CommonProps, TreeProps<LightNode> {
  /**
   * Ambient light falls on everything, directional light is parallel, and a point light shines from its position.
   * @default 'directional'
   */
  kind?: 'ambient' | 'directional' | 'point' | undefined;
  /** The colour of the light. @default 0xffffff */
  color?: Color | undefined;
  /** At 1, white light shows a surface that faces it in its own colour. @default 1 */
  intensity?: number | undefined;
  /** The way that a directional light travels. A negative z is into the screen. @default [0, 0, -1] */
  direction?: Vector | undefined;
  /** The distance at which a point light has faded out, in pixels. With none, it does not fade. */
  range?: number | undefined;
}

export interface LightNode extends NodeOf<LightProps, 'kind' | 'color' | 'intensity' | 'direction'> {}

const lightProps = () => ({
  ...commonProps(),
  kind: prop(oneOf(['ambient', 'directional', 'point']), 'directional', Dirty.Geometry),
  color: prop(aColor, 0xffffff, Dirty.Geometry),
  intensity: number(1, Dirty.Geometry),
  direction: prop(
    rule<Vector>('[x, y, z]', (value) => isNumbers(value, 3)),
    [0, 0, -1],
    Dirty.Geometry,
  ),
  range: optional(aNumber, Dirty.Geometry),
});

class LightElement extends SceneNode<ValuesOf<ReturnType<typeof lightProps>>> implements LightSource {
  private readonly light = {
    kind: 'ambient' as LightData['kind'],
    power: [0, 0, 0],
    direction: [0, 0, 0] as Vector,
    range: 0,
    physical: false,
    cone: null,
  };

  override inkBounds(out: Box): Box {
    const { kind, range } = this.values;
    if (kind !== 'point' || range === undefined) return out.setEverywhere();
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
    const { kind, color, intensity, direction, range = Infinity } = this.values;
    const strength = Math.max(intensity, 0) * alphaOf(color);
    for (let i = 0; i < 3; i++) light.power[i] = toLinear(channelOf(rgbOf(color), i)) * strength;
    light.kind = kind;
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
  [lightsFeature],
);
