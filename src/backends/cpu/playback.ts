import type { Command, PixelRect, RenderPass, Resources } from '../../frame/frame.js';
import type { CoreCommand } from '../backend.js';
import type { CpuContext, CpuExecutor, CpuFeatures, CpuObjects } from './context.js';
import { drawQuads } from './quads.js';
import { Raster, rectOf } from './raster.js';
import { Surface } from './surface.js';

interface Step {
  readonly command: Command;
  readonly pass: RenderPass;
  /** Its place among all the commands of the frame. */
  readonly turn: number;
}

/** All that is drawn into a target up to a `resolve`, and then done to its picture. A scratch target holds several in one frame. */
interface Layer {
  readonly steps: Step[];
  picture?: Raster;
}

/** A picture of up to this many pixels draws only the parts of captures that it needs, one by one. */
const SMALL = 64;

/** Draws the passes of one frame on demand: what is asked for, and what that reads. */
export class Playback {
  /** By target, in the order that they were resolved. */
  private readonly layers = new Map<number, Layer[]>();
  private sparing = false;

  constructor(
    passes: readonly RenderPass[],
    private readonly objects: CpuObjects,
    private readonly resources: Resources,
    private readonly features: CpuFeatures,
    private readonly multisampled: boolean,
  ) {
    const resolved = new Set<Layer>();
    let turn = 0;
    for (const pass of passes) {
      const { id } = pass.target;
      for (const command of pass.commands) {
        if (!this.layers.has(id)) this.layers.set(id, []);
        const layers = this.layers.get(id)!;
        if (layers.length === 0 || (command.kind === 'clear' && resolved.has(layers.at(-1)!)))
          layers.push({ steps: [] });
        layers.at(-1)!.steps.push({ command, pass, turn: turn++ });
        if (command.kind === 'resolve') resolved.add(layers.at(-1)!);
      }
    }
  }

  /** The premultiplied pixels of a rectangle of a target. */
  draw(target: number, rect: PixelRect): Raster {
    this.sparing = (rect.right - rect.left) * (rect.bottom - rect.top) <= SMALL;
    return this.drawLayer(this.layerOf(target, Infinity), rect);
  }

  /** What a target held when a command's turn came. */
  private layerOf(target: number, turn: number): Layer {
    return this.layers
      .get(target)!
      .filter(({ steps }) => steps.at(-1)!.turn < turn)
      .at(-1)!;
  }

  private pictureOf(layer: Layer, rect: PixelRect): Raster {
    if (this.sparing && rect.right < Infinity) return this.drawLayer(layer, rect);
    const { width, height } = layer.steps[0]!.pass.target;
    return (layer.picture ??= this.drawLayer(layer, rectOf(width, height)));
  }

  private drawLayer({ steps }: Layer, rect: PixelRect): Raster {
    const { objects, resources } = this;
    // By step, the pixels that must be right before it.
    const rects = [rect];
    for (const { command, pass } of [...steps].reverse()) {
      const wanted = rects.at(-1)!;
      rects.push(this.executorOf(command)?.needs?.(command, wanted, { objects, resources, pass }) ?? wanted);
    }
    const surface = new Surface(rects.reverse()[0]!, this.multisampled && steps[0]!.pass.target.role !== 'kept');
    let picture!: Raster;
    for (const [i, { command, pass, turn }] of steps.entries()) {
      const pictureOf = (target: number, wanted: PixelRect) =>
        target === pass.target.id ? picture : this.pictureOf(this.layerOf(target, turn), wanted);
      if (command.kind === 'resolve') picture = surface.resolve();
      else
        this.execute(command as CoreCommand, { objects, resources, pass, surface, wanted: rects[i + 1]!, pictureOf });
    }
    return surface.rect === rect ? picture : picture.crop(rect);
  }

  private executorOf({ kind }: Command): CpuExecutor | undefined {
    return this.features.executors.find(({ kinds }) => kinds.includes(kind));
  }

  private execute(command: CoreCommand, context: CpuContext): void {
    const { surface } = context;
    if (command.kind === 'quads' || command.kind === 'shaded-quads') drawQuads(command, context, this.features);
    else if (command.kind === 'clear') surface.clear(command);
    else if (command.kind === 'copy')
      surface.resolve((surface.backdrops[command.backdrop] ??= new Raster(surface.rect)), command.scissor);
    else this.executorOf(command)?.draw(command, context);
  }
}
