import { box, Layer, Particles, useFrame, type ParticlesNode } from 'multiplane';
import { useRef } from 'react';
import type { Game } from '../rules/state';

const GLOW = { src: 'shooter/glow.svg', blend: 'add' } as const;

/** One emitter for each kind of thing that flies out, shared by all blasts. */
export function Explosions({ game }: { game: Game }) {
  const smoke = useRef<ParticlesNode>(null);
  const debris = useRef<ParticlesNode>(null);
  const fire = useRef<ParticlesNode>(null);
  const glare = useRef<ParticlesNode>(null);
  const ring = useRef<ParticlesNode>(null);
  const sparks = useRef<ParticlesNode>(null);
  const score = useRef<ParticlesNode>(null);
  useFrame(
    () => {
      for (const { x, y, size, points } of game.blasts.splice(0)) {
        const reach = Math.sqrt(size);
        sparks.current!.emit(Math.ceil(size * 14), { x, y, speed: [100 * reach, 420 * reach] });
        if (size < 0.5) continue;
        smoke.current!.emit(Math.ceil(size * 5), { x, y, speed: [10, 70 * reach], size: [50 * reach, 90 * reach] });
        debris.current!.emit(Math.ceil(size * 8), { x, y, speed: [50, 190 * reach] });
        fire.current!.emit(Math.ceil(size * 12), { x, y, speed: [10, 170 * reach], size: [36 * reach, 80 * reach] });
        glare.current!.emit(1, { x, y, size: 170 * reach });
        ring.current!.emit(1, { x, y, size: 130 * size });
        if (points > 0) score.current!.emit(1, { x, y, text: points });
      }
    },
    // After the rules have moved.
    { order: 1 },
  );
  return (
    <>
      <Layer priority="before-shot">
        <Particles
          ref={smoke}
          src="shooter/cloud-1.svg"
          color="#1c1626"
          life={[0.8, 1.4]}
          angle={[0, 6]}
          drag={2}
          gravity={130}
          sizeOverLife={[0.6, 1.5]}
          opacityOverLife={[0, 0.7, 0.35, 0]}
        />
        <Particles
          ref={debris}
          name="debris"
          z={20}
          model={box(10, 6, 2)}
          color="#c9556a"
          size={[5, 12]}
          spin={[-12, 12]}
          life={[0.7, 1.3]}
          drag={1}
          gravity={200}
          sizeOverLife={[1, 1, 0]}
        />
      </Layer>
      <Layer priority="before-player">
        <Particles
          ref={fire}
          src="shooter/cloud-2.svg"
          life={[0.4, 0.85]}
          angle={[0, 6]}
          drag={4}
          colorOverLife={['#fff6c0', '#ffb12e', '#f0481c', '#5a1424']}
          opacityOverLife={[1, 1, 0.8, 0]}
        />
        <Particles ref={glare} {...GLOW} color="#ff8a3a" speed={0} life={0.35} opacityOverLife={[1, 0]} />
        <Particles
          ref={ring}
          src="shooter/ring.svg"
          blend="add"
          color="#ffc98a"
          speed={0}
          life={0.45}
          sizeOverLife={[0.1, 0.65, 0.9, 1]}
          opacityOverLife={[0.9, 0.35, 0]}
        />
        <Particles
          ref={sparks}
          {...GLOW}
          color="#ffe9a8"
          size={[6, 13]}
          life={[0.2, 0.6]}
          drag={3}
          sizeOverLife={[1, 0]}
        />
        <Particles
          ref={score}
          name="points"
          priority="before-bullet"
          fontSize={15}
          fontWeight={800}
          stroke="#14152b"
          strokeWidth={4}
          direction={-Math.PI / 2}
          speed={36}
          life={0.9}
          opacityOverLife={[1, 1, 0]}
        />
      </Layer>
    </>
  );
}
