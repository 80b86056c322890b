import { useRef } from 'react';
import {
  AnimatedSprite,
  blur,
  box,
  Circle,
  createShader,
  createTexture,
  Effect,
  greyscale,
  Mask,
  Fade,
  Light,
  Line,
  Model,
  Mesh,
  Rope,
  TileMap,
  createTileMap,
  RenderTexture,
  useRenderTexture,
  Particles,
  Path,
  linearGradient,
  outline,
  Polygon,
  PostProcess,
  vignette,
  Rect,
  Sprite,
  Swarm,
  Text,
  Translucent,
  Group,
  View,
} from 'multiplane';

function paint(side, texelAt, options) {
  const data = Array.from({ length: side * side }, (_, i) => texelAt(i % side, Math.floor(i / side))).flat();
  return createTexture({ data, width: side, height: side }, options);
}

const picture = paint(4, (x, y) => [x * 80, y * 80, 200, 255 - x * 20]);
const mipmapped = paint(32, (x) => [(x % 2) * 255, 90, 0, 255], { mipmaps: true });
const columns = { x: Float32Array.of(4, 12), y: Float32Array.of(56, 58) };

const tinted = createShader('vec4 shade(vec2 at) { return picture(at) * texture(map, uvOf(at)); }', { map: picture });

const map = createTileMap({ frames: [picture], data: [0, -1, 0], columns: 3 });

function Inset({ color }) {
  const texture = useRenderTexture(6, 6);
  return (
    <>
      <RenderTexture texture={texture}>
        <Circle x={3} y={3} radius={3} fill={color} />
      </RenderTexture>
      <Sprite src={texture} x={60} y={50} />
    </>
  );
}

function Twice({ color }) {
  const world = useRef(null);
  return (
    <>
      <Group ref={world} x={50} y={28}>
        <Circle radius={2} fill={color} />
      </Group>
      <View of={world} camera={{ x: 0, y: 0, zoom: 2 }} x={4} y={36} width={6} height={6} />
    </>
  );
}

/** One of each element but `Draw`, on 64 x 64. */
export const AllButDraw = ({ color = 'gold', src = picture }) => (
  <>
    <Sprite src={src} x={8} y={8} width={12} color={color} />
    <Sprite src={picture} x={24} y={8} width={12} slice={1} tile lit />
    <Sprite src={mipmapped} x={40} y={8} width={9} />
    <AnimatedSprite frames={[picture]} x={56} y={8} />
    <Text x={12} y={24} color={color}>
      Hi
    </Text>
    <Rect x={32} y={24} width={10} height={8} cornerRadius={3} stroke={color} />
    <Circle x={46} y={24} radius={5} />
    <Line points={[54, 18, 60, 30]} />
    <Polygon points={[40, 50, 60, 52, 50, 62]} />
    <Path
      x={20}
      y={44}
      d="M0 0q6-8 6 4z"
      fill={linearGradient({ stops: [color, 'red'] })}
      shadow={{ blur: 1 }}
      blend="difference"
    />
    <Light kind="point" x={10} y={30} z={40} color={color} shadows />
    <Light kind="spot" x={-10} y={40} z={40} direction={[1, 0, -2]} shadows />
    <Sprite lit castShadow src={picture} normalMap={picture} x={22} y={34} width={6} />
    <Translucent opacity={0.5} x={12} y={40}>
      <Model castShadow geometry={box(10)} texture={picture} rotationY={0.5} rotationX={0.4} />
      <Sprite width={6} x={4} />
    </Translucent>
    <Translucent opacity={0.7} x={32} y={40}>
      <Sprite width={10} color="navy" />
      <Sprite width={10} x={4} color={color} blend="add" />
    </Translucent>
    <Mask x={48} y={40} shape={<Circle radius={4} />}>
      <Sprite width={10} color={color} />
      <Sprite width={6} color="navy" blend="add" />
    </Mask>
    <Effect x={58} y={40} blur={1} glow={3} colorMatrix={greyscale(0.5)} shader={tinted()}>
      <Sprite width={4} color={color} />
    </Effect>
    <Sprite x={20} y={60} width={6} shader={tinted()} />
    <Swarm src={picture} columns={columns} />
    <Particles x={28} y={56} burst={3} size={5} spawnX={[-5, 5]} />
    <TileMap src={map} x={20} y={30} />
    <Mesh x={2} y={46} positions={[0, 0, 6, 0, 0, 6]} color={color} />
    <Rope src={picture} points={[34, 62, 38, 56, 42, 62]} />
    <Inset color={color} />
    <Twice color={color} />
    <Sprite src={picture} x={44} y={16} width={6} cornerRadius={2} shadow={{ y: 1, blur: 1, color }} />
    <Effect x={30} y={16} filters={[outline({ color })]}>
      <Sprite width={3} />
    </Effect>
    <Circle x={24} y={14} radius={4} backdropFilters={[blur(1)]} />
    <PostProcess filters={[vignette({ strength: 0.2 })]} />
    <Fade opacity={0.1} color="teal" />
  </>
);
