import fc from 'fast-check';
import { Circle, Fade, Group, Line, loadFont, Polygon, Rect, Sprite, Swarm, Text, Translucent } from 'multiplane';
import { renderScene } from 'multiplane/testing';
import { expect, test } from 'vitest';
import { drawing, png, serve } from '../support/files.js';
import { paintTexture, pixelsOf, sharedRoot } from '../support/pixels.js';
import { LiveTree, priorities, sceneWithEdits } from '../support/random-scenes.js';

const SIDE = 40;
const SIXTEENTHS = [-1 / 16, 0, 1 / 16];
const premultiplied = (pixel) => pixel.map((value, i) => (i < 3 ? (value * pixel[3]) / 255 : value));
const distance = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));

/** Compares a headless scene with a real root. Returns how many pixels were not the background. */
function compare(scene, root) {
  const pixels = pixelsOf(root);
  const gpuAt = (x, y) => premultiplied(pixels.at(x, y));
  let drawn = 0;
  for (let y = 1; y < SIDE - 1; y += 3) {
    for (let x = 1 + (y % 2); x < SIDE - 1; x += 3) {
      const layers = scene.hitTest(x + 0.5, y + 0.5).length;
      const cpu = premultiplied(scene.pixel(x, y));
      drawn += Math.sign(layers);
      if (distance(cpu, gpuAt(x, y)) <= 3 + layers / 2) continue;
      // The GPU places corners to a sixteenth of a pixel, so a centre that near an edge may fall on its other side.
      const shifted = SIXTEENTHS.flatMap((dx) => SIXTEENTHS.map((dy) => [dx, dy])).map(([dx, dy]) => {
        Object.assign(scene.getByName('shift'), { x: dx, y: dy });
        return premultiplied(scene.pixel(x, y));
      });
      Object.assign(scene.getByName('shift'), { x: 0, y: 0 });
      const reach = Math.max(...shifted.map((pixel) => distance(pixel, cpu)));
      expect(distance(cpu, gpuAt(x, y)), `at (${x}, ${y}), [${cpu}] and [${gpuAt(x, y)}]`).toBeLessThanOrEqual(
        3 + layers / 2 + reach,
      );
    }
  }
  return drawn;
}

function expectAgreement(arbitrary, numRuns, draw) {
  let drawn = 0;
  const background = fc.constantFrom('#336699', 'white', 'transparent');
  fc.assert(
    fc.property(fc.record({ priorities, background }), arbitrary, (chosen, value) => {
      const options = { ...chosen, width: SIDE, height: SIDE };
      const root = sharedRoot(options);
      const scene = renderScene(null, options);
      draw((element) => root.render(element), value);
      draw((element) => scene.rerender(<Group name="shift">{element}</Group>), value);
      drawn += compare(scene, root);
      scene.unmount();
    }),
    { seed: 5, numRuns, endOnFailure: true },
  );
  expect(drawn).toBeGreaterThan(numRuns * 20);
}

test('pixel() agrees with the GPU on sprites, fades, walls and translucents', () => {
  expectAgreement(
    sceneWithEdits({ count: 3, spread: 6, size: 30, depth: 3 }),
    50,
    (render, { nodes }) => new LiveTree({ render }, nodes, SIDE / 2),
  );
});

test('pixel() agrees with the GPU on shapes, filtered pictures and bitmap text', async () => {
  const glyph = { id: 65, x: 0, y: 0, width: 3, height: 3, xoffset: 0, yoffset: 0, xadvance: 4, page: 0 };
  const file = { info: { size: 3 }, common: { lineHeight: 3, base: 3 }, pages: ['font.png'], chars: [glyph] };
  serve({ 'font.json': file, 'font.png': await png(drawing('w.r .g. b.w')) });
  const font = await loadFont('font.json');
  const src = paintTexture(4, 4, (x, y) => [x * 80, y * 80, 128, 255 - x * y * 25]);
  const columns = { x: Float32Array.of(-6, 6), y: Float32Array.of(0, 3), opacity: Float32Array.of(1, 0.5) };
  const kinds = [
    (props) => <Rect width={24} height={16} cornerRadius={5} fill="teal" stroke="#f808" strokeWidth={3} {...props} />,
    (props) => <Circle radius={11} fill="gold" {...props} />,
    (props) => <Line points={[-12, -9, 9, 0, -8, 10]} strokeWidth={5} {...props} />,
    (props) => <Polygon points={[-12, -12, 0, -2, 12, -12, 0, 14]} fill="orchid" stroke="navy" {...props} />,
    (props) => <Sprite src={src} width={22} flash={0.3} {...props} />,
    (props) => <Sprite src={src} width={22} tile tileOffsetX={1.5} {...props} />,
    (props) => <Sprite src={src} width={22} slice={1} {...props} />,
    (props) => <Swarm src={src} columns={columns} width={16} {...props} />,
    (props) => <Text font={font} fontSize={12} text="AA" {...props} />,
    () => <Fade color="maroon" opacity={0.3} />,
  ];
  const item = fc.record({
    Kind: fc.constantFrom(...kinds),
    x: fc.noBias(fc.integer({ min: 10, max: 30 })),
    y: fc.noBias(fc.integer({ min: 10, max: 30 })),
    rotation: fc.constantFrom(0, 0.5, -2),
    scaleX: fc.constantFrom(1, -1.3),
    opacity: fc.constantFrom(1, 0.6),
    blend: fc.constantFrom('normal', 'normal', 'add', 'subtract', 'multiply', 'screen'),
  });
  const group = fc.record({
    opacity: fc.constantFrom(1, 0.5),
    isolate: fc.boolean(),
    items: fc.array(item, { minLength: 2, maxLength: 3 }),
  });
  expectAgreement(fc.tuple(group, group), 40, (render, groups) =>
    render(
      groups.map(({ items, ...props }, i) => (
        <Translucent key={i} {...props}>
          {items.map(({ Kind, ...own }, k) => (
            <Kind key={k} {...own} />
          ))}
        </Translucent>
      )),
    ),
  );
});
