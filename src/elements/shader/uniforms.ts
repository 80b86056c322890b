import { Texture } from '../../assets/texture.js';
import { hasWholeBitmap } from '../../assets/whole-bitmap.js';
import type { ShaderCode, UniformType } from '../../frame/commands.js';
import { isColor, type Color } from '../../math/color.js';
import { isNumbers } from '../../scene/prop.js';
import { MAX_SAMPLERS, MAX_UNIFORM_TEXELS } from '../../scene/shader.js';
import { aBoolean, aNumber, badValue, rule, type Rule } from '../../validate/rules.js';

/**
 * A number is a `float`, a boolean a `bool`, a list a `vec2`, `vec3`, `vec4`, `mat3` or `mat4`, a CSS colour a
 * premultiplied `vec4`, and a texture a `sampler2D`. `null` is a texture that is white until one is given.
 */
export type UniformDefault = number | boolean | readonly number[] | string | Texture | null;

type Widened<Default> = Default extends number
  ? number
  : Default extends boolean
    ? boolean
    : Default extends string
      ? Color
      : Default extends readonly number[]
        ? { readonly [Index in keyof Default]: number }
        : Texture | null;

/** The values that a shader with these defaults takes. */
export type Uniforms<Defaults> = { readonly [Name in keyof Defaults]?: Widened<Defaults[Name]> | undefined };

type Uniform = ShaderCode['uniforms'][number] & { readonly rule: Rule<unknown>; readonly color: boolean };

const LISTS: Record<number, UniformType> = { 2: 'vec2', 3: 'vec3', 4: 'vec4', 9: 'mat3', 16: 'mat4' };
const GIVEN = ['shade', 'picture', 'backdrop', 'bounds', 'uvOf'];

const aSampler = /* @__PURE__ */ rule(
  'a texture. That of a <RenderTexture> must be whole, and not a crop',
  (value) => value === null || (value instanceof Texture && hasWholeBitmap(value)),
);
const aColor = /* @__PURE__ */ rule(
  'a CSS colour or a number from 0x000000 to 0xffffff',
  (value) => typeof value === 'string' || isColor(value),
);

function kindOf(value: unknown): [UniformType | undefined, Rule<unknown>] {
  if (typeof value === 'number') return ['float', aNumber];
  if (typeof value === 'boolean') return ['bool', aBoolean];
  if (typeof value === 'string') return ['vec4', aColor];
  if (!Array.isArray(value)) return [value === null || value instanceof Texture ? 'sampler2D' : undefined, aSampler];
  return [LISTS[value.length], rule(`${value.length} numbers`, (given) => isNumbers(given, value.length))];
}

/** Gives each uniform its type, and its place among the texels or the textures. */
export function layOutUniforms(defaults: Record<string, unknown>): Uniform[] {
  let texels = 0;
  let samplers = 0;
  return Object.entries(defaults).map(([name, value]) => {
    const refuse = (why: string) => badValue('createShader()', name, value, why);
    const [type, accepted] = kindOf(value);
    if (!/^[a-z]\w*$/i.test(name) || GIVEN.includes(name)) throw refuse('That cannot be the name of a uniform.');
    if (!type) throw refuse('Expected a number, a boolean, 2, 3, 4, 9 or 16 numbers, a CSS colour, a texture or null.');
    if (!accepted.accepts(value)) throw refuse(accepted.expected);
    const texel = type === 'sampler2D' ? samplers++ : texels;
    if (type !== 'sampler2D') texels += type === 'mat4' ? 4 : type === 'mat3' ? 3 : 1;
    if (texels > MAX_UNIFORM_TEXELS || samplers > MAX_SAMPLERS)
      throw refuse(`A shader has at most ${MAX_UNIFORM_TEXELS} numbers and vectors, and ${MAX_SAMPLERS} textures.`);
    return { name, type, texel, rule: accepted, color: accepted === aColor };
  });
}

/** Appends a value as whole texels. A colour, as a string, stands for one. */
export function pushUniform(out: (number | string)[], { type, color }: Uniform, value: unknown): void {
  if (color) out.push(typeof value === 'number' ? `#${value.toString(16).padStart(6, '0')}` : (value as string));
  else if (!Array.isArray(value)) out.push(Number(value), 0, 0, 0);
  else {
    const rows = type === 'mat3' ? 3 : Math.min(value.length, 4);
    for (let i = 0; i < (value.length / rows) * 4; i++)
      out.push(i % 4 < rows ? (value[(i >> 2) * rows + (i % 4)] as number) : 0);
  }
}
