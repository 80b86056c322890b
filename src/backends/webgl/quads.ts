import type { Texture2D } from 'regl';
import { type LightingCode, pageLimit, type QuadsCommand } from '../../frame/commands.js';
import { NONE, type Mutable } from '../../frame/frame.js';
import { TABLE_IDS } from '../../frame/tables.js';
import type { GlContext } from './context.js';
import { NOT_INSTANCED, type Vertices } from './draw-command.js';
import type { GlProgram } from './program.js';
import {
  AVERAGES,
  CAPTURES,
  DISCARDS,
  FOUR_PAGES,
  GROUPED,
  LIGHTING,
  LIT,
  PAGELESS,
  TWELVE_PAGES,
} from './quad-shader.js';

const PAGE_NAMES = /* @__PURE__ */ Array.from(
  { length: /* @__PURE__ */ pageLimit(false) },
  (_, i) => `page${i}` as const,
);

/** The uniforms of the quad shader, by name. */
class QuadUniforms {
  [sampler: `page${number}`]: Texture2D;
  quadPoses: Texture2D | null = null;
  quadRecords: Texture2D | null = null;
  materialParams: Texture2D | null = null;
  transforms: Texture2D | null = null;
  placements: Texture2D | null = null;
  capture: Texture2D | null = null;
  maskShape: Texture2D | null = null;
  /** The size of one texel of the first page, and the id and that size of each. */
  readonly texel = [0, 0];
  readonly pages = new Float32Array(PAGE_NAMES.length * 4);
  scale: readonly number[] = [];
  target: readonly number[] = [];
  placement = NONE;
  snap = false;
  depth = false;
  lights: unknown;
}

/** Draws quads from the tables. */
export class QuadDrawer {
  readonly uniforms = new QuadUniforms();
  /** That of what was prepared, if it is lit. */
  lighting: LightingCode | null = null;
  private readonly vertices: Mutable<Vertices> = {
    primitive: 'triangles',
    elements: null,
    offset: 0,
    count: 0,
    instances: NOT_INSTANCED,
  };

  constructor(private readonly context: GlContext) {}

  /** Draws what was prepared. */
  draw(program: GlProgram): void {
    this.context.device.draw(program, this.vertices, this.uniforms);
  }

  /** Sets up the state and the inputs of a command, and returns the variant of the shader that it needs. */
  prepare(command: QuadsCommand): number {
    const { uniforms, vertices, context } = this;
    const { pass } = context;
    const state = context.stateFor(command);
    vertices.elements = context.indexBuffers.get(pass.indices)!.elements;
    vertices.offset = command.first * 6;
    vertices.count = command.count * 6;
    uniforms.quadPoses = context.table(TABLE_IDS.poses);
    uniforms.quadRecords = context.table(TABLE_IDS.quads);
    uniforms.materialParams = context.table(TABLE_IDS.materialParams);
    uniforms.transforms = context.table(TABLE_IDS.transforms);
    uniforms.placements = context.table(pass.placements);
    this.bindPages(command.textures);
    uniforms.capture = context.pictureOf(command.source, command.backdrop);
    uniforms.maskShape = context.pictureOf(command.mask, NONE);
    uniforms.scale = context.scale;
    uniforms.target = state.targetSize;
    uniforms.placement = command.placement;
    uniforms.snap = pass.viewport.pixelArt;
    uniforms.depth = state.depth || !!command.fog;
    const lighting = (this.lighting = command.camera && context.bindLights(command.camera, uniforms));

    const captures = command.source !== NONE;
    const pages = command.textures.length;
    const hasMaterials = context.resources.get(command.materials).length > 0;
    return (
      (lighting ? LIT | (lighting.variant * LIGHTING) : 0) |
      (command.placed || captures || hasMaterials ? GROUPED : 0) |
      (captures ? CAPTURES : 0) |
      (captures && pages === 0 && !hasMaterials ? PAGELESS : command.averages ? AVERAGES : 0) |
      (pages > 4 ? TWELVE_PAGES : pages > 1 ? FOUR_PAGES : 0) |
      (command.depthWrite || command.cropped || command.stencil === 'mark' ? DISCARDS : 0)
    );
  }

  private bindPages(textures: readonly number[]): void {
    const { uniforms } = this;
    const { pages, texel } = uniforms;
    for (let i = 0; i < PAGE_NAMES.length; i++) {
      const id = textures[i] ?? NONE;
      const { width, height } = (uniforms[PAGE_NAMES[i]!] = this.context.texture(id));
      pages[i * 4] = id;
      pages[i * 4 + 1] = 1 / width;
      pages[i * 4 + 2] = 1 / height;
    }
    texel[0] = pages[1]!;
    texel[1] = pages[2]!;
  }
}
