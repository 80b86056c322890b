import { batchStateOf, BLEND_MODES } from '../../frame/blend-modes.js';
import type { ShaderBinding } from '../../frame/commands.js';
import { NONE } from '../../frame/frame.js';
import { Box, EVERYWHERE } from '../../math/box.js';
import { grow, narrow } from '../../math/clip.js';
import { identity, invert } from '../../math/matrix.js';
import { Pool } from '../../math/pool.js';
import { newDrawCommand } from '../../render/pipeline-state.js';
import type { RenderTarget } from '../../render/render-target.js';
import { effectScaleOf, type Halo, MAX_SPREAD, reachOf } from '../../scene/filters.js';
import { MAX_UNIFORM_TEXELS, type ShaderUse, writeUniforms } from '../../scene/shader.js';
import { screenOf } from '../../scene/view.js';
import { Capture, OwnedBatch } from '../capture/capture.js';
import { CaptureKind } from '../capture/capture-kind.js';
import { factorOf } from './blur-plan.js';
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
const screen = /* @__PURE__ */ new Box();
const furthest = /* @__PURE__ */ new Box();

/** Encodes the effects of one view. */
export class EffectPasses extends CaptureKind {
  private readonly commands = new Pool(newCommand);

  override beginFrame(): void {
    this.commands.length = 0;
  }

  /** Those are the pixels from which something can spread into `outer`. */
  override clip(capture: Capture, outer: Box): Box {
    const { view, scene } = this.host.context;
    const { width, height, deviceWidth, deviceHeight } = view.viewport;
    const ratio = Math.sqrt(((deviceWidth / width) * deviceHeight) / height);
    capture.density = effectScaleOf(capture.item.transform, this.logicalContentsOf(capture)) * ratio;
    const margin = Math.min(MAX_SPREAD, Math.floor((scene.textureLimit - Math.max(deviceWidth, deviceHeight)) / 2));
    grow(furthest.set(0, 0, deviceWidth, deviceHeight), margin);
    return narrow(grow(super.clip(capture, outer), spreadOf(capture)), furthest);
  }

  override settleBounds(capture: Capture, outer: Box): void {
    narrow(grow(capture.pixels, spreadOf(capture)), outer);
  }

  override composite(capture: Capture, onto: RenderTarget): void {
    const { encoder } = this.host.context;
    const { grouping, contentBounds } = capture;
    const { blur, glow, colorMatrix, shader } = grouping.filters!;
    const scratch = onto.scratch!;
    const backdrop = shader?.variant.code.readsBackdrop ? onto.backdrops : NONE;
    if (backdrop !== NONE) this.host.copyBackdrop(onto, backdrop, capture.pixels);
    encoder.state.reset(onto, batchStateOf(grouping.blend));
    encoder.prepareMix(onto, capture.pixels);
    const command = encoder.pushDraw(onto, this.commands.take(), capture.pixels);
    command.source = encoder.read(onto, scratch);
    command.contentBounds.clear().add(contentBounds);
    narrow(grow(command.field.clear().add(contentBounds), spreadOf(capture)), capture.clipRect);
    this.alignField(capture, command.field);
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

  /** A blur repeats the edges of the canvas where its contents reach from one to the other. */
  private findEdges(capture: Capture, edges: Box): void {
    const { crop } = this.host.context.view;
    const { left, top, right, bottom } = this.screenInPixels();
    const near = capture.partial ? capture.clipRect : EVERYWHERE;
    this.addBatches(capture, contents.clear(), capture.partial ? near : undefined);
    if (crop && !crop.isOnScreen) contents.clear();
    const wide = contents.left <= Math.max(left, near.left) && contents.right >= Math.min(right, near.right);
    const high = contents.top <= Math.max(top, near.top) && contents.bottom >= Math.min(bottom, near.bottom);
    edges.set(wide ? left : -FAR, high ? top : -FAR, wide ? right : FAR, high ? bottom : FAR);
  }

  /** The canvas, in device pixels of a view that may be only a part of it. The box holds until the next call. */
  private screenInPixels(): Box {
    const { view } = this.host.context;
    const { width, height, deviceWidth, deviceHeight } = view.viewport;
    const { x = 0, y = 0 } = view.crop ?? {};
    const across = (at: number) => Math.round(((at - x) * deviceWidth) / width);
    const down = (at: number) => Math.round(((at - y) * deviceHeight) / height);
    return screen.set(across(0), down(0), across(screenOf(view).width), down(screenOf(view).height));
  }

  /** A blur shrinks its field by a grid. That is laid from a corner which does not depend on where the view cuts the field. */
  private alignField(capture: Capture, field: Box): void {
    const { blur, glow } = capture.grouping.filters!;
    const [first, second] = [factorOf(blur * capture.density), factorOf((glow?.radius ?? 0) * capture.density)];
    const grain = Math.min(first * second, MAX_SPREAD - (MAX_SPREAD % first));
    const canvas = this.screenInPixels();
    if (capture.partial) contents.setEverywhere();
    else this.addBatches(capture, contents.clear());
    const left = Math.max(contents.left, canvas.left) - spreadOf(capture);
    const top = Math.max(contents.top, canvas.top) - spreadOf(capture);
    field.left = left + Math.floor((field.left - left) / grain) * grain;
    field.top = top + Math.floor((field.top - top) / grain) * grain;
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
