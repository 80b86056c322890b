import { Clock } from '../scene/clock.js';
import { SceneNode } from '../scene/node.js';
import { optional, prop, type ValuesOf } from '../scene/prop.js';
import { aSize, rule } from '../validate/rules.js';
import { commonProps, type CommonProps, type NodeOf, type TreeProps } from './common.js';
import { defineElement, type SceneElement } from './element.js';

export interface ClockProps extends CommonProps, TreeProps<ClockNode> {
  /** Multiplies the speed of time for all that is under it. 0 pauses. @default 1 */
  speed?: number | undefined;
}

export interface ClockNode extends NodeOf<ClockProps, 'speed'> {}

const clockProps = () => ({
  ...commonProps(),
  speed: prop(aSize, 1, 0),
  clock: optional(
    rule<Clock>('a clock', (value) => value instanceof Clock),
    0,
  ),
});

class ClockElement extends SceneNode<ValuesOf<ReturnType<typeof clockProps>>> {
  override get nearestClock(): Clock {
    return this.values.clock!;
  }

  override onMount(): void {
    const clock = this.values.clock!;
    clock.speed = this.values.speed;
    clock.time = clock.parent!.time;
    this.scene.clocks.push(clock);
  }

  override onChange(name: string, old: unknown): void {
    super.onChange(name, old);
    this.values.clock!.speed = this.values.speed;
    this.scene.wake();
  }

  override onUnmount(): void {
    const { clocks } = this.scene;
    clocks.splice(clocks.indexOf(this.values.clock!), 1);
  }
}

/** The node inside `<Clock>`, which also gives the same clock to hooks. */
export const ClockHost: SceneElement<ClockProps & { clock: Clock }> = /* @__PURE__ */ defineElement(
  'Clock',
  ClockElement,
  /* @__PURE__ */ clockProps(),
);
