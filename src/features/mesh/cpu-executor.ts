import type { CpuContext, CpuExecutor } from '../../backends/cpu/context.js';
import { ROW_TEXELS } from '../../frame/tables.js';
import type { ArrayRelease, ArrayUpload, MeshCommand } from './commands.js';
import { MeshStage, type CpuMeshProgram } from './cpu-stage.js';

/** A texture has whole rows. */
function bytesOf({ usage, data, size }: ArrayUpload): number {
  if (usage !== 'texture') return data.byteLength;
  return Math.max(Math.ceil(data.length / size / ROW_TEXELS), 1) * ROW_TEXELS * size * data.BYTES_PER_ELEMENT;
}

/** `MeshExecutor` on the CPU. */
export class CpuMeshExecutor implements CpuExecutor {
  readonly kinds = ['mesh', 'array', 'release-array'];
  private readonly arrays = new Map<number, ArrayUpload>();

  /** `programs` has the twins by the names of their variants. */
  constructor(private readonly programs: Readonly<Record<string, CpuMeshProgram>>) {}

  get bytes(): number {
    return [...this.arrays.values()].reduce((sum, array) => sum + bytesOf(array), 0);
  }

  accept(command: MeshCommand | ArrayUpload | ArrayRelease): number {
    if (command.kind === 'mesh') return command.calls.length;
    if (command.kind === 'array') this.arrays.set(command.array, { ...command });
    else this.arrays.delete(command.array);
    return 0;
  }

  draw(command: MeshCommand, context: CpuContext): void {
    if (!context.surface.begin(command)) return;
    for (const call of command.calls) {
      const { name, options } = context.resources.get(call.program).variant;
      for (let i = 0; i < command.instanceCount; i++)
        this.programs[name]!(
          new MeshStage(command, call, command.firstInstance + i, this.arrays, context),
          options as never,
        );
    }
  }
}
