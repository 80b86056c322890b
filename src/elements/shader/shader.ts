import { createTexture, type Texture } from '../../assets/texture.js';
import { wholeBitmapOf } from '../../assets/whole-bitmap.js';
import type { Feature } from '../../features/feature.js';
import { shaderFeature } from '../../features/shader/index.js';
import type { Box } from '../../math/box.js';
import { isColor } from '../../math/color.js';
import type { Quad } from '../../scene/quad.js';
import { ShaderVariant, type ShaderUse } from '../../scene/shader.js';
import { aString, badValue, checkOptions, isRecord, show } from '../../validate/rules.js';
import { shadeQuad } from './sprite-material.js';
import { layOutUniforms, pushUniform, type UniformDefault, type Uniforms } from './uniforms.js';

declare const brand: unique symbol;

/** A shader with values for its uniforms. It is compared by value, so it can be made afresh in each render. */
export interface Shader {
  readonly [brand]: true;
}

/** What a `Shader` really is. It brings the code that sprites need for it, so that they ship none. */
export interface SpriteShader extends ShaderUse {
  readonly feature: Feature;
  shadeQuad(this: ShaderUse, quad: Quad, area: Box): void;
  veto(use: ShaderUse): string | undefined;
}

let white: Texture | undefined;

function veto({ values }: ShaderUse): string | undefined {
  const wrong = values.find((value) => typeof value === 'string' && !isColor(value));
  return wrong === undefined ? undefined : `${show(wrong)} is not a colour.`;
}

/**
 * Makes a shader for sprites, meshes, crowds and filters from GLSL ES 3.00 that defines `vec4 shade(vec2 at)`. Each of `defaults` is
 * declared in it as a uniform. Call the result, with any of those, to get the value of a `shader` prop.
 */
export function createShader<const Defaults extends Record<string, UniformDefault> = Record<never, never>>(
  source: string,
  defaults?: Defaults,
): (uniforms?: Uniforms<Defaults>) => Shader {
  return makeShader(source, defaults ?? {});
}

function makeShader(source: string, defaults: Record<string, unknown>): (given?: object) => Shader {
  const refuse = (why: string) => badValue('createShader()', 'source', source, why);
  if (!aString.accepts(source)) throw refuse(aString.expected);
  if (!isRecord(defaults)) throw badValue('createShader()', 'defaults', defaults, 'Expected an object.');
  const code = source.replace(/\/\/.*|\/\*[^]*?\*\//g, ' ');
  if (!/\bvec4\s+shade\s*\(/.test(code)) throw refuse('It must define vec4 shade(vec2 at).');
  if (/\buniform\b|#\s*version/.test(code))
    throw refuse('Leave out #version, and give each uniform a default in the second argument, which declares it.');

  const uniforms = layOutUniforms(defaults);
  const rules = Object.fromEntries(uniforms.map(({ name, rule }) => [name, rule]));
  const plain = new ShaderVariant(
    { source, uniforms, readsBackdrop: /\bbackdrop\s*\(/.test(code), readsBounds: /\b(bounds|uvOf)\b/.test(code) },
    [],
  );
  return (given = {}) => {
    checkOptions<object>('A shader', given, rules);
    const values: (number | string)[] = [];
    let variant = plain;
    for (const uniform of uniforms) {
      const value = (given as typeof defaults)[uniform.name] ?? defaults[uniform.name];
      if (uniform.type !== 'sampler2D') pushUniform(values, uniform, value);
      else {
        white ??= createTexture({ data: Uint8Array.of(255, 255, 255, 255), width: 1, height: 1 });
        variant = variant.with(wholeBitmapOf((value as Texture | null) ?? white));
      }
    }
    return {
      variant,
      values,
      feature: shaderFeature,
      shadeQuad,
      veto,
    } satisfies SpriteShader as unknown as Shader;
  };
}
