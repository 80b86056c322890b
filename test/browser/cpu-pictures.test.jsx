// The CPU back end against the GPU's, on the same scenes.
import fc from 'fast-check';
import * as m from 'multiplane';
import { describe, expect, test } from 'vitest';
import { cpuRoot, departures } from '../support/cpu.js';
import { drawing, png, serve } from '../support/files.js';
import { freshRoot, paintTexture, sharedRoot } from '../support/pixels.js';
import { LiveTree, priorities, sceneWithEdits } from '../support/random-scenes.js';

const SIDE = 40;
const pick = fc.constantFrom;
const canvas = fc.record({
  priorities,
  background: pick('#336699', 'white', 'transparent'),
  antialias: fc.boolean(),
  pixelRatio: pick(1, 1, 2, 1.5),
  pixelArt: pick(false, false, false, true),
});

/** A fade's tolerance is 2, and half a step for each of the layers that these scenes may have. */
const TOLERANCE = 5;

async function expectAgreement(arbitrary, numRuns, draw) {
  let [drawn, edges] = [0, 0];
  await fc.assert(
    fc.asyncProperty(canvas, arbitrary, async (chosen, value) => {
      const options = { ...chosen, width: SIDE, height: SIDE };
      const [gpu, cpu] = [sharedRoot(options), cpuRoot(options)];
      for (const root of [gpu, cpu]) {
        draw(root, value);
        await root.ready();
      }
      // This comes first, since a read draws another frame, which leaves out the render textures that are done.
      expect(cpu.stats().drawCalls).toBe(gpu.stats().drawCalls);
      const wanted = gpu.readPixels();
      const enlarge = () => gpu.readPixels({ pixelRatio: options.pixelRatio * 4 });
      const { inside, atEdges } = departures(cpu.readPixels(), wanted, TOLERANCE, enlarge);
      expect(inside).toEqual([]);
      drawn += new Set(new Uint32Array(wanted.data.buffer)).size;
      edges += atEdges / (wanted.width * wanted.height);
      cpu.unmount();
    }),
    { seed: 5, numRuns, endOnFailure: true },
  );
  expect(drawn / numRuns).toBeGreaterThan(10);
  // A GPU places corners to a sixteenth of a pixel, so a few samples fall on the other side of an edge.
  expect(edges / numRuns).toBeLessThan(0.005);
}

/** What a tilted parent holds may lie in its plane, where no two GPUs agree on which is in front. */
const withUprightParents = ({ type, props, children }) => ({
  type,
  props: children.length > 0 ? { ...props, rotationX: undefined, rotationY: undefined } : props,
  children: children.map(withUprightParents),
});

test('on sprites, cameras, fades, walls, masks and translucents', () =>
  expectAgreement(
    sceneWithEdits({ count: 3, spread: 6, size: 30, depth: 3 }),
    80,
    (root, { nodes }) => new LiveTree(root, nodes.map(withUprightParents), SIDE / 2),
  ));

const src = paintTexture(4, 4, (x, y) => [x * 80, y * 80, 128, 255 - x * y * 25]);
const large = paintTexture(96, 96, (x, y) => [x * 2, 255 - y * 2, (x ^ y) & 1 ? 200 : 100, 255]);
const columns = {
  x: Float32Array.of(-6, 6),
  y: Int8Array.of(0, 3),
  opacity: Float32Array.of(1, 0.5),
  rotation: Float64Array.of(0, 1),
  scale: Float32Array.of(4, 3),
};
const [cube, ball] = [m.box(14), m.sphere(10)];

const map = m.createTileMap({ frames: [src], data: [0, 0, -1, 0], columns: 2, tileWidth: 9, tileHeight: 9 });
const bent = {
  positions: [-12, -9, 10, -12, -8, 9, 13, 12],
  uvs: [0, 0, 1, 0, 0, 1, 1, 1],
  indices: [0, 1, 2, 2, 1, 3],
};

function Inset(props) {
  const texture = m.useRenderTexture(16, 16, { resolution: 1 });
  return (
    <m.Sprite src={texture} {...props}>
      <m.RenderTexture texture={texture} background="#08f6">
        <m.Sprite src={src} x={8} y={8} width={12} />
      </m.RenderTexture>
    </m.Sprite>
  );
}

function kindsWith(font) {
  return [
    (props) => <m.Rect width={24} height={16} cornerRadius={5} fill="teal" stroke="#f808" strokeWidth={3} {...props} />,
    (props) => (
      <m.Rect
        width={20}
        cornerRadius={[9, 0, 4, 2]}
        fill={m.linearGradient({ stops: ['red', '#00f8'] })}
        stroke="#fff8"
        strokeWidth={2}
        shadow={{ x: 2, y: 3, blur: 2, color: 'lime' }}
        {...props}
      />
    ),
    (props) => (
      <m.Circle
        radius={10}
        fill={src}
        stroke={m.conicGradient({ stops: ['red', 'gold', 'red'] })}
        strokeWidth={3}
        {...props}
      />
    ),
    (props) => (
      <m.Path
        d="M-12-9C30-9-30 12 12 12L6-12zM-4-4h8v8h-8z"
        fillRule="evenodd"
        fill={m.radialGradient({ stops: ['white', 'teal'] })}
        shadow={{ x: 2, blur: 1.5 }}
        {...props}
      />
    ),
    (props) => (
      <m.Path
        d="M-12 9L0-12Q9 20 13-4"
        stroke="gold"
        strokeWidth={4}
        dash={[9, 6]}
        strokeJoin="miter"
        strokeCap="square"
        skewX={0.2}
        {...props}
      />
    ),
    (props) => (
      <m.Text
        fontSize={18}
        text="Go"
        color={m.linearGradient({ stops: ['white', 'red'] })}
        shadow={{ x: 1, y: 2 }}
        {...props}
      />
    ),
    (props) => <m.TileMap src={map} {...props} />,
    (props) => <m.Mesh src={src} {...bent} {...props} />,
    (props) => (
      <m.Mesh
        {...bent}
        colors={Uint8Array.of(255, 0, 0, 255, 0, 255, 0, 90, 0, 0, 255, 255, 255, 255, 255, 0)}
        lit
        {...props}
      />
    ),
    (props) => <m.Rope src={large} points={[-12, -8, 0, 4, 12, -6]} width={9} {...props} />,
    (props) => <Inset {...props} />,
    (props) => <m.Circle radius={11} fill="gold" {...props} />,
    (props) => <m.Line points={[-12, -9, 9, 0, -8, 10]} strokeWidth={5} {...props} />,
    (props) => <m.Polygon points={[-12, -12, 0, -2, 12, -12, 0, 14]} fill="orchid" stroke="navy" {...props} />,
    (props) => <m.Sprite src={src} width={22} flash={0.3} {...props} />,
    (props) => <m.Sprite src={src} width={22} lit {...props} />,
    (props) => <m.Sprite src={large} width={17} {...props} />,
    (props) => <m.Sprite src={src} width={22} tile tileOffsetX={1.5} {...props} />,
    (props) => <m.Sprite src={src} width={22} slice={1} {...props} />,
    (props) => <m.AnimatedSprite frames={[src, large]} width={20} {...props} />,
    (props) => <m.Swarm src={src} columns={columns} {...props} />,
    (props) => <m.Swarm src={src} columns={columns} lit {...props} />,
    (props) => <m.Particles src={src} burst={4} size={12} spawnX={[-8, 8]} seed={3} {...props} />,
    (props) => <m.Text font={font} fontSize={12} text="AA" {...props} />,
    (props) => <m.Text fontSize={18} text="Hi" color="gold" stroke="navy" {...props} />,
    (props) => <m.Model geometry={cube} texture={src} rotationX={0.5} rotationY={0.6} {...props} />,
    (props) => <m.Model geometry={ball} color="tomato" {...props} />,
    ({ x, y }) => <m.Light kind="point" x={x} y={y} z={30} range={90} color="#ffd090" />,
    () => <m.Fade color="maroon" opacity={0.3} />,
  ];
}

const GROUPS = [
  (props) => <m.Translucent {...props} />,
  (props) => <m.Translucent isolate {...props} />,
  (props) => <m.Camera perspective={80} rotationX={0.4} zoom={1.2} {...props} />,
  (props) => <m.Mask shape={<m.Circle x={20} y={20} radius={12} />} {...props} />,
  (props) => <m.Effect blur={1.5} {...props} />,
  (props) => <m.Effect blur={5} colorMatrix={m.hue(1)} {...props} />,
  (props) => <m.Effect glow={{ radius: 3, threshold: 0.3 }} {...props} />,
  (props) => <m.Effect glow={{ radius: 2, color: 'lime' }} {...props} />,
];

test('on every element', async () => {
  const glyph = { id: 65, x: 0, y: 0, width: 3, height: 3, xoffset: 0, yoffset: 0, xadvance: 4, page: 0 };
  const file = { info: { size: 3 }, common: { lineHeight: 3, base: 3 }, pages: ['font.png'], chars: [glyph] };
  serve({ 'font.json': file, 'font.png': await png(drawing('w.r .g. b.w')) });
  const item = fc.record({
    Kind: fc.noBias(pick(...kindsWith(await m.loadFont('font.json')))),
    x: fc.noBias(fc.integer({ min: 10, max: 30 })),
    y: fc.noBias(fc.integer({ min: 10, max: 30 })),
    rotation: pick(0, 0.5, -2),
    scaleX: pick(1, -1.3),
    opacity: pick(1, 0.6),
    blend: pick(
      'normal',
      'normal',
      'add',
      'subtract',
      'multiply',
      'screen',
      'erase',
      'darken',
      'exclusion',
      'soft-light',
      'luminosity',
    ),
  });
  const group = fc.record({
    Holder: fc.noBias(pick(...GROUPS)),
    opacity: pick(1, 0.5),
    items: fc.array(item, { minLength: 2, maxLength: 3 }),
  });
  await expectAgreement(fc.tuple(group, group), 100, (root, groups) =>
    root.render(
      groups.map(({ Holder, items, opacity }, i) => (
        <Holder key={i} opacity={opacity}>
          {items.map(({ Kind, ...own }, k) => (
            <Kind key={k} {...own} />
          ))}
        </Holder>
      )),
    ),
  );
}, 180_000);

describe.each([false, true])('with antialias=%s', (antialias) => {
  test.each(['black', 'transparent'])('stats() are those of a real root, on %s', (background) => {
    const options = { width: 64, height: 64, pixelRatio: 1, antialias, background };
    const [gpu, cpu] = [freshRoot(options), cpuRoot(options)];
    const kinds = kindsWith('serif').map((Kind, i) => (
      <Kind key={i} x={i * 3} y={30} blend={i % 4 ? 'normal' : 'add'} />
    ));
    for (const Holder of GROUPS) {
      for (const root of [gpu, cpu]) root.render(<Holder opacity={0.5}>{kinds}</Holder>);
      expect(cpu.stats()).toEqual(gpu.stats());
    }
  });
});
