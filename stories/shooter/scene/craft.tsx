import { Circle, Group, Layer, Sprite, Translucent, type SpriteProps } from 'multiplane';
import { BONE, jointsOf, SHOULDER } from '../rules/boss';
import type { Boss, Enemy, Game } from '../rules/state';

/** It is written inside its craft, and drawn under every craft. */
const Shadow = (props: SpriteProps) => (
  <Sprite priority="before-enemy" x={26} y={44} scale={0.7} color="#39456e" blend="multiply" opacity={0.6} {...props} />
);

function Flame({ time, length, ...props }: SpriteProps & { time: number; length: number }) {
  const height = length * (1 + Math.sin(time * 53 + (props.x ?? 0)) * 0.14);
  return (
    <Sprite src="shooter/flame.svg" blend="add" anchor={[0.5, 0.1]} width={length * 0.36} height={height} {...props}>
      <Sprite src="shooter/flame.svg" blend="add" anchor={[0.5, 0.1]} width={length * 0.18} height={height * 0.6} />
    </Sprite>
  );
}

export function PlayerShip({ player: { x, y, bank, grace }, time }: { player: Game['player']; time: number }) {
  const hull = { src: 'shooter/player.svg', width: 60, rotationY: bank * 0.7 };
  return (
    <Layer name="player" priority="player" x={x} y={y}>
      <Shadow {...hull} />
      <Group priority="before-player">
        {[-7, 7].map((side) => (
          <Flame key={side} x={side} y={26} length={44} color="#2f9dff" time={time} />
        ))}
      </Group>
      <Sprite {...hull} flash={grace > 0 ? 0.4 + Math.sin(grace * 30) * 0.4 : 0} />
      <Sprite src="shooter/ring.svg" width={84} color="#5ee6ff" blend="add" opacity={grace} />
      <Circle radius={3.5} fill="white" stroke="#ff8a3d" strokeWidth={1.5} />
    </Layer>
  );
}

const LOOKS = {
  dart: { width: 44, engines: [-5, 5], stern: -18, flame: 22 },
  spinner: { width: 48, engines: [], stern: 0, flame: 0 },
  gunship: { width: 112, engines: [-24, 24], stern: -37, flame: 42 },
};

export function EnemyCraft({ kind, x, y, heading, flash, age }: Enemy) {
  const { width, engines, stern, flame } = LOOKS[kind];
  const hull = { src: `shooter/${kind}.svg`, width, rotation: heading - Math.PI / 2 };
  return (
    <Layer name={kind} priority="enemy" x={x} y={y}>
      <Shadow {...hull} />
      <Sprite {...hull} flash={flash * 0.6}>
        {engines.map((side) => (
          <Flame key={side} x={side} y={stern} rotation={Math.PI} length={flame} color="#ff6a2a" time={age} />
        ))}
      </Sprite>
    </Layer>
  );
}

/** Each part hangs from the one before it. */
function Arm({ joints: [angle, ...rest], flash, y = 0 }: { joints: number[]; flash: number; y?: number }) {
  const part = rest.length > 0 ? { src: 'shooter/arm.svg', width: 30 } : { src: 'shooter/claw.svg', width: 52 };
  return (
    <Sprite {...part} y={y} anchor={[0.5, 0.19]} rotation={angle} flash={flash}>
      {rest.length > 0 && <Arm joints={rest} flash={flash} y={BONE} />}
    </Sprite>
  );
}

const ENGINES = [-56, -24, 24, 56].map((x) => ({ x, y: Math.abs(x) > 30 ? -56 : -66 }));

/** Its parts fade as one picture, so no joint shows through another. The nozzles, outside the fade, give it away. */
export function BossCraft({ boss }: { boss: Boss }) {
  const { x, y, cloak, age } = boss;
  const flash = boss.flash * 0.3;
  return (
    <Layer priority="enemy" x={x} y={y}>
      <Translucent name="boss" sort="tree" opacity={1 - cloak * (0.58 + Math.sin(age * 4) * 0.06)}>
        <Shadow src="shooter/boss.svg" width={220} x={40} y={80} />
        {ENGINES.map((at) => (
          <Flame key={at.x} {...at} rotation={Math.PI} length={86} color="#ff6a2a" time={age} />
        ))}
        {[-1, 1].map((side) => (
          <Group key={side} x={SHOULDER.x * side} y={SHOULDER.y} scaleX={side}>
            <Arm joints={jointsOf(boss)} flash={flash} />
          </Group>
        ))}
        <Sprite src="shooter/boss.svg" width={220} flash={flash} />
        <Sprite src="shooter/glow.svg" y={2} width={90 + Math.sin(age * 6) * 14} color="#ff4a5a" blend="add" />
      </Translucent>
      {ENGINES.map((at) => (
        <Sprite key={at.x} {...at} name="engine" src="shooter/glow.svg" width={58} color="#ff8a3a" blend="add" />
      ))}
    </Layer>
  );
}
