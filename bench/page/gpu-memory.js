// Counts the storage that a page asks WebGL for, in the same way for every contender. The canvas's own is left out.

const gl = WebGL2RenderingContext;
const TEXEL_BYTES = { [gl.RGBA32F]: 16, [gl.RGBA16F]: 8, [gl.RG32UI]: 8, [gl.R16UI]: 2, [gl.R8UI]: 1, [gl.R8]: 1 };

const sizes = new Map();
/** By target, and for textures by unit too. Asking the context would wait for the GPU. */
const bound = new Map();
let unit = gl.TEXTURE0;
let total = 0;
let peak = 0;

/** The most bytes that were held at once. */
export const peakGpuBytes = () => peak;

function resize(object, bytes) {
  total += bytes - (sizes.get(object) ?? 0);
  peak = Math.max(peak, total);
  if (bytes > 0) sizes.set(object, bytes);
  else sizes.delete(object);
}

function follow(name, listener) {
  const native = gl.prototype[name];
  gl.prototype[name] = function (...args) {
    listener(...args);
    native.apply(this, args);
  };
}

const slotOf = (target) => target * 100 + unit - gl.TEXTURE0;
const textureAt = (target) => bound.get(slotOf(target));
const bytesOf = (format, width, height) => width * height * (TEXEL_BYTES[format] ?? 4);
const levelZero = new WeakMap();

function allocate(target, bytes) {
  if (!textureAt(target)) return;
  levelZero.set(textureAt(target), bytes);
  resize(textureAt(target), bytes);
}

follow('activeTexture', (next) => (unit = next));
follow('bindTexture', (target, texture) => bound.set(slotOf(target), texture));
follow('bindBuffer', (target, buffer) => bound.set(target, buffer));
follow('bindRenderbuffer', (target, renderbuffer) => bound.set(target, renderbuffer));
follow('texImage2D', (target, level, format, ...rest) => {
  const { width, height } = rest.length > 3 ? { width: rest[0], height: rest[1] } : rest[2];
  if (level === 0) allocate(target, bytesOf(format, width, height));
});
follow('texStorage2D', (target, levels, format, width, height) =>
  allocate(target, bytesOf(format, width, height) * (levels > 1 ? 4 / 3 : 1)),
);
follow('generateMipmap', (target) => resize(textureAt(target), (levelZero.get(textureAt(target)) * 4) / 3));
follow('bufferData', (target, data) => resize(bound.get(target), data.byteLength ?? data));
follow('renderbufferStorage', (target, format, width, height) =>
  resize(bound.get(target), bytesOf(format, width, height)),
);
follow('renderbufferStorageMultisample', (target, samples, format, width, height) =>
  resize(bound.get(target), bytesOf(format, width, height) * Math.max(samples, 1)),
);
for (const name of ['deleteTexture', 'deleteBuffer', 'deleteRenderbuffer']) follow(name, (object) => resize(object, 0));
