import type { DrawCommand } from 'regl';
import { Numbers } from '../assets/numbers.js';
import { INSTANCE, type Call, type Frame, type MeshStep, type Program } from '../draw/steps.js';
import { copy, identity, IDENTITY, multiply } from '../math/matrix.js';
import type { Player } from './kit.js';
import { fragmentShader, vertexShader } from './mesh-shader.js';
import type { Renderer } from './renderer.js';
import { propsOf } from './state.js';
import { Uploads } from './uploads.js';

class MeshProps {
  target: readonly number[] = [];
  call!: Call;
  step!: MeshStep;
  frame!: Frame;
  /** Device pixels to a logical one. */
  readonly scale = [1, 1];
}

const record = /* @__PURE__ */ new Float32Array(64);
const toCanvas = /* @__PURE__ */ identity();

function recordOf({ step, frame: { instances, placements } }: MeshProps): Float32Array {
  const { data } = instances!.records;
  for (let i = 0; i < INSTANCE.size; i++) record[i] = data[step.first * INSTANCE.size + i]!;
  const { stride } = placements;
  for (let i = 0; i < stride; i++) record[INSTANCE.size + i] = placements.data[record[INSTANCE.rules]! * stride + i]!;
  copy(toCanvas, IDENTITY);
  for (let i = 0; i < 12; i++) toCanvas[(i % 4) * 4 + (i >> 2)] = record[i]!;
  record.set(multiply(toCanvas, step.lighting!.projection, toCanvas), 48);
  return record;
}

const mapKeys = <T>(record: object, value: (name: string) => T) =>
  Object.fromEntries(Object.keys(record).map((name) => [name, value(name)]));

/** Draws meshes with the programs that they bring. */
export class Meshes implements Player<MeshStep> {
  private readonly uploads: Uploads;
  private readonly props = new MeshProps();
  /** For each program, without `discard` and with it. */
  private readonly commands = new WeakMap<Program, DrawCommand[]>();

  constructor(private readonly renderer: Renderer) {
    this.uploads = new Uploads(renderer.gpu);
  }

  get bytes(): number {
    return this.uploads.bytes;
  }

  endFrame(): void {
    this.uploads.endFrame();
  }

  play(step: MeshStep): number {
    const { props, renderer } = this;
    const { frame } = renderer;
    const { viewport } = frame;
    const state = renderer.aim(step);
    props.target = state.target;
    props.step = step;
    props.frame = frame;
    props.scale[0] = viewport.deviceWidth / viewport.width;
    props.scale[1] = viewport.deviceHeight / viewport.height;
    renderer.inState(state, this.drawCalls);
    return step.calls.length;
  }

  private readonly drawCalls = (): void => {
    const { props } = this;
    const { step, frame } = props;
    for (let i = 0; i < step.calls.length; i++) {
      const call = (props.call = step.calls[i]!);
      const discards = step.cropped || (step.depthWrite && call.cuts);
      let commands = this.commands.get(call.program);
      if (!commands) this.commands.set(call.program, (commands = []));
      this.upload(call, frame);
      (commands[+discards] ??= this.createCommand(call, discards))(props);
    }
  };

  /** Inside a command, an upload would upset the bindings that regl has made. */
  private upload({ program, attributes, uniforms, indices }: Call, { instances }: Frame): void {
    const { uploads } = this;
    if (!program.single) {
      uploads.texture(instances!.records);
      uploads.texture(instances!.extras);
    }
    uploads.elements(indices);
    for (const name in attributes) if (attributes[name] instanceof Numbers) uploads.buffer(attributes[name]);
    for (const name in uniforms) if (uniforms[name] instanceof Numbers) uploads.texture(uniforms[name]);
  }

  private createCommand({ program, attributes, uniforms, pictures }: Call, discards: boolean): DrawCommand {
    const { uploads } = this;
    const { gpu, pages, quads } = this.renderer;
    const { regl } = gpu;
    const prop = propsOf<MeshProps>(regl);
    const from = (read: (props: MeshProps) => unknown) => ((_: unknown, props: MeshProps) => read(props)) as never;
    const attribute = (name: string) => {
      const array = { buffer: null as unknown, size: 0 };
      const constant = { constant: null as unknown };
      return from(({ call }) => {
        const value = call.attributes[name];
        if (!(value instanceof Numbers)) return ((constant.constant = value), constant);
        array.buffer = uploads.buffer(value);
        array.size = value.size;
        return array;
      });
    };
    const uniform = (name: string) =>
      from(({ call }) => {
        const value = call.uniforms[name];
        return value instanceof Numbers ? uploads.texture(value) : value;
      });
    return regl({
      vert: vertexShader(program),
      frag: fragmentShader(program, discards),
      cull: { enable: from(({ call }) => !call.doubleSided) },
      frontFace: from(({ step }) => (step.mirrored ? 'cw' : 'ccw')),
      primitive: from(({ call }) => call.primitive),
      elements: from(({ call }) => uploads.elements(call.indices)),
      count: from(({ call }) => call.count),
      instances: from(({ step }) => step.count),
      attributes: mapKeys(attributes, attribute),
      uniforms: {
        ...mapKeys(uniforms, uniform),
        ...mapKeys(pictures, (name) => from(({ call, step }) => pages.get(step.copies[call.pictures[name]!]!.page))),
        placements: quads.tables.placements.texture,
        instances: from(({ frame }) => uploads.texture(frame.instances!.records)),
        extras: from(({ frame }) => uploads.texture(frame.instances!.extras)),
        firstInstance: from(({ step }) => step.first),
        projection: from(({ step }) => step.lighting!.projection),
        toWorld: from(({ step }) => step.lighting!.inverse),
        lamps: from(({ step }) => step.lighting!.lamps),
        snap: from(({ frame }) => frame.viewport.pixelArt),
        depth: from(({ step }) => step.depthTest || step.depthWrite),
        record: from((props) => (program.single ? recordOf(props) : undefined)),
        size: prop('target'),
        scale: prop('scale'),
        target: prop('target'),
      },
    });
  }
}
