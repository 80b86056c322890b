import { AnimatedSprite, useAtlas, type Point } from 'multiplane';

/** Where a stroll through the village has come to. */
export const strollAt = (time: number): Point => ({
  x: 250 + Math.sin(time * 0.35) * 80,
  y: 352 + Math.sin(time * 0.7 + 1) * 44,
});

export function Hero({ x, y }: Point) {
  const { animations } = useAtlas('maps/hero.png', { frameWidth: 12, frameHeight: 16 });
  return <AnimatedSprite frames={animations.all} fps={5} anchor={[0.5, 0.875]} x={x} y={y} />;
}
