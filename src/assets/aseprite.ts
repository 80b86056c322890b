import { show } from '../validate/rules.js';
import { fieldsOf, listOf, numberIn, type Fields } from './fields.js';

// Aseprite writes every tag of a sprite, with the frame numbers of its timeline, even when the sheet has only some
// of the frames: one tag's, or those that are not empty. Only the frames' names tell which they are.

export interface TagPlay {
  readonly name: string;
  /** Indices among the sheet's frames, in the order that they play. */
  readonly frames: number[];
  readonly loop: boolean;
}

interface Tag {
  readonly name: string;
  readonly from: number;
  readonly to: number;
  readonly direction: string;
  /** How many passes it plays. 0 is forever. */
  readonly repeat: number;
}

/** A frame's name, split at its last number. */
interface Numbered {
  readonly stem: string;
  readonly number: number;
}

/** The end of Aseprite's default names: `{title} ({layer}) #{tag} {frame}.{extension}`. */
const DEFAULT_NAME = / \d+\.ase(prite)?$/i;
const MAX_STEPS = 2 ** 18;

/** The tags that have frames in the sheet. `names` are those of its frames, in order. */
export function readTags(meta: Fields, names: readonly string[]): TagPlay[] {
  const tags = listOf(meta.frameTags).map((tag) => readTag(fieldsOf(tag)));
  if (tags.length === 0) return [];
  const framesOf = locate(tags, names, /sprite/i.test(String(meta.app)));
  return tags.flatMap((tag) => {
    const frames = framesOf(tag);
    return frames.length > 0 ? { name: tag.name, frames: sequence(tag, frames), loop: tag.repeat === 0 } : [];
  });
}

function readTag(fields: Fields): Tag {
  const owner = `tag ${show(fields.name)}`;
  const [from, to] = [numberIn(fields, 'from', owner), numberIn(fields, 'to', owner)];
  const repeat = numberIn(fields, 'repeat', owner, 0);
  if (from < 0 || to < from) throw new Error(`${owner} runs from frame ${from} to ${to}`);
  if (repeat < 0 || repeat % 1) throw new Error(`${owner} has repeat ${repeat}, which is not a count`);
  return { name: String(fields.name), from, to, direction: String(fields.direction), repeat };
}

function split(name: string): Numbered {
  const bare = name.replace(/\.[a-z]\w*$/i, '');
  let end = bare.length;
  while (/\d/.test(bare[end - 1] ?? '')) end--;
  return { stem: bare.slice(0, end), number: Number.parseInt(bare.slice(end), 10) };
}

/** A sprite's tags are sorted by their first frame. Where one starts no later, or past the sprite's end, another's begin. */
function splitTimelines(tags: Tag[], lengthOf: (sprite: number) => number): Tag[][] {
  const timelines: Tag[][] = [];
  for (const [i, tag] of tags.entries()) {
    const last = tags[i - 1];
    if (!last || tag.from <= last.from || tag.from >= lengthOf(timelines.length - 1)) timelines.push([]);
    timelines[timelines.length - 1]!.push(tag);
  }
  return timelines;
}

/** Works out how the sheet was exported, and gives the function that finds a tag's frames in it. */
function locate(tags: Tag[], names: readonly string[], fromAseprite: boolean): (tag: Tag) => number[] {
  const frames = names.map(split);
  const places = [...names.keys()];
  const within =
    (numbers: number[], offset = 0) =>
    (tag: Tag) =>
      [...numbers.keys()].filter((i) => numbers[i]! + offset >= tag.from && numbers[i]! + offset <= tag.to);

  // "Split Tags" puts the tag in the name.
  const byName = ({ name }: Tag) => {
    const stem = frames.find((frame) => frame.stem.endsWith(` #${name} `) || frame.stem.endsWith(` #${name}`))?.stem;
    return places.filter((i) => frames[i]!.stem === stem);
  };
  if (tags.some((tag) => byName(tag).length > 0)) return byName;

  // A sheet of several sprites has the frames of one after another, and then their tags in the same order.
  const titles = frames.map(({ stem }) => stem.replace(/\(.*\) $/, ''));
  const sprites = [...new Set(titles)];
  const timelines = splitTimelines(tags, (i) => titles.filter((title) => title === sprites[i]).length);
  if (sprites.length > 1 && sprites.length === timelines.length && names.every((name) => DEFAULT_NAME.test(name))) {
    return (tag) => {
      const index = timelines.findIndex((timeline) => timeline.includes(tag));
      const own = places.filter((i) => titles[i] === sprites[index]);
      const framesOf = locate(
        timelines[index]!,
        own.map((i) => names[i]!),
        fromAseprite,
      );
      return framesOf(tag).map((i) => own[i]!);
    };
  }

  // "Split Layers" writes one layer after another, and the tags play the first.
  const oneSprite = sprites.length === 1;
  const numbers = frames.filter(({ stem }) => stem === frames[0]!.stem).map(({ number }) => number);
  const rising = oneSprite && numbers.length > 0 && numbers.every((number, i) => number > (numbers[i - 1] ?? -1));
  const count = rising ? numbers.length : names.length;
  const countsFrom = (first: number) => rising && numbers.every((number, i) => number === first + i);
  const overflowing = tags.find(({ to }) => to >= count);

  if (rising && !countsFrom(0)) {
    const byDefault = DEFAULT_NAME.test(names[0]!);
    const spanned = tags.some(({ from }) => from === 0) && tags.some(({ to }) => to === count - 1);
    const onTimeline = countsFrom(1)
      ? overflowing || (byDefault && !spanned)
      : overflowing || byDefault || (numbers[0] === 0 && (fromAseprite || frames[0]!.stem === ''));
    if (onTimeline && tags.some((tag) => within(numbers)(tag).length > 0)) return within(numbers);
  }
  const own = places.slice(0, count);
  if (!overflowing) return within(own);

  // One tag, numbered afresh. Its length tells which, and tags of the same length cannot be told apart.
  const exported = tags.filter(({ from, to }) => to - from + 1 === count);
  if (exported.length === 1) return within(own, exported[0]!.from);
  if (exported.length > 1) return (tag) => (exported.includes(tag) ? own : []);
  // The last frames were empty. Bare numbers from another tool may be mere places in a list.
  if (countsFrom(0) && (fromAseprite || frames[0]!.stem !== '')) return within(own);
  const { name, from, to } = overflowing;
  throw new Error(`tag ${show(name)} runs from frame ${from} to ${to}, but there are ${count} frames`);
}

/** One cycle of a tag that loops, or all the passes of one that ends. Each way of a ping-pong is a pass. */
function sequence({ name, direction, repeat }: Tag, frames: number[]): number[] {
  const there = /reverse/i.test(direction) ? [...frames].reverse() : frames;
  const bounces = /ping.?pong/i.test(direction) && frames.length > 1;
  const cycle = bounces ? [...there, ...there.slice(1, -1).reverse()] : there;
  if (repeat === 0) return cycle;
  const length = bounces ? repeat * (frames.length - 1) + 1 : repeat * frames.length;
  if (length > MAX_STEPS) throw new Error(`tag ${show(name)} plays ${length} frames, and the limit is ${MAX_STEPS}`);
  return Array.from({ length }, (_, i) => cycle[i % cycle.length]!);
}
