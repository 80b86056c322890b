// Random scenes that are mostly off the canvas, as plain data that a test can edit.
import fc from 'fast-check';
import {
  box,
  Camera,
  Circle,
  createTexture,
  createTileMap,
  Effect,
  Fade,
  Group,
  Light,
  Line,
  Mask,
  Mesh,
  Model,
  Path,
  Rect,
  Sprite,
  Text,
  TileMap,
  Translucent,
} from 'multiplane';
import { Flex, Scroll } from 'multiplane/layout';

export const SIZE = { width: 64, height: 48 };
export const PRIORITIES = ['floor', { name: 'actors', sort: 'y' }, 'hud'];

const texture = createTexture({
  width: 2,
  height: 2,
  data: [255, 0, 0, 255, 0, 255, 0, 128, 0, 0, 255, 255, 255, 255, 0, 255],
});
const map = createTileMap({
  frames: [texture],
  data: [0, 0, -1, 0, 0, -1, 0, 0],
  columns: 4,
  tileWidth: 2,
  tileHeight: 2,
});
const cube = box(14, 14, 14);

const often = (value, others) =>
  fc.oneof({ arbitrary: fc.constant(value), weight: 5 }, { arbitrary: others, weight: 1 });
const quarters = (most) => fc.integer({ min: -most * 4, max: most * 4 }).map((count) => count / 4);
const place = fc.oneof(quarters(30), quarters(160));
const color = fc.constantFrom('#e33', '#3c6', '#48f', '#fc3c', 'white');

const common = {
  x: place,
  y: place,
  z: often(0, fc.constantFrom(-20, 10)),
  rotation: often(0, fc.constantFrom(0.6, Math.PI / 2)),
  rotationY: often(0, fc.constantFrom(0, 0, 0.7)),
  scale: often(1, fc.constantFrom(0.5, 3)),
  scaleY: often(1, fc.constantFrom(-1, 0.25, 2)),
  opacity: often(1, fc.constantFrom(0, 0.4, 0.8)),
  visible: often(true, fc.boolean()),
  priority: often(undefined, fc.constantFrom('floor', 'actors', 'hud')),
  color,
  size: fc.constantFrom(6, 20, 90),
  odd: fc.boolean(),
};

const shadow = { x: 30, y: -24, blur: 2 };
const LEAVES = {
  sprite: (props, size, odd) => <Sprite src={texture} width={size} blend={odd ? 'add' : 'normal'} {...props} />,
  wall: (props, size, odd) => <Sprite alpha={false} width={size} lit={odd} {...props} />,
  lit: (props, size) => <Sprite lit width={size * 2} {...props} />,
  rect: (props, size, odd) => (
    <Rect width={size} height={12} cornerRadius={3} shadow={odd ? shadow : undefined} {...props} />
  ),
  ring: (props, size, odd) => (
    <Circle radius={size / 2} stroke="white" strokeWidth={odd ? 40 : 2} strokeScale={!odd} {...props} />
  ),
  path: (props, size, odd) => (
    <Path
      d={`M0 0Q${size} -40 ${size} 0A9 9 0 1 1 4 9`}
      stroke="white"
      strokeWidth={4}
      strokeJoin={odd ? 'miter' : 'round'}
      {...props}
    />
  ),
  line: (props, size, odd) => (
    <Line
      points={[0, 0, size, 4, 0, 8]}
      strokeWidth={5}
      strokeJoin="miter"
      shadow={odd ? shadow : undefined}
      {...props}
    />
  ),
  text: (props, size, odd) => (
    <Text text="WWW mm Wg" fontSize={size / 3 + 6} maxWidth={odd ? 30 : undefined} anchor={odd ? 1 : 0} {...props} />
  ),
  mesh: (props, size) => <Mesh positions={[0, 0, size, 0, 0, -size]} indices={[0, 1, 2]} {...props} />,
  model: (props) => <Model geometry={cube} {...props} rotationX={0.5} />,
  map: (props, size) => <TileMap src={map} {...props} scale={size / 4} />,
  lamp: (props, size) => <Light kind="point" range={size + 30} {...props} z={8} />,
  area: (props, size) => <Group hitArea={{ radius: size }} {...props} />,
  fade: (props, _, odd) => <Fade over={odd} {...props} opacity={0.2} />,
};

const PARENTS = {
  group: (props) => <Group {...props} />,
  unit: (props, odd) => <Group sort={odd ? 'y' : 'tree'} {...props} />,
  sprite: (props) => <Sprite src={texture} width={9} {...props} />,
  translucent: (props, odd) => <Translucent {...props} opacity={odd ? 0.4 : 0.8} />,
  mask: (props, odd, size) => (
    <Mask invert={size === 6} shape={odd ? <Circle radius={size} /> : <Rect width={size * 2} />} {...props} />
  ),
  effect: (props, odd) => <Effect blur={odd ? 1.5 : 5} {...props} />,
  camera: (props, odd) => <Camera zoom={odd ? 2 : 1} {...props} />,
  flex: (props, _, size) => <Flex gap={size} fill="#234" {...props} />,
  scroll: (props, odd, size) => (
    <Scroll
      width={50}
      height={40}
      flexDirection="column"
      overflowAnchor="none"
      scrollY={size}
      cornerRadius={odd ? 8 : 0}
      {...props}
    >
      {props.children}
      <Flex height={200} />
    </Scroll>
  ),
};

export const aLeaf = fc.record({ kind: fc.constantFrom(...Object.keys(LEAVES)), props: fc.record(common) });

/** Some parents have a crowd too: enough children for an index, and for a capture not to be kept whole. */
const aParent = (child) =>
  fc.record({
    kind: fc.constantFrom(...Object.keys(PARENTS)),
    props: fc.record({ ...common, x: quarters(40), y: quarters(40) }),
    crowd: fc.constantFrom(0, 0, 80),
    children: fc.array(child, { maxLength: 4 }),
  });

const aNode = fc.oneof(aLeaf, aParent(aLeaf), aParent(fc.oneof(aLeaf, aParent(aLeaf))));
export const aWorld = fc.array(aNode, { minLength: 3, maxLength: 8 });

/** Many small things close together, which a `Carrier` takes on: straight under the camera, or in a group. */
const aNear = (node) =>
  fc
    .tuple(node, quarters(60), quarters(45))
    .map(([one, x, y]) => ({ ...one, crowd: 0, props: { ...one.props, x, y } }));
export const aBoard = fc
  .tuple(
    fc.array(aNear(fc.oneof(aLeaf, aLeaf, aParent(aLeaf))), { minLength: 30, maxLength: 30 }),
    fc.constantFrom(null, 'group', 'unit', 'translucent'),
  )
  .map(([nodes, kind]) => {
    const children = [
      ...nodes.filter((node) => node.kind !== 'effect'),
      ...Array(40).fill({ kind: 'area', props: { size: 1 } }),
    ];
    return kind ? [{ kind, props: { x: 0, y: 0, scale: 1, odd: true }, crowd: 0, children }] : children;
  });

/** What the camera, or the first node, does in each of several frames. */
export const aGlide = fc.record({
  glide: fc.record({ x: quarters(6), y: quarters(6), times: fc.constantFrom(1, 1, 0.8, 0.93, 0.99, 1.04, 2 ** 0.25) }),
  byParent: fc.boolean(),
});

export const aCamera = fc.record({
  x: place,
  y: place,
  zoom: fc.constantFrom(1, 1, 0.3, 0.75, 2.5),
  rotation: often(0, fc.constant(0.5)),
  rotationX: often(0, fc.constant(0.6)),
  perspective: often(undefined, fc.constant(200)),
});

const anIndex = fc.nat(1000);
export const anEdit = fc.oneof(
  fc.record({ camera: aCamera }),
  fc.record({ pan: fc.tuple(quarters(12), quarters(12)) }),
  fc.record({ at: anIndex, set: fc.record(common, { requiredKeys: [] }) }),
  fc.record({ at: anIndex, set: fc.record({ x: place, y: place }) }),
  fc.record({ at: anIndex, insert: aNode }),
  fc.record({ at: anIndex, remove: fc.constant(true) }),
  fc.record({ at: anIndex, reverse: fc.constant(true) }),
  fc.record({ rest: fc.constant(true) }),
);

/** A world that edits change in place. Each node has a key and a name that last. */
export function createWorld(nodes, camera) {
  let count = 0;
  const crowdOf = (length) =>
    Array.from({ length }, (_, i) => ({
      kind: i % 9 === 0 ? 'rect' : 'sprite',
      props: { x: (i % 10) * 31 - 150, y: Math.floor(i / 10) * 37 - 140, size: 10, odd: false, color: 'white' },
    }));
  const adopt = ({ kind, props, crowd, children }) => ({
    kind,
    props: { ...props, name: `${kind} ${count++}` },
    children: children && [...crowdOf(crowd), ...children].map(adopt),
  });
  const top = nodes.map(adopt);
  const placesIn = (list) =>
    list.flatMap((node, i) => [{ list, node, i }, ...(node.children ? placesIn(node.children) : [])]);

  function elementOf({ kind, props, children }) {
    const { size, odd, color: tint, ...rest } = props;
    const { type: Type, props: own } = children
      ? PARENTS[kind]({ ...rest, children: children.map(elementOf) }, odd, size)
      : LEAVES[kind](kind === 'area' ? rest : { ...rest, color: tint }, size, odd);
    return <Type key={props.name} {...own} />;
  }

  return {
    camera,
    get hasCaptures() {
      return placesIn(top).some(({ node }) => ['translucent', 'mask', 'effect', 'scroll'].includes(node.kind));
    },
    elements: () => top.map(elementOf),
    edit({ camera: next, pan, glide, byParent, at, set, insert, remove, reverse }) {
      // Most of a crowd is passed over, or it would get nearly every edit.
      const places = placesIn(top).filter(({ list, i }) => list.length < 40 || i % 16 === 0 || i >= 80);
      const { list = top, node, i = 0 } = places[at % places.length] ?? {};
      if (next) this.camera = next;
      if (pan) this.camera = { ...this.camera, x: this.camera.x + pan[0], y: this.camera.y + pan[1] };
      const glided = (props, name) => ({
        ...props,
        x: props.x + glide.x,
        y: props.y + glide.y,
        [name]: props[name] * glide.times,
      });
      if (glide && byParent && top[0]?.children) top[0].props = glided(top[0].props, 'scale');
      else if (glide) this.camera = glided(this.camera, 'zoom');
      if (set && node) node.props = { ...node.props, ...set };
      if (insert) list.splice(i, 0, adopt(insert));
      if (remove) list.splice(i, 1);
      if (reverse) list.reverse();
    },
  };
}
