import { sharedLibrary } from '../../src/assets/library.js';
import { openHeadlessRoot } from '../../src/testing/root.js';

/** A root on the CPU back end, whose files and text come from the browser as a real root's do. */
export const cpuRoot = (options, mount = {}) => openHeadlessRoot('The scene', sharedLibrary(), options, mount);

const premultiplied = ({ data }, at, channel) =>
  channel < 3 ? (data[at + channel] * data[at + 3]) / 255 : data[at + 3];

function distance(a, at, b, other) {
  let most = 0;
  for (let i = 0; i < 4; i++) most = Math.max(most, Math.abs(premultiplied(a, at, i) - premultiplied(b, other, i)));
  return most;
}

/** The most that `large` differs within what is pixel (x, y) of a picture `width` wide. */
function contrastWithin(large, x, y, width) {
  const times = large.width / width;
  const parts = Array.from(
    { length: times * times },
    (_, i) => ((y * times + Math.floor(i / times)) * large.width + x * times + (i % times)) * 4,
  );
  return Math.max(...parts.flatMap((a) => parts.map((b) => distance(large, a, large, b))));
}

/**
 * The pixels that are further than `tolerance` from those wanted. One is at an edge, and is only counted, if the wanted
 * picture changes by as much from it to a neighbour, or within it in the larger picture that `enlarge` gives. The rest
 * are listed.
 */
export function departures(actual, wanted, tolerance, enlarge) {
  const { width, height } = wanted;
  const result = { inside: [], atEdges: 0 };
  const within = (at, length) => Math.min(Math.max(at, 0), length - 1);
  for (let at = 0; at < wanted.data.length; at += 4) {
    const error = distance(actual, at, wanted, at);
    if (error <= tolerance) continue;
    const [x, y] = [(at / 4) % width, Math.floor(at / 4 / width)];
    const around = [-1, 0, 1].flatMap((dy) =>
      [-1, 0, 1].map((dx) => within(y + dy, height) * width + within(x + dx, width)),
    );
    const isEdge =
      around.some((pixel) => distance(wanted, at, wanted, pixel * 4) >= error - tolerance) ||
      (enlarge && contrastWithin(enlarge(), x, y, width) >= error - tolerance);
    if (isEdge) result.atEdges++;
    else result.inside.push(`(${x}, ${y}): [${actual.data.slice(at, at + 4)}] for [${wanted.data.slice(at, at + 4)}]`);
  }
  return result;
}
