// Paths, strokes, gradients and shadows, against Canvas 2D and against worked values.
import fc from 'fast-check';
import {
  Camera,
  Circle,
  conicGradient,
  Group,
  Line,
  linearGradient,
  loadFont,
  Mask,
  Path,
  radialGradient,
  Rect,
  Sprite,
  Text,
  Translucent,
} from 'multiplane';
import { createRef } from 'react';
import { describe, expect, test } from 'vitest';
import { quietErrors } from '../support/boundary.jsx';
import { inChromium } from '../support/browser.js';
import { byCanvas, edgesOf, GRADIENTS, paintPath } from '../support/canvas-2d.js';
import { departures } from '../support/cpu.js';
import { drawing, lettersOf, png, serve } from '../support/files.js';
import {
  difference,
  expectPixel,
  freshRoot,
  paintTexture,
  pixelsOf,
  renderPixels,
  sharedRoot,
} from '../support/pixels.js';
import { DRAW_BUDGET, shadingOf } from '../support/shading.js';

const SIZE = { width: 96, height: 96 };
const pick = fc.constantFrom;
const number = (min, max) => fc.noBias(fc.integer({ min: min * 8, max: max * 8 })).map((value) => value / 8);
const numbers = (count) =>
  fc.array(number(-36, 36), { minLength: count, maxLength: count }).map((list) => list.join(' '));
const color = pick('#f80', '#08f', '#fff', '#c03', '#4f8');

const command = fc.oneof(
  ...Object.entries({ L: 2, H: 1, V: 1, C: 6, S: 4, Q: 4 }).map(([letter, count]) =>
    numbers(count).map((list) => letter + list),
  ),
  fc
    .tuple(number(12, 40), number(12, 40), number(0, 90), pick(0, 1), pick(0, 1), numbers(2))
    .map((parts) => `A${parts.join(' ')}`),
  fc.tuple(number(-15, 15), number(-15, 15)).map((parts) => `l${parts.join(',')}`),
);
const subpath = fc
  .tuple(numbers(2), fc.array(command, { minLength: 2, maxLength: 3 }), pick('', 'z'))
  .map(([start, rest, end]) => `M${start}${rest.join('')}${end}`);
const place = fc.tuple(number(-30, 30), number(-30, 30));
const stops = fc.array(fc.tuple(number(0, 1), color), { minLength: 2, maxLength: 4 });
const gradient = fc.oneof(
  fc.record({ from: place, to: pick([40, 0], [-35, 45]), stops }).map(GRADIENTS.linear),
  fc.record({ center: place, radius: number(20, 50), stops }).map(GRADIENTS.radial),
  fc.record({ center: place, angle: number(-3, 3), stops }).map(GRADIENTS.conic),
);
const placement = {
  x: pick(48),
  y: pick(48),
  rotation: pick(0, 0.4),
  scaleX: pick(1, 1, -0.7),
  skewX: pick(0, 0, 0.3),
  scale: pick(1, 1.7),
};
const pen = {
  strokeWidth: number(2, 8),
  strokeJoin: pick('round', 'miter', 'bevel'),
  strokeCap: pick('round', 'butt', 'square'),
  miterLimit: pick(10, 2),
};
const polyline = fc.tuple(numbers(2), numbers(6), pick('', 'z')).map(([start, rest, end]) => `M${start}L${rest}${end}`);

describe.runIf(inChromium)('match Canvas 2D', () => {
  /** Away from edges no pixel may be off by more than 4, and on them few by more than a quarter. */
  function expectMatch(arbitrary, draw = (props) => [<Path {...props} />, new Path2D(props.d)]) {
    let [far, drawn] = [0, 0];
    fc.assert(
      fc.property(arbitrary, (props) => {
        const [element, path] = draw(props);
        const ours = renderPixels(element, SIZE);
        const wanted = byCanvas(SIZE, (context) => paintPath(context, path, props));
        const fine = byCanvas({ width: 96 * 8, height: 96 * 8 }, (context) => {
          paintPath((context.scale(8, 8), context), path, props);
          // Where a path doubles back on itself it has an edge, although it covers nothing.
          if (!props.stroke) paintPath(context, path, { ...props, fill: undefined, stroke: 'gray', strokeWidth: 0.1 });
        });
        const edges = edgesOf(fine, 8);
        const errors = Array.from({ length: 96 * 96 }, (_, i) =>
          Math.max(...[0, 1, 2].map((c) => Math.abs(ours.data[i * 4 + c] - wanted.data[i * 4 + c]))),
        );
        // Canvas 2D now and then leaves a sliver inside a stroke, which its finer picture lacks.
        const finely = (i, c) => fine.data[((Math.floor(i / 96) * 8 + 4) * 96 * 8 + (i % 96) * 8 + 4) * 4 + c];
        const isWrong = (i) =>
          errors[i] > 4 && !edges[i] && [0, 1, 2].some((c) => Math.abs(ours.data[i * 4 + c] - finely(i, c)) > 4);
        expect([...errors.keys()].filter(isWrong)).toEqual([]);
        far += errors.filter((error) => error > 64).length;
        drawn += edges.filter(Boolean).length;
      }),
      { seed: 24, numRuns: 40, endOnFailure: true },
    );
    expect(far / drawn).toBeLessThan(0.01);
    expect(drawn / 40).toBeGreaterThan(200);
  }

  const d = fc.array(subpath, { minLength: 1, maxLength: 2 }).map((parts) => parts.join(''));

  test('fills', () => expectMatch(fc.record({ ...placement, d, fill: color, fillRule: pick('nonzero', 'evenodd') })));
  test('strokes', () =>
    expectMatch(fc.record({ ...placement, ...pen, d, stroke: pick('#fff', '#f808'), fill: pick(undefined, '#08f') })));
  test('dashes', () =>
    expectMatch(
      fc.record({
        ...placement,
        ...pen,
        d: polyline,
        stroke: pick('#fff', '#f808'),
        dash: pick([12], [14, 9], [9, 10, 3], [0.5, 12]),
        dashOffset: number(-30, 30),
      }),
    ));
  test('gradients', () =>
    expectMatch(
      fc.record({
        ...placement,
        d,
        fill: gradient,
        stroke: fc.option(gradient, { nil: undefined }),
        strokeWidth: pick(5),
      }),
    ));
  test('rectangles with any radii', () =>
    expectMatch(
      fc.record({
        ...placement,
        size: fc.tuple(number(30, 64), number(24, 50)),
        radii: fc.array(fc.oneof(pick(0), number(0, 80)), { minLength: 4, maxLength: 4 }),
        fill: color,
        stroke: pick(undefined, '#f808'),
        strokeWidth: number(1, 8),
        strokeJoin: pick('miter'),
      }),
      ({ size: [width, height], radii, ...props }) => {
        const path = new Path2D();
        path.roundRect(-width / 2, -height / 2, width, height, radii);
        return [<Rect {...props} width={width} height={height} cornerRadius={radii} />, path];
      },
    ));
  test('arcs that are stroked far wider than their radii', () =>
    expectMatch(
      fc.record({
        ...placement,
        d: fc
          .tuple(number(3, 10), number(0.5, 2.5), pick(0, 1))
          .map(
            ([r, angle, way]) =>
              `M${r} 0A${r} ${r} 0 0 ${way} ${r * Math.cos(angle)} ${r * Math.sin(way ? angle : -angle)}`,
          ),
        stroke: pick('#fff', '#f808'),
        strokeWidth: number(50, 80),
        strokeCap: pick('butt', 'butt', 'square'),
        strokeJoin: pen.strokeJoin,
      }),
    ));
  test.each([
    'none',
    ' none ',
    'M10,10, L80,20,L40,80 , z',
    'M10 10L80 20 40 80,',
    'M010,010 L080.5,020 l-040,060',
    'M10 40a30 30 0 0160 00L040 90',
  ])('path data as people write it: %j', (data) => {
    const wanted = byCanvas(SIZE, (context) => paintPath(context, new Path2D(data), { fill: 'white' }));
    const ours = renderPixels(<Path d={data} />, SIZE);
    const inkOf = (picture) => picture.data.reduce((sum, value, i) => sum + (i % 4 === 0) * value, 0) / 255;
    expect(inkOf(wanted) > 1000).toBe(!data.includes('none'));
    expect(Math.abs(inkOf(ours) - inkOf(wanted))).toBeLessThanOrEqual(inkOf(wanted) / 100);
    expect(departures(ours, wanted, 4).inside).toEqual([]);
  });
  test('rectangles with four radii, and circles', () =>
    expectMatch(
      fc.record({
        ...placement,
        ...pen,
        radii: fc.option(fc.array(pick(0, 6, 15, 50), { minLength: 4, maxLength: 4 })),
        fill: fc.oneof(color, gradient),
        stroke: color,
        dash: pick([], [13, 10]),
      }),
      ({ radii, ...props }) => {
        const path = new Path2D();
        if (radii) path.roundRect(-25, -18, 50, 36, radii);
        else path.addPath(new Path2D('M22 0A22 22 0 0 1 -22 0A22 22 0 0 1 22 0z'));
        return [
          radii ? <Rect width={50} height={36} cornerRadius={radii} {...props} /> : <Circle radius={22} {...props} />,
          path,
        ];
      },
    ));
});

/** A GPU places corners to a sixteenth of a pixel, which may move an edge by 8 of 255. */
const nearLetters = ({ at, ...size }) =>
  lettersOf({ ...size, at: (x, y) => at(x, y).map((value) => (value < 9 ? 0 : value > 246 ? 255 : value)) });
const rowOf = (element, width = 16) => nearLetters(renderPixels(element, { width, height: 1 }));

describe('a stroke', () => {
  test.each([
    [{ strokeCap: 'butt' }, '..wwww..wwww..ww'],
    [{ strokeCap: 'butt', dashOffset: 1 }, '..www..wwww..www'],
    [{ strokeCap: 'square', dash: [2, 4] }, '.wwww..wwww..www'],
    [{ strokeCap: 'butt', dash: [3] }, '..www...www...ww'],
    [{ strokeCap: 'butt', dash: [0, 0] }, '..wwwwwwwwwwwwww'],
  ])('with %j', (props, wanted) => {
    expect(rowOf(<Line points={[2, 0.5, 40, 0.5]} strokeWidth={2} dash={[4, 2]} {...props} />)).toBe(wanted);
  });

  test('has a gap at a NaN', () => {
    expect(rowOf(<Line points={[1, 0.5, 4, 0.5, NaN, NaN, 8, 0.5, 12, 0.5]} strokeCap="butt" />)).toBe(
      '.www....wwww....',
    );
  });

  test.each(['round', 'miter', 'bevel'])('that crosses itself covers no pixel twice, with %s joins', (strokeJoin) => {
    const { data } = renderPixels(
      <Path
        d="M10 10L80 80C99 40 60 -20 12 80L80 14z"
        stroke="white"
        strokeWidth={9}
        opacity={0.4}
        strokeJoin={strokeJoin}
      />,
      SIZE,
    );
    expect(Math.max(...data.filter((_, i) => i % 4 === 0))).toBe(102);
  });

  test('that does not scale keeps its width and its dashes under any zoom and stretch', () => {
    const root = sharedRoot({ width: 16, height: 4 });
    for (const [scaleX, scaleY] of [
      [1, 1],
      [10, 10],
      [10.5, 10.5],
      [8, 0.25],
    ]) {
      root.render(
        <Group y={2} scaleX={scaleX} scaleY={scaleY}>
          <Line points={[0, 0, 20, 0]} strokeWidth={2} dash={[3, 1]} strokeCap="butt" strokeScale={false} />
        </Group>,
      );
      expect(nearLetters(pixelsOf(root))).toBe(
        ['.'.repeat(16), 'www.'.repeat(4), 'www.'.repeat(4), '.'.repeat(16)].join(' '),
      );
      expect([root.hitTest(5, 2.9).length, root.hitTest(5, 3.1).length]).toEqual([1, 0]);
    }
  });

  test('of a Rect follows a change to dashes and back', () => {
    const root = sharedRoot(SIZE);
    const rect = (props) => (
      <Rect x={48} y={48} width={60} scale={0.9} stroke="red" strokeWidth={4} fill="navy" {...props} />
    );
    for (const props of [
      {},
      { dash: [8, 8] },
      { strokeJoin: 'bevel' },
      { strokeScale: false, scaleX: 0.5 },
      { stroke: 'none' },
      { stroke: 'none', fill: 'lime' },
      { shadow: { x: 4, color: 'blue' } },
      {},
    ]) {
      root.render(rect(props));
      const fresh = freshRoot(SIZE);
      fresh.render(rect(props));
      expect(difference(pixelsOf(root), pixelsOf(fresh))).toBe(0);
      fresh.unmount();
    }
  });
});

test('an arc stays on its circle when it is zoomed a thousand times', () => {
  // At x = 6 the circle of radius 10 is at y = 8, and runs down at 3 in 4.
  const pixels = renderPixels(
    <Camera x={6} y={8} zoom={1000}>
      <Path d="M10 0A10 10 0 0 1 -10 0z" />
    </Camera>,
  );
  expect([pixels.at(7, 7)[0], pixels.at(8, 8)[0], pixels.at(3, 10)[0], pixels.at(4, 11)[0]]).toEqual([255, 0, 255, 0]);
});

test('a path is hit by its geometry, and its bounds hold its miters', () => {
  const ref = createRef();
  const root = sharedRoot(SIZE);
  root.render(
    <>
      <Path name="ring" d="M0 0h40v40H0zM10 10h20v20H10z" fillRule="evenodd" />
      <Path name="vee" ref={ref} d="M50 10l20 20l20-20" stroke="red" strokeWidth={4} strokeJoin="miter" />
    </>,
  );
  const at = (x, y) =>
    root
      .hitTest(x, y)
      .map(({ name }) => name)
      .join();
  expect([at(5, 5), at(20, 20), at(70, 15), at(60, 21), at(70, 32.5), at(70, 33)]).toEqual([
    'ring',
    '',
    '',
    'vee',
    'vee',
    '',
  ]);
  const { y, height } = ref.current.getBounds();
  expect(y + height).toBeCloseTo(30 + 2 * Math.SQRT2);
});

describe('a gradient', () => {
  test('spans the box from top to bottom by default, and mixes premultiplied', () => {
    const pixels = renderPixels(<Rect anchor={0} width={16} fill={linearGradient({ stops: ['red', '#00f0'] })} />, {
      background: 'transparent',
    });
    // At 3.5 / 16 of the way, it is still pure red.
    expectPixel(pixels.at(8, 3), [255, 0, 0, 199], 2);
  });

  test('goes out from the centre, or around it', () => {
    const circle = (fill) => renderPixels(<Circle x={8.5} y={8.5} radius={8} fill={fill} />);
    expectPixel(circle(radialGradient({ stops: ['white', 'black'] })).at(10, 8), [191, 191, 191]);
    expectPixel(circle(conicGradient({ stops: ['black', 'white'] })).at(8, 12), [64, 64, 64]);
  });

  test('across the screen has no bands: the mean of each column is within a quarter of a step', () => {
    const fill = linearGradient({ from: [0, 0], to: [512, 0], stops: ['#202020', '#282828'] });
    const { at } = renderPixels(<Rect anchor={0} width={512} height={64} fill={fill} />, { width: 512, height: 64 });
    const errorAt = (x) =>
      Array.from({ length: 64 }, (_, y) => at(x, y)[0]).reduce((sum, value) => sum + value) / 64 -
      (32 + (x + 0.5) / 64);
    expect(Math.max(...Array.from({ length: 512 }, (_, x) => Math.abs(errorAt(x))))).toBeLessThan(0.25);
  });

  test('colours the letters of a text, and not its outline', async () => {
    const glyph = { id: 65, x: 0, y: 0, width: 2, height: 1, xoffset: 0, yoffset: 0, xadvance: 4, page: 0 };
    serve({
      'font.json': { info: { size: 1 }, common: { lineHeight: 1, base: 1 }, pages: ['font.png'], chars: [glyph] },
      'font.png': await png(drawing('ww.')),
    });
    const color = linearGradient({
      from: [0, 0],
      to: [8, 0],
      stops: [
        [0.5, 'red'],
        [0.5, 'blue'],
      ],
    });
    const font = await loadFont('font.json');
    expect(rowOf(<Text font={font} anchor={0} text="AA" color={color} shadow={{ x: 1, color: 'lime' }} />, 8)).toBe(
      'rrg.bbg.',
    );
    const painted = lettersOf(
      renderPixels(
        <Text
          anchor={0}
          x={-1}
          fontSize={30}
          text="██"
          stroke="lime"
          strokeWidth={4}
          color={{ ...color, to: [20, 0] }}
          y={-10}
        />,
        { width: 70, height: 1 },
      ),
    );
    expect(painted).toMatch(/^r+b+[?b]*g[?g]*\.+$/);
  });
});

test('a texture repeats from the origin, as a fill and as a stroke', () => {
  const texture = (text) =>
    paintTexture(2, 1, (x) => [...drawing(text).data.subarray(x * 4, x * 4 + 4)], { filter: 'nearest' });
  expect(rowOf(<Rect x={3} anchor={0} width={6} fill={texture('rg')} />, 10)).toBe('...rgrgrg.');
  expect(rowOf(<Path x={1} d="M2 -5H8V5H2z" fill={texture('rg')} stroke={texture('bw')} strokeWidth={2} />, 12)).toBe(
    '..wbgrgrwb..',
  );
});

describe('a shadow', () => {
  const shadow = { x: 5, y: 8, blur: 4, color: '#000c' };
  const casting = (context) =>
    Object.assign(context, { shadowOffsetX: 5, shadowOffsetY: 8, shadowBlur: 8, shadowColor: shadow.color });
  const white = { ...SIZE, background: 'white' };
  const rounded = new Path2D();
  rounded.roundRect(-25, -20, 50, 40, [16, 0, 8, 4]);

  test.runIf(inChromium).each([
    [
      'Rect',
      (props) => <Rect width={50} height={40} cornerRadius={[16, 0, 8, 4]} {...props} />,
      rounded,
      { fill: 'gold' },
    ],
    [
      'Circle',
      (props) => <Circle radius={20} {...props} />,
      new Path2D('M20 0A20 20 0 0 1 -20 0A20 20 0 0 1 20 0z'),
      { stroke: 'red', strokeWidth: 6 },
    ],
    [
      'Path',
      (props) => <Path d="M-30 20Q0-70 30 20L0 0z" {...props} />,
      new Path2D('M-30 20Q0-70 30 20L0 0z'),
      { fill: '#f008' },
    ],
  ])("of a %s is the browser's, with no capture", (_, Shape, path, paint) => {
    const props = { x: 44, y: 44, ...paint };
    const root = sharedRoot(white);
    root.render(<Shape {...props} shadow={shadow} />);
    const wanted = byCanvas(white, (context) => paintPath(casting(context), path, props));
    // The browser's blur is three boxes, which are up to 10 from a Gaussian on a thin ring.
    expect(departures(pixelsOf(root), wanted, 10).inside).toEqual([]);
    expect(root.stats().captures).toBe(0);
  });

  test('is a Gaussian, which a faded Rect does not show through itself', () => {
    const pixels = renderPixels(
      <Rect anchor={0} width={40} height={200} y={-50} opacity={0.5} shadow={{ blur: 5 }} />,
      white,
    );
    // 4.5 from the edge is 0.9 deviations, beyond which lies 0.184.
    expectPixel(pixels.at(44, 48), [232, 232, 232]);
    expectPixel(pixels.at(38, 48), [255, 255, 255]);
  });

  test('with no blur is a sharp copy', () => {
    expect(rowOf(<Path d="M2-2h4v4H2z" shadow={{ x: 3, color: 'red' }} />, 10)).toBe('..wwwwrrr.');
    expect(rowOf(<Path d="M2-2h4v4H2z" shadow={{ x: -3, color: 'red' }} x={12} />, 13)).toBe('...........rr');
  });

  test('of a text has the weight of its letters, is shared, and is not painted again for its colour', () => {
    const root = sharedRoot(SIZE);
    const weightOf = (element) => (
      root.render(element),
      pixelsOf(root).data.reduce((sum, value, i) => sum + (i % 4 === 0 ? value : 0), 0)
    );
    const label = (props) => <Text x={48} y={48} fontSize={24} text="Hog" {...props} />;
    const plain = weightOf(label());
    expect(weightOf(label({ x: -152, shadow: { x: 200, blur: 3, color: 'red' } })) / plain).toBeCloseTo(1, 0.7);
    const { textures } = root.stats();
    root.render(
      label({
        x: -152,
        shadow: { x: 190, blur: 3, color: 'blue' },
        children: label({ x: 0, y: 0, shadow: { x: 200, blur: 3 } }),
      }),
    );
    expect(root.stats()).toMatchObject({ textures, drawCalls: 1, captures: 0 });
  });
});

test('1,000 overlapping cards, each with a gradient, a shadow, an icon and a label, take few draws', () => {
  const root = freshRoot({ width: 320, height: 200 });
  root.render(
    Array.from({ length: 1000 }, (_, i) => (
      <Rect
        key={i}
        x={(i * 37) % 320}
        y={(i * 23) % 200}
        width={36}
        height={18}
        cornerRadius={4}
        fill={linearGradient({ stops: ['navy', i * 999] })}
        shadow={{ y: 1, blur: 1 }}
      >
        <Path x={-14} d="M0 0l3 3l5-7" stroke="white" />
        <Text x={6} fontSize={9} text={i} />
      </Rect>
    )),
  );
  expect(root.stats()).toMatchObject({ items: 3000, captures: 0 });
  expect(shadingOf(root).draws).toBeLessThanOrEqual(DRAW_BUDGET);
});

test.each([0, 0.3, Math.PI / 2, 2])(
  'the blurred shadow of a straight line that slants by %d lies along it',
  (angle) => {
    const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
    const points = [-40 * dx, -40 * dy, 40 * dx, 40 * dy];
    const shadow = { blur: 4, color: 'red' };
    const { at } = renderPixels(
      <Line x={48} y={48} points={points} stroke="blue" strokeWidth={6} shadow={shadow} />,
      SIZE,
    );
    const bell = (x) => Math.exp(-(x * x) / 32) / Math.sqrt(32 * Math.PI);
    for (const [along, across] of [
      [-15, 5],
      [0, -6],
      [20, 8],
      [5, 20],
    ]) {
      const [x, y] = [along * dx - across * dy, along * dy + across * dx].map(Math.floor);
      const distance = (y + 0.5) * dx - (x + 0.5) * dy;
      // The Gaussian, summed over the stroke's width.
      let share = 0;
      for (let from = -2.95; from < 3; from += 0.1) share += bell(distance - from) * 0.1;
      expectPixel(at(48 + x, 48 + y), [255 * share, 0, 0], 4);
    }
  },
);

test.each([
  [100, 1],
  [1, 100],
  [1, 0.01],
])('a stroke that is stretched by %d and %d has no holes along its middle', (scaleX, scaleY) => {
  for (const rise of [10, 20, 30, 40]) {
    const points = [-40 / scaleX, -rise / scaleY, 40 / scaleX, rise / scaleY];
    const strokeWidth = 12 / Math.max(scaleX, scaleY);
    const { at } = renderPixels(
      <Line x={48.5} y={48.5} {...{ scaleX, scaleY, points, strokeWidth }} stroke="lime" />,
      SIZE,
    );
    for (let x = -36; x <= 36; x += 4) expectPixel(at(48 + x, 48 + (x * rise) / 40), [0, 255, 0]);
  }
});

test('a path is the shape of a mask, and fades exactly', () => {
  const pixels = renderPixels(
    <Translucent opacity={0.6}>
      <Mask shape={<Path d="M0 0H16L0 16z" />}>
        <Path d="M0 0h16v16H0z" fill="red" shadow={{ blur: 2, color: 'lime' }} />
      </Mask>
    </Translucent>,
  );
  expect([pixels.at(4, 4), pixels.at(12, 12)]).toEqual([
    [153, 0, 0, 255],
    [0, 0, 0, 255],
  ]);
});

test('skew comes between the rotations and the scale, on any element', () => {
  const ref = createRef();
  const root = sharedRoot();
  root.render(<Sprite ref={ref} anchor={0} width={4} scale={2} skewX={Math.PI / 4} />);
  expect(lettersOf({ ...pixelsOf(root), height: 8 }).split(' ')[6]).toMatch(/^\.{6}.w{7}.\.$/);
  Object.assign(ref.current, { skewY: Math.atan(0.5), rotation: Math.PI / 2 });
  // (1, 3) is scaled to (2, 6), skewed to (8, 7), and turned.
  expect(Object.values(ref.current.toCanvas(1, 3)).map((value) => Math.round(value * 1e6) / 1e6)).toEqual([-7, 8]);
});

test.each([
  [<Path d="M0 0L10 10X5 5" />, /<Path> got d=.*bad command X, at character 10, after "M0 0L10 10" and before "X5 5"/],
  [<Path d="L1 1" />, /should start with/],
  [<Rect fill={linearGradient({ stops: ['red', 'blu'] })} />, /<Rect> got fill=.*Its stop "blu" is not a CSS colour/],
  [<Rect dash={[4, -1]} />, /<Rect> got dash=.*each 0 or more/],
  [<Rect cornerRadius={[1, 2]} />, /a number, or four/],
  [<Text shadow={{ offsetX: 2 }} />, /<Text> got shadow=.*{ x, y, blur, color }/],
])('bad input is named, and the root lives on: %#', (element, message) => {
  quietErrors();
  const root = sharedRoot();
  expect(() => root.render(element)).toThrow(message);
  root.render(<Sprite color="lime" />);
  expectPixel(pixelsOf(root).at(4, 4), [0, 255, 0]);
});

test('a shape with two textures fades as one picture', () => {
  const [fill, stroke] = [
    [255, 0, 0, 255],
    [0, 0, 255, 255],
  ].map((rgba) => paintTexture(1, 1, () => rgba));
  const pixels = renderPixels(
    <Translucent opacity={0.6}>
      <Rect x={8} y={8} width={8} fill={fill} stroke={stroke} strokeWidth={4} />
    </Translucent>,
  );
  // Where the stroke lies over the fill: 0.6 of blue, and no red.
  expectPixel(pixels.at(5, 8), [0, 0, 153]);
});

test('a gradient with wrong options is refused where it is made', () => {
  expect(() => radialGradient({ stops: [[2, 'red']] })).toThrow('radialGradient() got stops');
  expect(() => linearGradient({ stops: ['red'], start: [0, 0] })).toThrow('There is no such option');
});
