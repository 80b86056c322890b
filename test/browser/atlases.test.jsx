import { AnimatedSprite, Clock, createTexture, loadAtlas, Sprite, unload, useAtlas } from 'multiplane';
import { describe, expect, test, vi } from 'vitest';
import { drawing, lettersOf, png, serve } from '../support/files.js';
import { difference, expectPixel, pixelsOf, renderPixels, sharedRoot } from '../support/pixels.js';

const letters = (element, width, height = 1) => lettersOf(renderPixels(element, { width, height }));
const cell = (x, more) => ({ frame: { x, y: 0, w: 1, h: 1 }, ...more });
const strip = () => png(drawing('rgbw'));

async function atlasOf(json, image = strip(), options) {
  serve({ 'art/pack.json': json, 'art/pack.png': await image });
  return loadAtlas('art/pack.json', options);
}

describe('a frame', () => {
  // The same 3 x 2 picture, upright and then a quarter turn clockwise, each against a green neighbour.
  const PAGE = 'rwbgbrg bbrgbwg ggggrbg';
  const trimmed = { trimmed: true, sourceSize: { w: 7, h: 5 }, spriteSourceSize: { x: 1, y: 2, w: 3, h: 2 } };
  const upright = { frame: { x: 0, y: 0, w: 3, h: 2 } };
  const rotated = { frame: { x: 4, y: 0, w: 3, h: 2 }, rotated: true };
  const PADDED = '....... ....... .rwb... .bbr... .......';

  test.each([
    ['with no padding', upright, 'rwb bbr'],
    ['that is rotated', rotated, 'rwb bbr'],
    ['that is trimmed', { ...upright, ...trimmed }, PADDED],
    ['that is both', { ...rotated, ...trimmed }, PADDED],
  ])('%s gives the same picture as the unpacked image', async (_, frame, unpacked) => {
    const packed = (await atlasOf({ frames: { frame } }, png(drawing(PAGE)))).frame('frame');
    const whole = createTexture(drawing(unpacked));
    expect([packed.width, packed.height]).toEqual([whole.width, whole.height]);
    // The two quads differ in size, and a rasteriser moves corners onto a grid of 1/16 pixel. These are on it already.
    for (const props of [
      { scale: 3.25 },
      { scaleX: -4, scaleY: 2.5, rotation: 0.7, anchor: [0.2, 0.9] },
      { scale: 0.625 },
      { scale: 2.1, tile: true, width: 15, height: 12, tileOffsetX: 1.3 },
      { scale: 2, slice: [1, 1, 0, 1], width: 13, height: 11 },
    ]) {
      const [ours, wanted] = [packed, whole].map((src) =>
        renderPixels(<Sprite src={src} x={16.25} y={15.75} {...props} />, { width: 32, height: 32 }),
      );
      expect(difference(ours, wanted)).toBeLessThanOrEqual(3);
      expect(wanted.data.some((value, i) => i % 4 === 0 && value > 0)).toBe(true);
    }
  });

  test('that is red takes no green from its neighbour', async () => {
    const { frames } = await atlasOf({ frames: { red: cell(0), green: cell(1) } });
    const { data } = renderPixels(<Sprite src={frames.red} x={7.37} y={8.21} scale={3.3} />);
    expect(data.filter((value, i) => i % 4 === 0 && value === 255)).toHaveLength(9);
    expect(data.filter((value, i) => i % 4 === 1 && value > 0)).toHaveLength(0);
  });

  test("is anchored at its pivot, and sized by the file's scale", async () => {
    const atlas = await atlasOf({
      frames: [{ filename: 'all', frame: { x: 0, y: 0, w: 4, h: 1 }, pivot: { x: 1, y: 0 } }],
      meta: { scale: '2' },
    });
    const root = sharedRoot();
    root.render(<Sprite src={atlas.frames.all} x={8} y={8} />);
    expect(root.drawList()[0].bounds).toEqual({ x: 6, y: 8, width: 2, height: 0.5 });
    expect(() => atlas.frame('al')).toThrow('The atlas "art/pack.json" has no frame "al". Its 1 frames include "all".');
  });
});

describe('files', () => {
  test('as people save them read the same', async () => {
    const json = {
      frames: { 'a b': { frame: { x: '2', y: '0', w: '1', h: '1' }, rotated: 'false' } },
      meta: { image: 'img\\my #1.png', size: { w: 9, h: 9 } },
    };
    const asked = serve({
      'my art/a.json': `\uFEFF${JSON.stringify(json, null, 1).replaceAll('\n', '\r\n')}`,
      'my art/img/my #1.png': await strip(),
    });
    const Hooked = () => <Sprite src={useAtlas('my art/a.json?v=2/3').frame('a b')} anchor={0} />;
    const root = sharedRoot({ width: 1, height: 1 });
    root.render(<Hooked />);
    await root.ready();
    expect(lettersOf(pixelsOf(root))).toBe('b');
    expect(asked).toEqual(['my art/a.json?v=2/3', 'my art/img/my %231.png?v=2/3']);
  });

  test('of a multipack load each other once, and unload together', async () => {
    const asked = serve({
      'a.json': {
        frames: { one: cell(0) },
        animations: { both: ['two', 'one'] },
        meta: { related_multi_packs: ['b.json'] },
      },
      'b.json': { frames: { two: cell(0) }, meta: { related_multi_packs: ['a.json'] } },
      'a.png': await strip(),
      'b.png': await png(drawing('g')),
    });
    const [{ animations }] = await loadAtlas(['a.json', 'b.json']);
    expect(
      letters(
        animations.both.map((src, x) => <Sprite key={x} src={src} x={x} anchor={0} />),
        2,
      ),
    ).toBe('gr');
    expect(asked).toHaveLength(4);
    unload('a.json');
    await loadAtlas('a.json');
    expect(asked).toHaveLength(8);
  });

  test('a grid has margins and spacing', async () => {
    serve({ 'grid.png': await png(drawing('..... .r.g. ..... .b.w. .....')) });
    const { animations, frames } = await loadAtlas('grid.png', { frameWidth: 1, margin: 1, spacing: 1 });
    expect(
      letters(
        animations.all.map((src, x) => <Sprite key={x} src={src} x={x} anchor={0} />),
        4,
      ),
    ).toBe('rgbw');
    expect(frames[3]).toBe(animations.all[3]);
  });

  test.each([
    [{ frames: { far: cell(4) } }, 'frame "far" is 1 x 1 at (4, 0), outside its 4 x 1 image "pack.png"'],
    [{ frames: { odd: cell('left') } }, 'frame "odd" has x "left", which is not a number'],
    [{ frames: {}, meta: { image: 'gone.png' } }, 'its image "gone.png" cannot be read: the server answered 404'],
    [{ frames: {}, animations: { run: ['a'] } }, 'animation "run" has the frame "a", which is missing'],
    [{ frames: [cell(0)], meta: { frameTags: [{ name: 'Run', from: 0, to: 3 }] } }, 'tag "Run" runs from frame 0 to 3'],
    [{ name: 'package' }, 'it has no "frames"'],
    ['{"frames": {', 'it is not JSON, or is cut short'],
  ])('a bad one names the file and the cause: %j', async (json, cause) => {
    await expect(atlasOf(json)).rejects.toThrow(`Could not load "art/pack.json": ${cause}`);
  });
});

describe('AnimatedSprite', () => {
  const aseprite = (direction) =>
    atlasOf({
      frames: [100, 200, 100, 100].map((duration, x) => cell(x, { duration })),
      meta: { frameTags: [{ name: 'Go', from: 0, to: 2, direction }] },
    });

  /** What shows now, and after each tenth of a second. */
  function film(element, length) {
    const root = sharedRoot({ width: 1, height: 1 });
    root.render(element);
    return Array.from({ length }, (_, i) => (root.advance(i && 0.1), lettersOf(pixelsOf(root)))).join('');
  }

  test.each([
    ['forward', 'rggbrggb'],
    ['reverse', 'bggrbggr'],
    ['pingpong', 'rggbggrg'],
    ['pingpong_reverse', 'bggrggbg'],
  ])('plays a %s tag by the durations of its frames', async (direction, wanted) => {
    expect(film(<AnimatedSprite frames={(await aseprite(direction)).animations.Go} anchor={0} />, 8)).toBe(wanted);
  });

  test('follows fps, playing, loop and the clock', async () => {
    const frames = (await aseprite('forward')).animations.Go;
    const onComplete = vi.fn();
    const sprite = (props) => <AnimatedSprite frames={frames} anchor={0} fps={10} {...props} />;
    expect(film(sprite(), 5)).toBe('rgbrg');
    expect(film(sprite({ playing: false }), 3)).toBe('rrr');
    expect(film(<Clock speed={0.5}>{sprite()}</Clock>, 5)).toBe('rrggb');
    expect(film(sprite({ loop: false, onComplete }), 6)).toBe('rgbbbb');
    expect(onComplete).toHaveBeenCalledOnce();
  });

  test('does not start again for a list that is written inline, and takes a long step at once', () => {
    const textures = ['r', 'g', 'b'].map((letter) => createTexture(drawing(letter)));
    const root = sharedRoot({ width: 1, height: 1 });
    for (const seconds of [1, 3e9 + 1]) {
      root.render(<AnimatedSprite frames={[...textures]} anchor={0} fps={1} />);
      root.advance(seconds);
    }
    expect(lettersOf(pixelsOf(root))).toBe('b');
  });
});

describe('slice and tile', () => {
  const src = createTexture(drawing('rgbb wrww bgrr'));

  test('a nine-slice keeps its corners and stretches the rest, in one draw', () => {
    const root = sharedRoot({ width: 6, height: 4 });
    root.render(<Sprite src={src} slice={[1, 2, 1, 1]} width={6} height={4} anchor={0} />);
    expect(lettersOf(pixelsOf(root))).toBe('rgggbb wrrrww wrrrww bgggrr');
    expect(root.stats()).toMatchObject({ items: 1, drawCalls: 1 });
  });

  test('borders that do not fit shrink alike', () => {
    expect(
      letters(<Sprite src={createTexture(drawing('rrgbb'))} slice={[0, 2]} width={2} height={1} anchor={0} />, 3),
    ).toBe('rb.');
  });

  test('tiles repeat from the top left, and the offsets move them', () => {
    const tiles = (props) => <Sprite src={src} tile width={6} height={2} anchor={0} {...props} />;
    expect(letters(tiles(), 7, 2)).toBe('rgbbrg. wrwwwr.');
    expect(letters(tiles({ tileOffsetX: 4e6 + 1, tileOffsetY: -2 }), 7, 2)).toBe('rbgrrb. brgbbr.');
    // Half a texel on, the first pixel is half of each side of the seam.
    expectPixel(renderPixels(tiles({ tileOffsetX: 0.5 })).at(0, 0), [128, 0, 128]);
  });
});
