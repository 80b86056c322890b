import {
  AnimatedSprite,
  Group,
  Translucent,
  useFrame,
  type GroupNode,
  type MapObject,
  type Point,
  type TranslucentNode,
} from 'multiplane';
import { useRef, type Ref } from 'react';
import { Art, useSprites } from './art';

export type Facing = 'up' | 'down' | 'left' | 'right';

export const facingOf = ({ x, y }: Point): Facing =>
  Math.abs(x) >= Math.abs(y) ? (x < 0 ? 'left' : 'right') : y < 0 ? 'up' : 'down';

/** Its origin is at its feet, which is what the room sorts by. */
export function Person({
  who,
  facing = 'down',
  walking = false,
  ...props
}: Point & { who: string; facing?: Facing; walking?: boolean; ref?: Ref<GroupNode> }) {
  const steps = useSprites().animations[`${who}-${facing}`]!;
  return (
    <Group name={who} {...props}>
      <AnimatedSprite frames={walking ? steps : [steps[0]!]} fps={8} anchor={[0.5, 0.9]} lit />
    </Group>
  );
}

/** Its arms and its face lie over its body, and yet nothing of it shows through the rest as it fades. */
function Ghost({ x, y, hasLight }: Point & { hasLight: boolean }) {
  const whole = useRef<TranslucentNode>(null);
  const afloat = useRef<GroupNode>(null);
  useFrame((_, time) => {
    whole.current!.opacity = 0.62 + Math.sin(time * 1.3) * 0.25;
    afloat.current!.y = Math.sin(time * 2) * 2 - 16;
  });
  return (
    <Translucent ref={whole} name="ghost" x={x} y={y} sort="tree" opacity={0.62}>
      <Group ref={afloat} y={-16}>
        <Art frame="ghost-body" />
        <Art frame="ghost-face" x={-1} y={-2} />
        <Art frame="lantern" x={-11} y={8} color={hasLight ? 'white' : '#667'} />
        <Art frame="ghost-arm" x={-8} y={2} />
        <Art frame="ghost-arm" x={7} y={3} />
        <Art frame="glow" x={-11} y={9} blend="add" visible={hasLight} />
      </Group>
    </Translucent>
  );
}

/** Whoever or whatever a mark on the map stands for. */
export function Mark({ mark: { class: kind, name, x, y }, found }: { mark: MapObject; found: readonly string[] }) {
  if (kind === 'person') return <Person who={name} x={x} y={y} />;
  if (kind === 'ghost') return <Ghost x={x} y={y} hasLight={found.includes('key')} />;
  return <Art name={name} frame={name} x={x} y={y} anchor={[0.5, 1]} lit />;
}
