// The build that checks its input, since this one runs the user's commands.
import createRegl, { type DrawCommand, type Regl } from 'regl';
import type { Drawing, DrawingStep } from '../draw/drawings.js';
import { Z_LIMIT } from '../math/box.js';
import { identity, multiply, scale, translate } from '../math/matrix.js';
import { handleOf } from './adapter.js';
import { lend, reclaim } from './guest.js';
import type { Player } from './kit.js';
import type { Renderer } from './renderer.js';
import { stateConfig } from './state.js';

/** What a `<Draw>` is given in each frame. Matrices are 16 numbers, column by column. */
export interface DrawContext {
  /** This element's own. Its commands draw into `target` unless they name another framebuffer. */
  readonly regl: Regl;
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
  readonly pixelRatio: number;
  /** In seconds, by the nearest `<Clock>`. */
  readonly time: number;
}

interface Guest {
  readonly regl: Regl;
  readonly inState: DrawCommand;
  /** Until `setup` has returned, there are none. */
  resources?: { value: unknown };
  /** Set by an error, and cleared by a clean draw. */
  failing: boolean;
}

const ADDING = { srcRGB: 'one', dstRGB: 'one', srcAlpha: 'zero', dstAlpha: 'one' } as const;

/** Runs the user's own commands. Each `<Draw>` has a regl of its own, whose end frees all that was made with it. */
export class Drawings implements Player<DrawingStep> {
  readonly bytes = 0;
  private readonly guests = new Map<Drawing, Guest>();

  constructor(private readonly renderer: Renderer) {}

  play(step: DrawingStep): number {
    const { renderer, guests } = this;
    const { drawing } = step;
    const state = renderer.aim(step);
    state.framebuffer = null;
    if (drawing.props.blend === 'add') state.func = ADDING;
    lend(renderer.gpu, renderer.targets.list[step.sheet]!, () => {
      const known = guests.get(drawing);
      const guest = known ?? this.admit(drawing);
      const attempt = (work: () => void) => {
        try {
          work();
          guest.failing = false;
        } catch (error) {
          if (!guest.failing) renderer.report(error);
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
            drawing.props.draw!(this.contextOf(step, regl), resources.value);
          }),
        );
    });
    return 1;
  }

  endFrame(): void {
    for (const [drawing, { regl }] of this.guests) {
      if (drawing.alive) continue;
      regl.destroy();
      reclaim(this.renderer.gpu);
      this.guests.delete(drawing);
    }
  }

  destroy(): void {
    for (const { regl } of this.guests.values()) regl.destroy();
  }

  private admit(drawing: Drawing): Guest {
    const { gl, extensions } = this.renderer.gpu;
    const regl = createRegl({
      gl,
      extensions,
      optionalExtensions: ['ext_color_buffer_float', 'oes_texture_float_linear'],
    });
    // A target keeps its pixels for the whole frame, so it may be read.
    regl.attributes.preserveDrawingBuffer = true;
    const guest = { regl, inState: regl(stateConfig(regl)), failing: false };
    this.guests.set(drawing, guest);
    return guest;
  }

  private contextOf({ sheet, lighting, world, offsetX, offsetY, opacity, time }: DrawingStep, regl: Regl): DrawContext {
    const { frame, targets } = this.renderer;
    const { framebuffer, width, height } = targets.list[sheet]!;
    const { viewport } = frame;
    const pixelRatio = viewport.deviceWidth / viewport.width;
    const toClip = identity();
    translate(toClip, -1, 1, 0);
    scale(toClip, 2 / width, -2 / height, -1 / (Z_LIMIT + 0.5));
    translate(toClip, offsetX, offsetY, 0);
    scale(toClip, pixelRatio, viewport.deviceHeight / viewport.height, 1);
    const projection = multiply(identity(), toClip, lighting!.projection);
    const matrix = multiply(identity(), projection, world);
    const target = { framebuffer: handleOf(framebuffer), width, height };
    return { regl, gl: this.renderer.gpu.gl, matrix, model: [...world], projection, target, opacity, pixelRatio, time };
  }
}
