import type { PixelData } from '../assets/bitmap.js';
import type { Picture } from '../backends/cpu/renderer.js';
import { Box } from '../math/box.js';
import { placesOf } from '../picking/explain.js';
import { PICTURE_RULES, pictureAreaOf, type PictureOptions } from '../runtime/export.js';
import type { Stage } from '../runtime/stage.js';
import type { SceneNode } from '../scene/node.js';
import { aSize, badValue, checkOptions } from '../validate/rules.js';
import { isLeaf, reachOfPlace } from './contributors.js';
import { decodePng, encodePng } from './images.js';
import { builtin, inCi, isFile } from './node.js';
import type { HeadlessScene } from './scene.js';

/** The options of `toMatchPicture`. */
export interface MatchPictureOptions extends PictureOptions {
  /** How far each channel of a pixel may be off, in 0..255. 0 by default. */
  tolerance?: number | undefined;
  /** How many pixels may be further off than that. 0 by default. */
  maxDifferentPixels?: number | undefined;
}

export interface Verdict {
  pass: boolean;
  readonly message: () => string;
}

/** What Jest and vitest tell a matcher. */
export interface RunnerState {
  readonly isNot?: boolean;
  readonly testPath?: string;
  readonly snapshotState?: { readonly _updateSnapshot?: 'all' | 'new' | 'none' };
}

const MOST_NAMED = 12;

export function matchPicture(
  state: RunnerState,
  stage: Stage,
  scene: HeadlessScene,
  file: string,
  options: MatchPictureOptions,
): Verdict {
  if (typeof file !== 'string' || file === '')
    throw badValue('toMatchPicture()', 'file', file, 'Expected the name of a PNG file.');
  checkOptions('toMatchPicture()', options, { ...PICTURE_RULES, tolerance: aSize, maxDifferentPixels: aSize });
  const { tolerance = 0, maxDifferentPixels = 0, ...view } = options;
  const paths = builtin('path');
  const stem = paths.resolve(paths.dirname(state.testPath ?? ''), file).replace(/\.png$/, '');
  const [path, actualPath, diffPath] = [`${stem}.png`, `${stem}.actual.png`, `${stem}.diff.png`] as const;
  // oxlint-disable-next-line no-underscore-dangle
  const update = state.isNot ? 'none' : (state.snapshotState?._updateSnapshot ?? (inCi() ? 'none' : 'new'));
  const actual = scene.readPixels(view);
  for (const stale of [actualPath, diffPath]) builtin('fs').rmSync(stale, { force: true });
  const passed = { pass: true, message: () => `The picture matches ${path}.` };

  const exists = isFile(path);
  // Thrown, so that `.not` fails too.
  if (!exists && update === 'none')
    throw new Error(`There is no picture at ${path}. Run the test outside CI to write it, and commit it.`);
  const comparison = exists ? compare(actual, readPng(path, update === 'all'), tolerance) : undefined;
  if (comparison && comparison.count <= maxDifferentPixels) return passed;
  if (!comparison || update === 'all') return (save(path, actual), passed);
  if (state.isNot) return { ...passed, pass: false };

  save(actualPath, actual);
  save(diffPath, comparison.diff);
  const lines = [
    comparison.summary,
    ...describeItems(stage, comparison.marks, actual, view),
    `Expected:   ${path}`,
    `Drawn:      ${actualPath}`,
    `Difference: ${diffPath}`,
    'If the change is wanted, run the tests with -u.',
  ];
  return { pass: false, message: () => lines.join('\n') };
}

function readPng(path: string, mayBeDamaged: boolean): PixelData {
  try {
    return decodePng(builtin('fs').readFileSync(path));
  } catch (cause) {
    if (mayBeDamaged) return { data: [], width: 0, height: 0 };
    throw new Error(`${path} is damaged, or not a PNG. Run the tests with -u to write it again.`, { cause });
  }
}

function save(path: string, picture: Picture): void {
  builtin('fs').mkdirSync(builtin('path').dirname(path), { recursive: true });
  builtin('fs').writeFileSync(path, encodePng(picture));
}

/** `marks` has 1 for each pixel that differs, and `diff` shows those in red over a faint copy. */
function compare(actual: Picture, wanted: PixelData, tolerance: number) {
  const { data, width, height } = actual;
  const marks = new Uint8Array(width * height);
  const diff = { data: new Uint8ClampedArray(data.length), width, height };
  const region = new Box();
  let [count, worst] = [0, 0];
  for (let pixel = 0; pixel < marks.length; pixel++) {
    const [x, y, at] = [pixel % width, Math.floor(pixel / width), pixel * 4];
    const other = (y * wanted.width + x) * 4;
    let error = x < wanted.width && y < wanted.height ? 0 : Infinity;
    for (let i = 0; error < Infinity && i < 4; i++)
      error = Math.max(error, Math.abs(data[at + i]! - wanted.data[other + i]!));
    const faint = 192 + (data[at]! + data[at + 1]! + data[at + 2]!) / 12;
    diff.data.set(error > tolerance ? [255, 0, 0, 255] : [faint, faint, faint, 255], at);
    if (error <= tolerance) continue;
    marks[pixel] = 1;
    count++;
    worst = Math.max(worst, error);
    region.addPoint(x, y, 0);
  }
  if (width !== wanted.width || height !== wanted.height)
    return {
      count: Infinity,
      marks,
      diff,
      summary: `The picture is ${width} x ${height}, and should be ${wanted.width} x ${wanted.height}.`,
    };
  const where = `from (${region.left}, ${region.top}) to (${region.right}, ${region.bottom})`;
  return { count, marks, diff, summary: `The picture differs in ${count} of its pixels, by up to ${worst}, ${where}.` };
}

/** Names the items that lie over pixels that differ: first those that such pixels fill the most of. */
function describeItems(stage: Stage, marks: Uint8Array, { width, height }: Picture, view: PictureOptions): string[] {
  const { scene, builder } = stage;
  const { area: bounds } = pictureAreaOf('toMatchPicture()', stage, view);
  const root = view.node as SceneNode | undefined;
  const items = placesOf(builder.survey({}, root ? { ...scene.canvas, root, drawsRoot: true } : scene.canvas))
    .filter(isLeaf)
    .flatMap((place) => {
      const box = reachOfPlace(place);
      const column = (x: number) => Math.min(Math.max(((x - bounds.x) * width) / bounds.width, 0), width);
      const row = (y: number) => Math.min(Math.max(((y - bounds.y) * height) / bounds.height, 0), height);
      const [left, right] = [Math.floor(column(box.left)), Math.ceil(column(box.right))];
      const [top, bottom] = [Math.floor(row(box.top)), Math.ceil(row(box.bottom))];
      let count = 0;
      for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) count += marks[y * width + x]!;
      return count > 0 ? [{ place, share: count / ((right - left) * (bottom - top)) }] : [];
    });
  if (items.length === 0) return ['Only the background is there.'];
  const lines = items
    .sort((a, b) => b.share - a.share)
    .slice(0, MOST_NAMED)
    .map(({ place }) => {
      const { node, priority, pass } = place.at(-1)!;
      const holders = place
        .slice(0, -1)
        .map((holder) => ` in ${holder.node.label}`)
        .reverse()
        .join('');
      return `  ${node.label}${holders}: priority "${scene.priorities[priority]!.name}", pass "${pass}"`;
    });
  return [
    'The items there:',
    ...lines,
    ...(items.length > MOST_NAMED ? [`  and ${items.length - MOST_NAMED} more`] : []),
  ];
}
