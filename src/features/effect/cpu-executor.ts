import type { CpuContext, CpuExecutor } from '../../backends/cpu/context.js';
import { Polygon } from '../../backends/cpu/polygon.js';
import { intersect, newTexel, shifted, type Texel } from '../../backends/cpu/raster.js';
import { CountedTarget } from '../../backends/cpu/target.js';
import type { PixelRect } from '../../frame/frame.js';
import { FAINT } from '../../frame/tables.js';
import { clamp01 } from '../../math/color.js';
import type { Halo } from '../../scene/filters.js';
import { BETWEEN, BlurTargets, factorOf } from './blur-plan.js';
import type { EffectCommand } from './command.js';
import { blur, coverageOf, fieldFor, RasterView } from './cpu-blurs.js';

/** `EffectExecutor` on the CPU, but for a user's shader. */
export class CpuEffectExecutor implements CpuExecutor {
  readonly kinds = ['effect'];
  private readonly targets = new BlurTargets((width, height) => new CountedTarget(width, height, true, false, false));

  get bytes(): number {
    return this.targets.bytes;
  }

  accept({ blur, glow, density, field }: EffectCommand): number {
    const count = (sigma: number, threshold: number, index: number) => {
      for (const each of [index, BETWEEN]) this.targets.take(each, field, factorOf(sigma));
      return factorOf(sigma) > 1 || threshold > 0 ? 3 : 2;
    };
    return (
      1 + (blur > 0 ? count(blur * density, 0, 0) : 0) + (glow ? count(glow.radius * density, glow.threshold, 1) : 0)
    );
  }

  endFrame(): void {
    this.targets.endFrame();
  }

  draw(command: EffectCommand, context: CpuContext): void {
    const { surface } = context;
    if (!surface.begin(command)) return;
    const { to, glow, colorMatrix, opacity, adds } = command;
    const { left, top, right, bottom } = surface.clip;
    const { picture, halo } = filter(command, context, shifted(surface.clip, -to.x, -to.y));
    const light = newTexel();
    const polygon = new Polygon();
    const corner = (x: number, y: number) => Float64Array.of(x, y, 0, 1);
    polygon.set(surface.clip, corner(left, top), corner(right, top), corner(left, bottom), corner(right, bottom));
    surface.fill(polygon, {
      shade(x, y, out) {
        picture.read(x - to.x, y - to.y, out);
        if (halo) addHalo(out, halo.read(x - to.x, y - to.y, light), glow!);
        if (colorMatrix) recolor(out, colorMatrix);
        for (let i = 0; i < 4; i++) out[i]! *= i === 3 && adds ? 0 : opacity;
        return true;
      },
    });
  }
}

/** The blurred contents and their halo, as far as they are needed. */
function filter(command: EffectCommand, context: CpuContext, needed: PixelRect) {
  const { contentBounds: bounds, from, glow, density, edges } = command;
  const haloField = glow ? fieldFor(needed, command.field, glow.radius * density) : needed;
  const blurField = command.blur > 0 ? fieldFor(haloField, command.field, command.blur * density) : haloField;
  const read = intersect(blurField, bounds);
  // Where none of the contents is needed, one pixel stands in.
  const wanted = { ...read, right: Math.max(read.right, read.left + 1), bottom: Math.max(read.bottom, read.top + 1) };
  const raster = context.pictureOf(command.source, shifted(wanted, from.x, from.y));
  let picture = new RasterView(raster, bounds, bounds.left + from.x, bounds.top + from.y, 1, edges);
  if (command.blur > 0) picture = blur(picture, blurField, command.blur * density, 0);
  return { picture, halo: glow && blur(picture, haloField, glow.radius * density, glow.threshold) };
}

function addHalo(texel: Texel, light: Readonly<Texel>, { strength, color }: Halo): void {
  const behind = Math.min(coverageOf(light) * strength, 1) * (1 - texel[3]);
  for (let i = 0; i < 4; i++)
    texel[i] = Math.min(texel[i]! + (color ? color[i]! * behind : i < 3 ? light[i]! * strength : 0), 1);
}

/** Applies four rows of five to a premultiplied colour, which may have more light than alpha. */
function recolor(texel: Texel, m: readonly number[]): void {
  const coverage = coverageOf(texel);
  if (coverage < FAINT) return void texel.fill(0);
  const [red, green, blue, alpha] = texel;
  const row = (at: number) =>
    clamp01((m[at]! * red + m[at + 1]! * green + m[at + 2]! * blue) / coverage + m[at + 3]! * coverage + m[at + 4]!);
  const share = row(15);
  for (let i = 0; i < 3; i++) texel[i] = row(i * 5) * share;
  texel[3] = (alpha / coverage) * share;
}
