import type { Meta, StoryObj } from '@storybook/react-vite';
import {
  blur,
  Canvas,
  Circle,
  createShader,
  displace,
  dropShadow,
  Effect,
  glow,
  Group,
  hue,
  lut,
  outline,
  pixelate,
  Rect,
  saturation,
  Sprite,
  Text,
  vignette,
  type EffectProps,
} from 'multiplane';
import { slider } from '../parts/controls';
import { propsOf } from '../parts/props';
import { Robot } from '../parts/robot';
import { SEPIA, WAVES } from '../parts/tables';
import { useTime } from '../parts/use-time';

export default { title: 'Elements/Effect', tags: ['autodocs'], argTypes: propsOf('Effect') } satisfies Meta;

/** It draws its children as one picture, and filters that. */
export const Basic: StoryObj<EffectProps & { turn: number }> = {
  args: { blur: 0, glow: 14, turn: 1.8 },
  argTypes: { blur: slider(0, 30), glow: slider(0, 40), turn: slider(0, 6.28) },
  render: ({ turn, ...props }) => (
    <Canvas width={640} height={360}>
      <Sprite src="art/space.svg" anchor={0} />
      <Group x={190} y={185} scale={1.3}>
        <Robot />
      </Group>
      <Effect x={450} y={185} scale={1.3} colorMatrix={[hue(turn), saturation(1.4)]} {...props}>
        <Robot />
      </Effect>
    </Canvas>
  ),
};

/** `filters` runs a list in order. The last of these has three. */
export const EachFilter: StoryObj<{ amount: number }> = {
  args: { amount: 1 },
  argTypes: { amount: slider(0, 3) },
  render: ({ amount }) => (
    <Canvas width={640} height={400} background="#3d4a7a">
      {Object.entries({
        blur: [blur(3 * amount)],
        dropShadow: [dropShadow({ x: 9 * amount, y: 9 * amount, blur: 3, color: '#000b' })],
        outline: [outline({ width: 5 * amount, color: '#ffd35c' })],
        glow: [glow({ radius: 9 * amount, strength: 2, color: '#4ff0ff' })],
        hue: [hue(2.2 * amount)],
        lut: [lut(SEPIA)],
        displace: [displace({ map: WAVES, scale: 14 * amount })],
        pixelate: [pixelate(8 * amount)],
        vignette: [vignette({ strength: amount, color: '#ff2d6f' })],
        sticker: [outline({ width: 7 * amount, color: 'white' }), saturation(1.5), dropShadow({ y: 7, blur: 4 })],
      }).map(([name, filters], i) => (
        <Group key={name} x={58 + (i % 5) * 124} y={94 + Math.floor(i / 5) * 192}>
          <Effect scale={0.68} filters={filters}>
            <Robot />
          </Effect>
          <Text x={4} y={88} fontSize={15}>
            {name}
          </Text>
        </Group>
      ))}
    </Canvas>
  ),
};

/** One glow around all the bullets costs the same for ten or ten thousand. */
export const Bloom: StoryObj<{ radius: number; strength: number }> = {
  args: { radius: 9, strength: 2.5 },
  argTypes: { radius: slider(0, 40), strength: slider(0, 6) },
  render: (options) => (
    <Canvas width={640} height={360} background="#070a1c">
      <Sprite src="art/hull.svg" x={320} y={180} scale={0.8} />
      <Effect priority="bullet" x={320} y={180} glow={options}>
        <Spiral />
      </Effect>
    </Canvas>
  ),
};

function Spiral() {
  const time = useTime();
  return Array.from({ length: 180 }, (_, i) => {
    const along = (Math.floor(i / 6) / 30 + time / 8) % 1;
    return (
      <Group key={i} rotation={(i % 6) * 1.047 + along * 2.2 - time / 5}>
        <Rect x={70 + along * 320} width={16} height={5} cornerRadius={2.5} fill={i % 2 ? '#ff4fa3' : '#3fc8ff'} />
      </Group>
    );
  });
}

/** The shader reads what is behind the effect. The circle only says where. */
export const ShockWave: StoryObj<{ depth: number }> = {
  args: { depth: 16 },
  argTypes: { depth: slider(0, 40) },
  render: ({ depth }) => (
    <Canvas width={640} height={360}>
      <Sprite src="art/plates.svg" tile anchor={0} width={640} height={360} />
      <Sprite src="art/hull.svg" x={320} y={180} />
      <Sprite src="art/ship.svg" x={185} y={215} />
      <Wave depth={depth} />
    </Canvas>
  ),
};

const refract = createShader(
  `vec4 shade(vec2 at) {
    float across = (length(at) - radius) / 18.;
    float crest = exp(-across * across) * depth;
    vec2 push = normalize(at) * across * crest * 2.;
    vec3 seen = vec3(backdrop(at - push * 1.2).r, backdrop(at - push).g, backdrop(at - push * .8).b);
    return vec4(seen + vec3(.008, .018, .026) * crest, 1);
  }`,
  { radius: 0, depth: 0 },
);

function Wave({ depth }: { depth: number }) {
  const age = (useTime() / 3) % 1;
  return (
    <Effect
      priority="shot"
      x={320}
      y={180}
      padding={50}
      shader={refract({ radius: age * 400, depth: depth * (1 - age) })}
    >
      <Circle radius={age * 400} />
    </Effect>
  );
}
