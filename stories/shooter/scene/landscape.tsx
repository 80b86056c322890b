import { Camera, Group, Layer, Light, Model, Sprite } from 'multiplane';
import { HEIGHT, WIDTH } from '../rules/state';
import { landOf, STRETCH } from './lands';

const SPEED = 120;
const CLOUDS = Array.from({ length: 9 }, (_, i) => ({
  src: `shooter/cloud-${(i % 3) + 1}.svg`,
  x: Math.sin(i * 2.4 + 1) * 270,
  y: (i * STRETCH) / 9,
  z: 170 + (i % 4) * 28,
  width: 230 + (i % 3) * 50,
}));

/** The ground and its clouds, under a camera of their own. `time` is how long they have scrolled. */
export function Landscape({ stage, time }: { stage: number; time: number }) {
  const { geometry, sun, mist, cloud } = landOf(stage);
  const flown = time * SPEED;
  return (
    <Layer priority="background">
      <Camera x={0} y={0} rotationX={-0.68} perspective={760}>
        <Light kind="ambient" color={mist} intensity={0.4} />
        <Light color={sun} intensity={0.8} direction={[0.8, -0.1, -0.65]} />
        {[0, 1].map((i) => (
          <Model key={i} geometry={geometry} y={(flown % STRETCH) + 440 - i * STRETCH} />
        ))}
        {CLOUDS.map(({ src, x, y, z, width }, i) => (
          <Group key={i} x={x} y={((flown * 1.3 + y) % STRETCH) - 1250}>
            <Sprite src={src} x={70} y={30} width={width} color="#061233" opacity={0.3} />
            <Sprite src={src} z={z} width={width} color={cloud} opacity={0.85} />
          </Group>
        ))}
      </Camera>
      <Sprite
        src="shooter/mist.svg"
        anchor={0}
        x={-20}
        y={-20}
        z={2000}
        width={WIDTH + 40}
        height={HEIGHT * 0.6}
        color={mist}
        opacity={0.75}
      />
    </Layer>
  );
}
