import { peakGpuBytes } from './gpu-memory.js';
import { median } from './median.js';
import { HEIGHT, POSES, WIDTH } from './world.js';

let draws = 0;
let drawing = true;
for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
  const native = WebGL2RenderingContext.prototype[name];
  WebGL2RenderingContext.prototype[name] = function (a, b, c, d, e) {
    draws++;
    if (drawing) native.call(this, a, b, c, d, e);
  };
}

/** With typed arrays. */
const heap = () => performance.memory.usedJSHeapSize;
const heapAtRest = () => (globalThis.gc(), heap());
const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** Gives a function that waits for a canvas to be drawn, and reads a corner of it, bottom row first. */
function readerOf(canvas) {
  const gl = canvas.getContext('webgl2');
  return (width, height) => {
    const bytes = new Uint8Array(width * height * 4);
    if (gl) return (gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes), bytes);
    const { data } = canvas.getContext('2d').getImageData(0, 0, width, height);
    for (let y = 0; y < height; y++)
      bytes.set(data.subarray(y * width * 4, (y + 1) * width * 4), (height - 1 - y) * width * 4);
    return bytes;
  };
}

/** A scene is `async (canvas, options) => frame`, where `frame(n)` moves things and draws. It may give none. */
export async function openTrial(scene, options) {
  const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
  const before = heapAtRest();
  const frame = await scene(canvas, options);
  if (!frame) return undefined;
  const read = readerOf(canvas);
  let count = 0;

  function time() {
    draws = 0;
    const start = performance.now();
    frame(count++);
    const main = performance.now() - start;
    read(1, 1);
    return { main, whole: performance.now() - start, draws };
  }

  return {
    /** Times frames for so long, but no fewer than the least and no more than the most. */
    async run({ least, most, milliseconds }) {
      const samples = [];
      const end = performance.now() + milliseconds;
      while (samples.length < most && (samples.length < least || performance.now() < end)) {
        await nextTask();
        samples.push(time());
      }
      return samples;
    },
    finish() {
      const bytes = heapAtRest() - before;
      // Every contender ends on the same frame, whatever it had time for.
      if (!options.cold) frame(1000 * POSES);
      const picture = read(canvas.width, canvas.height);
      return { bytes, gpuBytes: peakGpuBytes(), picture: picture.toBase64() };
    },
  };
}

/**
 * The bytes that a steady frame allocates. Until the engine has optimised code, it boxes numbers, so this needs many
 * frames, and skips the draws. It warms up by measuring: a loop of its own would be optimised in place of the frame.
 */
export async function garbageOf(scene, options) {
  const frame = await scene(Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT }), options);
  drawing = false;
  let count = 0;
  const step = () => frame(count++);
  const growth = (work) => median(Array.from({ length: 21 }, () => -heap() + (work(), heap())));
  let bytes;
  for (const end = performance.now() + 5000; performance.now() < end;) bytes = growth(step);
  // Reading the heap allocates too.
  return bytes - growth(() => {});
}
