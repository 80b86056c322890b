import { box, Clock, createTexture, Particles, Sprite, Swarm, Text, Translucent } from 'multiplane';
import { createRef } from 'react';
import { describe, expect, test, vi } from 'vitest';
import { drawing, lettersOf } from '../support/files.js';
import { difference, expectPixel, paintTexture, pixelsOf, renderPixels, sharedRoot, span } from '../support/pixels.js';

const [red, green, blue] = ['r', 'g', 'b'].map((letter) => createTexture(drawing(letter)));

describe('Swarm', () => {
  test.each([
    Float32Array,
    Float64Array,
    Int8Array,
    Int16Array,
    Int32Array,
    Uint8Array,
    Uint8ClampedArray,
    Uint16Array,
    Uint32Array,
  ])('reads columns of %o', (Type) => {
    const shift = Type.of(-1)[0] < 0 ? 5 : 0;
    const x = Type.from([9, 0, 2, 3, 3, 1], (value) => value - shift).subarray(1);
    const columns = { x, y: new Type(5), frame: Type.of(0, 1, 0, 2, 1) };
    const swarm = <Swarm frames={[red, green, blue]} columns={columns} count={4} x={shift} anchor={0} />;
    expect(lettersOf(renderPixels(swarm, { width: 5, height: 1 }))).toBe('r.gb.');
  });

  test('draws what the same sprites would, in one draw, from pictures of any size', () => {
    const frames = [createTexture(drawing('rg. bww')), paintTexture(1100, 700, (x) => [x / 5, 90, 200, 200])];
    const columns = {
      x: Float32Array.of(6.3, 9, NaN),
      y: Float32Array.of(7, 9.2, 3),
      rotation: Float32Array.of(0.5, -2, 0),
      scale: Float32Array.of(1.5, 0.8, 1),
      opacity: Float32Array.of(0.8, 0.5, 1),
      color: Uint32Array.of(0xff8040, 0x80ffff, 0),
      frame: Uint8Array.of(0, 1, 0),
    };
    for (const blend of ['normal', 'add', 'subtract', 'multiply', 'screen']) {
      const sprites = [0, 1].map((i) => {
        const { frame, ...props } = Object.fromEntries(
          Object.entries(columns).map(([name, column]) => [name, column[i]]),
        );
        return <Sprite key={i} src={frames[frame]} width={8} blend={blend} flash={0.2} {...props} />;
      });
      const wanted = renderPixels(sprites, { background: 'gray' });
      const root = sharedRoot({ background: 'gray' });
      root.render(<Swarm frames={frames} columns={columns} width={8} blend={blend} flash={0.2} />);
      expect(difference(pixelsOf(root), wanted)).toBeLessThanOrEqual(2);
      expect(root.stats()).toMatchObject({ items: 1, drawCalls: 1 });
    }
  });

  test('reads its columns again on each frame, and fades as one picture', () => {
    const columns = { x: Float32Array.of(2, 2), y: Float32Array.of(8, 8) };
    const ref = createRef();
    const root = sharedRoot();
    root.render(
      <Translucent opacity={0.5}>
        <Swarm ref={ref} columns={columns} width={4} />
      </Translucent>,
    );
    expectPixel(pixelsOf(root).at(2, 8), [128, 128, 128]);
    columns.x[1] = 10;
    ref.current.update();
    expect(root.drawList()[0].bounds).toEqual({ x: 0, y: 6, width: 12, height: 4 });
    columns.x = Int16Array.of(5, 5);
    expect(span(pixelsOf(root), 8)).toEqual([3, 7]);
  });

  test('of a million is one draw, down to the last', () => {
    const columns = { x: new Int8Array(1e6).fill(-50), y: new Int8Array(1e6) };
    columns.x[999_999] = 2;
    const root = sharedRoot({ width: 4, height: 1 });
    root.render(<Swarm src={green} columns={columns} anchor={0} />);
    expect(lettersOf(pixelsOf(root))).toBe('..g.');
    expect(root.stats().drawCalls).toBe(1);
  });

  test('refuses columns that will not do', () => {
    const x = new Float32Array(2);
    expect(() => renderPixels(<Swarm columns={{ x, y: [1, 2] }} />)).toThrow(
      'Expected y to be a typed array of numbers.',
    );
    expect(() => renderPixels(<Swarm columns={{ x, y: x, alpha: x }} />)).toThrow('There is no column "alpha".');
    expect(() => renderPixels(<Swarm columns={{ x, y: x }} count={3} />)).toThrow(
      '<Swarm> got count={3}. Its shortest column has 2 items.',
    );
  });
});

describe('Particles', () => {
  function after(steps, element, options) {
    const root = sharedRoot(options);
    root.render(element);
    for (const seconds of steps) root.advance(seconds);
    return pixelsOf(root);
  }

  test.each([
    ['bitmaps', {}],
    ['models', { model: box(1), lit: false }],
  ])('as %s follow speed and gravity whatever the steps, and change over their lives', (_, look) => {
    const emitter = (
      <Particles
        {...look}
        x={2}
        y={2}
        burst={1}
        life={2}
        size={2}
        direction={0}
        speed={6}
        gravity={16}
        sizeOverLife={[1, 3]}
        colorOverLife={['red', 'blue']}
        opacityOverLife={[1, 1, 0.5, 0.5, 0]}
      />
    );
    for (const steps of [[1], [0.25, 0.5, 0.125, 0.125]]) {
      // After 1 second it is at (2 + 6, 2 + 16 / 2), 4 wide, and half of (128, 0, 128).
      const pixels = after(steps, emitter);
      expect([7, 8, 11, 12].map((y) => span(pixels, y))).toEqual([[], [6, 10], [6, 10], []]);
      expectPixel(pixels.at(8, 10), [64, 0, 64]);
    }
    expect(span(after([2], emitter), 8)).toEqual([]);
  });

  test('a rate spaces them evenly within a step, and frames play over life', () => {
    const emitter = <Particles frames={[red, green, blue]} anchor={0} rate={1} life={3} direction={0} speed={2} />;
    expect(lettersOf(after([5.5], emitter, { width: 8, height: 1 }))).toBe('.r.g.b..');
  });

  test('drag takes one to speed / drag', () => {
    const emitter = <Particles src={red} anchor={0} burst={1} life={99} direction={0} speed={12} drag={4} />;
    expect(lettersOf(after([0.1, 9], emitter, { width: 5, height: 1 }))).toBe('...r.');
  });

  test('as text, each looks as a Text would', () => {
    const options = { width: 60, height: 50 };
    const style = { fontSize: 20, lineHeight: 1, stroke: 'black', anchor: 0 };
    const wanted = renderPixels(
      <>
        <Text {...style} x={4} y={2} color="yellow">
          +100
        </Text>
        <Text {...style} x={4} y={24}>
          Miss
        </Text>
      </>,
      options,
    );
    const ref = createRef();
    const root = sharedRoot(options);
    root.render(<Particles ref={ref} {...style} x={4} direction={-Math.PI / 2} speed={20} />);
    ref.current.emit(1, { text: '+100', y: 12, color: 'yellow' });
    ref.current.emit(1, { text: 'Miss', y: 24, speed: 0 });
    root.advance(0.5);
    expect(difference(pixelsOf(root), wanted)).toBeLessThanOrEqual(3);
    expect(wanted.data.includes(255, 0)).toBe(true);
  });

  test('the same seed and steps give the same picture, and the clock scales them', () => {
    const emitter = (seed) => (
      <Particles seed={seed} x={8} y={8} burst={20} rate={30} size={[1, 3]} speed={[2, 20]} life={[0.2, 1]} />
    );
    const first = after([0.2, 0.2], emitter(7));
    expect(difference(after([0.4, 0.4], <Clock speed={0.5}>{emitter(7)}</Clock>), first)).toBe(0);
    expect(difference(after([0.2, 0.2], emitter(8)), first)).toBe(255);
  });

  test('they keep to their limit, and report when the last has died', () => {
    const [ref, onComplete] = [createRef(), vi.fn()];
    const root = sharedRoot();
    root.render(<Particles ref={ref} burst={1e12} limit={50} life={[0.5, 1]} onComplete={onComplete} />);
    expect(ref.current.count).toBe(50);
    for (let i = 0; i < 5; i++) root.advance(0.3);
    expect([ref.current.count, onComplete.mock.calls.length]).toEqual([0, 1]);
    expect(() => ref.current.emit(1, { sped: 1 })).toThrow('emit() got sped: 1. There is no such option.');
  });
});
