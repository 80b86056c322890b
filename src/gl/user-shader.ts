import type { ShaderCode, ShaderVariant } from '../draw/steps.js';
import type { Renderer } from './renderer.js';

// What sprites and effects share in running a user's GLSL.

/** The user's lines are numbered from here, to tell them from ours in a compiler's log. */
const FIRST_LINE = 10_000;
/** Goes before each name that the user declares, so that none clashes with one of ours. */
const PREFIX = 'own0';

const DECLARED = /\b(?:void|bool|u?int|float|[biu]?vec[234]|mat[234](?:x[234])?|struct|define)\s+([a-z_]\w*)/gi;
const SWIZZLE = /^([xyzw]{1,4}|[rgba]{1,4}|[stpq]{1,4})$/;
const READS = { float: '@.x', bool: '@.x > 0.', vec2: '@.xy', vec3: '@.xyz', vec4: '@' };

export const samplerName = (index: number): string => `given${index}`;

/**
 * The user's code, and `vec4 run(vec2 at)`, which sets its uniforms from `detail(first + texel)` and calls it.
 * Before it must come `detail()`, `picture()` and `bounds`.
 */
export function userCode({ source, uniforms }: ShaderCode, first: number): string {
  const declared = [...source.matchAll(DECLARED)].map(([, name]) => name!).filter((name) => name !== 'bounds');
  const names = new Set([...declared, ...uniforms.map(({ name }) => name)].filter((name) => !SWIZZLE.test(name)));
  const rename = (name: string) => (names.has(name) ? PREFIX + name : name);
  const declarations = uniforms.map(({ name, type, texel }) =>
    type === 'sampler2D'
      ? `uniform sampler2D ${samplerName(texel)};\n#define ${rename(name)} ${samplerName(texel)}`
      : `${type} ${rename(name)};`,
  );
  const assignments = uniforms.map(({ name, type, texel }) => {
    if (type === 'sampler2D') return '';
    const at = (column: number) => `detail(${first + texel + column})`;
    const value =
      type === 'mat3' || type === 'mat4'
        ? `${type}(mat4(${at(0)}, ${at(1)}, ${at(2)}, ${at(type === 'mat4' ? 3 : 2)}))`
        : READS[type].replace('@', at(0));
    return `${rename(name)} = ${value};`;
  });
  return `
vec2 uvOf(vec2 point) { return (point - bounds.xy) / bounds.zw; }
${declarations.join('\n')}
#line ${FIRST_LINE + 1}
${source.replace(/\b[a-z_]\w*/gi, rename)}
#line 1
vec4 run(vec2 point) {
  ${assignments.join('\n')}
  return clamp(${PREFIX}shade(point), 0., 1.);
}`;
}

/** Whether a fragment shader with the user's code in it compiles. If not, it reports why. */
export function compiles(
  { gpu, report }: Renderer,
  fragment: string,
  { source }: ShaderCode,
  subject: string,
): boolean {
  const { gl } = gpu;
  const shader = gl.createShader(gl.FRAGMENT_SHADER)!;
  gl.shaderSource(shader, fragment);
  gl.compileShader(shader);
  const log = gl.getShaderParameter(shader, gl.COMPILE_STATUS) ? null : gl.getShaderInfoLog(shader);
  gl.deleteShader(shader);
  if (log === null) return true;
  const lines = source.split(/\r\n?|\n/);
  const [, number, cause = log] = /ERROR: \d+:(\d+): (.*)/.exec(log) ?? [];
  // An error that is found only after the user's code, such as a missing brace, is put on its last line.
  const line = Number(number) > FIRST_LINE ? Number(number) - FIRST_LINE : lines.length;
  const quoted = `${line} | ${lines[line - 1]?.trim()}`;
  report(
    new Error(`The shader of ${subject} does not compile at line ${line}: ${cause.replaceAll(PREFIX, '')}\n${quoted}`),
  );
  return false;
}

/** The textures of a variant, by their names in the shader. Asking for them in each frame keeps them on the GPU. */
export function samplersOf({ frame, pages, quads }: Renderer, { bitmaps }: ShaderVariant, out: object): void {
  for (let i = 0; i < bitmaps.length; i++) {
    const bitmap = bitmaps[i]!;
    const { filter = frame.viewport.pixelArt ? 'nearest' : 'linear' } = bitmap.sampling;
    const copy = frame.atlas.acquire(bitmap, true, filter);
    copy.users--;
    if (copy.page.stale.size > 0) pages.sync(frame.atlas.pages);
    Reflect.set(out, samplerName(i), copy.width > 0 ? pages.get(copy.page) : quads.blank);
  }
}

/** For the `uniforms` of a command whose props have been through `samplersOf`. */
export const samplerProps = ({ gpu }: Renderer, { bitmaps }: ShaderVariant): Record<string, unknown> =>
  Object.fromEntries(bitmaps.map((_, i) => [samplerName(i), gpu.regl.prop(samplerName(i) as never)]));
