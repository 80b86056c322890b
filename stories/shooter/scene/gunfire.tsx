import { Layer, Sprite, Swarm, useTexture } from 'multiplane';
import type { Game } from '../rules/state';

export const Shots = ({ shots }: Pick<Game, 'shots'>) => (
  <Layer priority="shot">
    {shots.map(({ id, x, y, heading }) => (
      <Sprite key={id} src="shooter/shot.svg" x={x} y={y} rotation={heading} width={14} blend="add" />
    ))}
  </Layer>
);

/** The rules' own arrays are drawn twice: first to darken the ground, so that a bullet stands out on any. */
export function Bullets({ bullets: { count, x, y, kind } }: Pick<Game, 'bullets'>) {
  const frames = useTexture(['shooter/bullet-rose.svg', 'shooter/bullet-gold.svg', 'shooter/bullet-ice.svg']);
  return (
    <>
      <Swarm
        priority="before-bullet"
        src="shooter/glow.svg"
        columns={{ x, y }}
        count={count}
        width={26}
        blend="subtract"
        opacity={0.5}
      />
      <Swarm
        name="bullets"
        priority="bullet"
        frames={frames}
        columns={{ x, y, frame: kind }}
        count={count}
        width={13}
      />
    </>
  );
}
