import { HEIGHT, POSES, WIDTH } from './world.js';

const WARM_UP = { frames: 60, milliseconds: 2500 };
const MEASURED = { frames: 80, milliseconds: 4000 };

let draws = 0;
for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
  const native = WebGL2RenderingContext.prototype[name];
  WebGL2RenderingContext.prototype[name] = function (a, b, c, d, e) {
    draws++;
    native.call(this, a, b, c, d, e);
  };
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** A scene is `async (canvas, options) => frame`, where `frame(n)` moves things and draws. */
export async function measure(scene, options) {
  const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
  const frame = await scene(canvas, options);
  const gl = canvas.getContext('webgl2');
  const pixel = new Uint8Array(4);
  let count = 0;

  function time() {
    draws = 0;
    const start = performance.now();
    frame(count++);
    const main = performance.now() - start;
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return { main, whole: performance.now() - start, draws };
  }

  async function repeat({ frames, milliseconds }) {
    const samples = [];
    const end = performance.now() + milliseconds;
    while (samples.length < frames && (samples.length < 3 * POSES || performance.now() < end)) {
      await nextTask();
      samples.push(time());
    }
    return samples;
  }

  if (!options.cold) await repeat(WARM_UP);
  const samples = options.cold ? [time()] : await repeat(MEASURED);
  const of = (field) => median(samples.map((sample) => sample[field]));

  // Every contender ends on the same frame, whatever it had time for.
  if (!options.cold) frame(1000 * POSES);
  const picture = new Uint8Array(canvas.width * canvas.height * 4);
  gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, picture);
  return { main: of('main'), whole: of('whole'), draws: of('draws'), picture: picture.toBase64() };
}
