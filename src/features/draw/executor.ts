// The build that checks its input, since this one runs the user's commands.
import createRegl, { type DrawCommand as ReglCommand, type Regl } from 'regl';
import type { GlContext } from '../../backends/webgl/context.js';
import { handleOf } from '../../backends/webgl/device.js';
import type { Executor } from '../../backends/webgl/executor.js';
import { stateConfig } from '../../backends/webgl/state.js';
import { Z_LIMIT } from '../../math/box.js';
import { identity, multiply, scale, translate } from '../../math/matrix.js';
import type { Drawing, DrawingCommand } from './drawing.js';
import { lend, reclaim } from './lend-context.js';

/** What a `<Draw>` is given in each frame. Matrices are 16 numbers, column by column. */
export interface DrawContext {
  /** This element's own. Its commands draw into `target` unless they name another framebuffer. */
  readonly regl: Regl;
  /** The WebGL2 context, for what regl does not reach. */
  readonly gl: WebGL2RenderingContext;
  /** From the element's own space into clip space: `projection` times `model`. */
  readonly matrix: number[];
  /** From the element's own space into the world. */
  readonly model: number[];
  /** From the world, through the camera, into clip space. */
  readonly projection: number[];
  /** The canvas or a capture, in device pixels. */
  readonly target: { readonly framebuffer: WebGLFramebuffer | null; readonly width: number; readonly height: number };
  /** Its own, times what it inherits. Multiply your colours by it. */
  readonly opacity: number;
  /** Device pixels to a logical one. */
  readonly pixelRatio: number;
  /** In seconds, by the nearest `<Clock>`. */
  readonly time: number;
}

interface Guest {
  readonly regl: Regl;
  readonly inState: ReglCommand;
  /** Until `setup` has returned, there are none. */
  resources?: { value: unknown };
  /** Set by an error, and cleared by a clean draw. */
  failing: boolean;
}

/** Runs the user's own commands. Each `<Draw>` has a regl of its own, whose end frees all that was made with it. */
export class DrawExecutor implements Executor {
  static readonly kinds = ['drawing'];
  readonly bytes = 0;
  private readonly guests = new Map<Drawing, Guest>();
  /** Whether the page's policy has refused to let regl generate code. */
  private forbidden = false;

  constructor(private readonly context: GlContext) {}

  execute(command: DrawingCommand): number {
    const { context, guests } = this;
    const drawing = context.resources.get(command.drawing);
    const state = context.stateFor(command);
    state.framebuffer = null;
    if (this.forbidden) return 0;
    lend(context.device, context.target, () => {
      const known = guests.get(drawing);
      const guest = known ?? this.admit(drawing);
      if (!guest) return;
      const attempt = (work: () => void) => {
        try {
          work();
          guest.failing = false;
        } catch (error) {
          if (!guest.failing) context.report(error);
          guest.failing = true;
        }
      };
      // oxlint-disable-next-line no-underscore-dangle
      guest.regl._refresh();
      if (!known) attempt(() => (guest.resources = { value: drawing.props.setup?.(guest.regl) }));
      const { resources, regl } = guest;
      // An error that left a scope would leave its state in force.
      if (resources)
        guest.inState(state, () =>
          attempt(() => {
            // A clear makes regl apply the scope, for those who call GL themselves.
            regl.clear({ stencil: 0 });
            drawing.props.draw!(this.contextOf(command, regl), resources.value);
          }),
        );
    });
    return 1;
  }

  endFrame(): void {
    for (const [drawing, { regl }] of this.guests) {
      if (drawing.alive) continue;
      regl.destroy();
      reclaim(this.context.device);
      this.guests.delete(drawing);
    }
  }

  destroy(): void {
    for (const { regl } of this.guests.values()) regl.destroy();
  }

  private admit(drawing: Drawing): Guest | undefined {
    const { gl, extensions } = this.context.device;
    let regl;
    try {
      regl = createRegl({ gl, extensions, optionalExtensions: ['ext_color_buffer_float', 'oes_texture_float_linear'] });
    } catch (cause) {
      if (!(cause instanceof EvalError)) throw cause;
      this.forbidden = true;
      const message = "<Draw> runs regl's code generator, so the Content Security Policy must allow 'unsafe-eval'.";
      this.context.report(new Error(message, { cause }));
      return undefined;
    }
    // A target keeps its pixels for the whole frame, so it may be read.
    regl.attributes.preserveDrawingBuffer = true;
    const guest = { regl, inState: regl(stateConfig(regl)), failing: false };
    this.guests.set(drawing, guest);
    return guest;
  }

  private contextOf({ camera, world, offsetX, offsetY, opacity, time }: DrawingCommand, regl: Regl): DrawContext {
    const { framebuffer, width, height } = this.context.target;
    const [pixelRatio = 1, ratioY = 1] = this.context.scale;
    const toClip = identity();
    translate(toClip, -1, 1, 0);
    scale(toClip, 2 / width, -2 / height, -1 / (Z_LIMIT + 0.5));
    translate(toClip, offsetX, offsetY, 0);
    scale(toClip, pixelRatio, ratioY, 1);
    const projection = multiply(identity(), toClip, camera!.projection);
    translate(projection, -camera!.origin.x, -camera!.origin.y, 0);
    const matrix = multiply(identity(), projection, world);
    const target = { framebuffer: handleOf(framebuffer), width, height };
    return {
      regl,
      gl: this.context.device.gl,
      matrix,
      model: [...world],
      projection,
      target,
      opacity,
      pixelRatio,
      time,
    };
  }
}
