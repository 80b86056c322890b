import { batchStateOf, BLEND_MODES } from '../../frame/blend-modes.js';
import type { ShaderBinding } from '../../frame/commands.js';
import { NONE } from '../../frame/frame.js';
import { Box } from '../../math/box.js';
import { grow, narrow } from '../../math/clip.js';
import { identity, invert } from '../../math/matrix.js';
import { Pool } from '../../math/pool.js';
import { newDrawCommand } from '../../render/pipeline-state.js';
import type { RenderTarget } from '../../render/render-target.js';
import { effectScaleOf, type Halo, MAX_SPREAD, reachOf } from '../../scene/filters.js';
import { MAX_UNIFORM_TEXELS, type ShaderUse, writeUniforms } from '../../scene/shader.js';
import { Capture, OwnedBatch } from '../capture/capture.js';
import type { CaptureHost, CaptureKind } from '../capture/hooks.js';
import type { EffectCommand } from './command.js';
import { addExtent, planeOf } from './effect-space.js';

const FAR = 1e6;

// prettier-ignore
const newCommand = () => ({
  kind: 'effect' as const, ...newDrawCommand(), source: NONE, contentBounds: new Box(), field: new Box(), edges: new Box(),
  from: { x: 0, y: 0 }, to: { x: 0, y: 0 }, blur: 0, glow: undefined as Halo | undefined,
  colorMatrix: undefined as readonly number[] | undefined, density: 1, opacity: 1, adds: false as boolean, label: '',
  shader: NONE as ShaderBinding['shader'], samplers: [] as number[], uniforms: new Float32Array(MAX_UNIFORM_TEXELS * 4),
  toCanvas: identity(), toOwn: identity(), ownBounds: new Box(), backdrop: NONE,
}) satisfies EffectCommand;

/** In device pixels. */
const spreadOf = ({ grouping, density }: Capture) => Math.ceil(reachOf(grouping.filters!) * density);

const contents = /* @__PURE__ */ new Box();
const furthest = /* @__PURE__ */ new Box();

/** Encodes the effects of one view. */
export class EffectPasses implements CaptureKind {
  private readonly commands = new Pool(newCommand);

  constructor(private readonly host: CaptureHost) {}

  beginFrame(): void {
    this.commands.length = 0;
  }

  /** Those are the pixels from which something can spread into `outer`. */
  clipRectOf(capture: Capture, outer: Box): Box {
    const { view, scene } = this.host.context;
    const { width, height, deviceWidth, deviceHeight } = view.viewport;
    const ratio = Math.sqrt(((deviceWidth / width) * deviceHeight) / height);
    capture.density = effectScaleOf(capture.item.transform, this.logicalContentsOf(capture)) * ratio;
    const margin = Math.min(MAX_SPREAD, Math.floor((scene.textureLimit - Math.max(deviceWidth, deviceHeight)) / 2));
    grow(furthest.set(0, 0, deviceWidth, deviceHeight), margin);
    return narrow(grow(capture.clipRect.clear().add(outer), spreadOf(capture)), furthest);
  }

  settleBounds(capture: Capture, outer: Box): void {
    narrow(grow(capture.pixels, spreadOf(capture)), outer);
  }

  composite(capture: Capture, onto: RenderTarget): void {
    const { encoder } = this.host.context;
    const { grouping, contentBounds } = capture;
    const { blur, glow, colorMatrix, shader } = grouping.filters!;
    const scratch = onto.scratch!;
    const backdrop = shader?.variant.code.readsBackdrop ? onto.backdrops : NONE;
    if (backdrop !== NONE) this.host.copyBackdrop(onto, backdrop, capture.pixels);
    encoder.state.reset(onto, batchStateOf(grouping.blend));
    encoder.prepareMix(onto, capture.pixels);
    const command = encoder.pushDraw(onto, this.commands.take(), capture.pixels);
    command.source = scratch.info.id;
    command.contentBounds.clear().add(contentBounds);
    narrow(grow(command.field.clear().add(contentBounds), spreadOf(capture)), capture.clipRect);
    this.findEdges(capture, command.edges);
    command.from.x = scratch.offsetX;
    command.from.y = scratch.offsetY;
    command.to.x = onto.offsetX;
    command.to.y = onto.offsetY;
    command.blur = blur;
    command.glow = glow;
    command.colorMatrix = colorMatrix;
    command.density = capture.density;
    command.opacity = capture.opacity;
    command.adds = !!BLEND_MODES[grouping.blend].adds;
    command.backdrop = backdrop;
    encoder.bindShader(command, shader?.variant);
    if (shader) this.describeShader(capture, shader, command);
  }

  private describeShader(capture: Capture, shader: ShaderUse, command: ReturnType<typeof newCommand>): void {
    const { item } = capture;
    command.label = item.node.label;
    writeUniforms(shader, command.uniforms, 0);
    invert(command.toOwn, planeOf(item.transform, this.logicalContentsOf(capture), command.toCanvas));
    if (shader.variant.code.readsBounds) addExtent(item, command.toOwn, command.ownBounds.clear());
  }

  private findEdges(capture: Capture, edges: Box): void {
    const { deviceWidth, deviceHeight } = this.host.context.view.viewport;
    this.addBatches(capture, contents.clear(), capture.partial ? capture.clipRect : undefined);
    const wide = contents.left <= 0 && contents.right >= deviceWidth;
    const high = contents.top <= 0 && contents.bottom >= deviceHeight;
    edges.set(wide ? 0 : -FAR, high ? 0 : -FAR, wide ? deviceWidth : FAR, high ? deviceHeight : FAR);
  }

  /** About where its contents are, in logical pixels. The box holds until the next call. */
  private logicalContentsOf(capture: Capture): Box {
    const { width, height, deviceWidth, deviceHeight } = this.host.context.view.viewport;
    this.addBatches(capture, contents.clear());
    contents.left *= width / deviceWidth;
    contents.right *= width / deviceWidth;
    contents.top *= height / deviceHeight;
    contents.bottom *= height / deviceHeight;
    return contents;
  }

  private addBatches({ entries }: Capture, box: Box, within?: Box): void {
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i]!;
      if (entry instanceof Capture) this.addBatches(entry, box, within && entry.clipRect);
      else if (entry instanceof OwnedBatch)
        box.add(within ? this.host.bounds.within(entry.batch, within) : this.host.bounds.of(entry.batch));
    }
  }
}
