import type { GlContext } from '../../backends/webgl/context.js';
import type { GlProgram } from '../../backends/webgl/program.js';
import type { ShaderBinding, ShaderCode } from '../../frame/commands.js';

// What sprites, meshes and filters share in running a user's GLSL.

/**
 * Marks the place in a fragment shader where the user's code goes, and `vec4 run(vec2 at)`, which sets its uniforms
 * and calls it. Before it must come `param()`, `picture()` and `bounds`. A `uvOf()` may too, in place of the one that goes by `bounds`.
 */
export const USER_CODE = '\n#pragma user\n';

/** The user's lines are numbered from here, to tell them from ours in a compiler's log. */
const FIRST_LINE = 10_000;
/** Goes before each name in the user's code that is one of ours too. */
const PREFIX = 'own0';

/** Finds every name that our shaders declare, and no built-in one. */
const DECLARED = /\b(?:void|bool|int|float|i?vec\d|mat\d|sampler2D|define)\s+(\w+)|,\s*([a-z]\w*)(?=\s*[=,;[])/gi;
const SHARED = /^(picture|backdrop|bounds|uvOf|true|false|[xyzw]{1,4}|[rgba]{1,4}|[stpq]{1,4})$/;
const UV_OF = '\nvec2 uvOf(vec2 point) { return (point - bounds.xy) / bounds.zw; }';
const READS = { float: '@.x', bool: '@.x > 0.', vec2: '@.xy', vec3: '@.xyz', vec4: '@' };

/** A sampler's name is the whole program's, and could clash with the vertex shader too. So it is always changed. */
const renamed = (name: string) => (SHARED.test(name) ? name : PREFIX + name);

const samplersOf = ({ uniforms }: ShaderCode) => uniforms.filter(({ type }) => type === 'sampler2D');

function renamerFor(ours: string, code: ShaderCode): (name: string) => string {
  const declared = [...ours.matchAll(DECLARED)].map(([, first, listed]) => first ?? listed!);
  const taken = new Set([...declared, ...samplersOf(code).map(({ name }) => name), 'shade', 'run']);
  return (name) => (taken.has(name) ? renamed(name) : name);
}

/** The uniforms are read from `param(first + texel)`. */
function codeOf({ source, uniforms }: ShaderCode, first: number, rename: (name: string) => string): string {
  const declarations = uniforms.map(
    ({ name, type }) => `${type === 'sampler2D' ? 'uniform ' : ''}${type} ${rename(name)};`,
  );
  const assignments = uniforms.map(({ name, type, texel }) => {
    if (type === 'sampler2D') return '';
    const at = (column: number) => `param(${first + texel + column})`;
    const value =
      type === 'mat3' || type === 'mat4'
        ? `${type}(mat4(${at(0)}, ${at(1)}, ${at(2)}, ${at(type === 'mat4' ? 3 : 2)}))`
        : READS[type].replace('@', at(0));
    return `${rename(name)} = ${value};`;
  });
  return `
${declarations.join('\n')}
#line ${FIRST_LINE + 1}
${source.replace(/\b[a-z_]\w*/gi, rename)}
#line 1
vec4 run(vec2 ${PREFIX}) {
  ${assignments.join('\n')}
  return clamp(${PREFIX}shade(${PREFIX}), 0., 1.);
}
`;
}

/** Says what is wrong with a fragment shader that has the user's code in it, if anything is. */
function faultOf(gl: WebGL2RenderingContext, fragment: string, source: string): string | undefined {
  const shader = gl.createShader(gl.FRAGMENT_SHADER)!;
  gl.shaderSource(shader, fragment);
  gl.compileShader(shader);
  const log = gl.getShaderParameter(shader, gl.COMPILE_STATUS) ? null : gl.getShaderInfoLog(shader);
  gl.deleteShader(shader);
  if (log === null) return undefined;
  const lines = source.split(/\r\n?|\n/);
  const [, number, cause = log] = /ERROR: \d+:(\d+): (.*)/.exec(log) ?? [];
  // An error that is found only after the user's code, such as a missing brace, is put on its last line.
  const line = Number(number) > FIRST_LINE ? Number(number) - FIRST_LINE : lines.length;
  return `at line ${line}: ${cause.replaceAll(PREFIX, '')}\n${line} | ${lines[line - 1]?.trim()}`;
}

/**
 * Puts the user's code into a fragment shader, whose uniforms must go through `bindSamplers`. If it does not compile,
 * that is reported, and there is no result.
 */
export function withUserCode(
  { device, report }: GlContext,
  ours: string,
  code: ShaderCode,
  first: number,
  subject: string,
): string | undefined {
  const uvOf = ours.includes('uvOf(') ? '' : UV_OF;
  const fragment = ours.replace(USER_CODE, () => uvOf + codeOf(code, first, renamerFor(ours, code)));
  const fault = faultOf(device.gl, fragment, code.source);
  if (fault) report(new Error(`The shader of ${subject} does not compile ${fault}`));
  return fault ? undefined : fragment;
}

/** The programs of each shader, by variant. A shader that does not compile is not tried again. */
export class ShaderPrograms<Source> {
  private readonly programs = new WeakMap<object, GlProgram[]>();
  private readonly broken = new WeakSet<object>();

  constructor(private readonly create: (source: Source, variant: number) => GlProgram | undefined) {}

  get(shader: object, variant: number, source: Source): GlProgram | undefined {
    if (this.broken.has(shader)) return undefined;
    let known = this.programs.get(shader);
    if (!known) this.programs.set(shader, (known = []));
    const program = known[variant] ?? this.create(source, variant);
    if (program) known[variant] = program;
    else this.broken.add(shader);
    return program;
  }
}

const samplerNames = /* @__PURE__ */ new WeakMap<ShaderCode, string[]>();

/** Puts the textures of a shader's samplers among a draw's uniforms. */
export function bindSamplers(context: GlContext, { shader, samplers }: ShaderBinding, uniforms: object): void {
  const code = context.resources.get(shader);
  let names = samplerNames.get(code);
  if (!names) samplerNames.set(code, (names = samplersOf(code).map(({ name }) => renamed(name))));
  for (let i = 0; i < samplers.length; i++) Reflect.set(uniforms, names[i]!, context.texture(samplers[i]!));
}
