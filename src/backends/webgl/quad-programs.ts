import type { MaterialCode } from '../../frame/commands.js';
import type { GlDevice } from './device.js';
import type { GlProgram } from './program.js';
import {
  AVERAGES,
  CAPTURES,
  DISCARDS,
  FOUR_PAGES,
  GROUPED,
  LIT,
  PAGELESS,
  quadFragmentShader,
  quadVertexShader,
  TWELVE_PAGES,
} from './quad-shader.js';

type Materials = readonly MaterialCode[];

const PLAIN: Materials = [];
/** With every material, this variant can draw what any other can, if both are alike in `LIT` and `DISCARDS`. */
const WIDEST = GROUPED | CAPTURES | AVERAGES | TWELVE_PAGES;

/** The programs that draw quads. Those that can be foreseen are linked between frames, and one of them stands in for the rest while they link. */
export class QuadPrograms {
  /** For each set of materials, one for each variant of the shader. */
  private readonly programs = new Map<Materials, GlProgram[]>();
  private everything = PLAIN;

  constructor(private readonly device: GlDevice) {
    // This one links while the scene's files are still loading.
    this.exactly(0, PLAIN);
  }

  /** Takes every material, and then those of each class. */
  foresee([everything, ...classes]: readonly Materials[], features: readonly string[]): void {
    const plan = (variant: number, materials = PLAIN) =>
      this.device.linker.plan(() => this.exactly(variant, materials));
    plan(WIDEST, (this.everything = everything!));
    for (const variant of [AVERAGES, FOUR_PAGES, AVERAGES | FOUR_PAGES]) plan(variant);
    for (const materials of classes) plan(GROUPED, materials);
    if (features.includes('lights')) plan(WIDEST | LIT, everything);
    if (!features.includes('capture')) return;
    for (const variant of [0, CAPTURES, CAPTURES | PAGELESS]) plan(GROUPED | variant);
    plan(WIDEST | DISCARDS, everything);
  }

  get(variant: number, materials: Materials): GlProgram {
    const program = this.exactly(variant, materials.length > 0 ? materials : PLAIN);
    const standIn = this.programs.get(this.everything)?.[WIDEST | (variant & (LIT | DISCARDS))];
    if (program.ready || !standIn?.ready) return program;
    this.device.linker.watch(program);
    return standIn;
  }

  private exactly(variant: number, materials: Materials): GlProgram {
    let known = this.programs.get(materials);
    if (!known) this.programs.set(materials, (known = []));
    return (known[variant] ??= this.device.program(
      quadVertexShader(variant, materials),
      quadFragmentShader(variant, materials),
    ));
  }
}
