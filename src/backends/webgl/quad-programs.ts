import type { LightingCode, MaterialCode } from '../../frame/commands.js';
import type { GlDevice } from './device.js';
import type { GlProgram } from './program.js';
import { AVERAGES, CAPTURES, DISCARDS, FOUR_PAGES, GROUPED, PAGELESS, quadShaders } from './quad-shader.js';

type Materials = readonly MaterialCode[];

const PLAIN: Materials = [];

/** The programs that draw quads. Those that can be foreseen are linked between frames. */
export class QuadPrograms {
  /** For each set of materials, one for each variant of the shader. */
  private readonly programs = new Map<Materials, GlProgram[]>();

  constructor(private readonly device: GlDevice) {
    // This one links while the scene's files are still loading.
    this.get(0, PLAIN);
  }

  /** Takes the materials of each class. What is likeliest is planned last. */
  foresee(classes: readonly Materials[], features: readonly string[]): void {
    const plan = (variant: number, materials = PLAIN) => this.device.linker.plan(() => this.get(variant, materials));
    const captures = features.includes('capture');
    const calls = ([code]: Materials, names: RegExp) => names.test(code!.glsl);
    for (const materials of captures ? classes : []) plan(GROUPED | DISCARDS, materials);
    for (const materials of classes) if (calls(materials, /(tap|tiled|trimmed)\(/)) plan(GROUPED | AVERAGES, materials);
    for (const variant of captures ? [0, DISCARDS, CAPTURES, CAPTURES | PAGELESS] : []) plan(GROUPED | variant);
    for (const variant of [AVERAGES, FOUR_PAGES, AVERAGES | FOUR_PAGES]) plan(variant);
    for (const materials of classes) plan(GROUPED | (calls(materials, /capture/) ? CAPTURES : 0), materials);
  }

  get(variant: number, given: Materials, lighting?: LightingCode | null): GlProgram {
    const materials = given.length > 0 ? given : PLAIN;
    let known = this.programs.get(materials);
    if (!known) this.programs.set(materials, (known = []));
    return (known[variant] ??= this.device.program(...quadShaders(variant, materials, lighting)));
  }
}
