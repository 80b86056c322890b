import type { CpuExecutor, CpuFrame } from '../../backends/cpu/context.js';
import { Raster, rectOf } from '../../backends/cpu/raster.js';
import type { KeepCommand } from './command.js';

function pictureOf({ source, fromPage, fill, pages }: KeepCommand, frame: CpuFrame): Raster {
  const { textures } = frame.objects;
  if (!fill) return fromPage ? textures.get(source)!.level(0) : frame.pictureOf(source);
  const { width, height } = textures.get(pages[0]!.texture)!.setup;
  const raster = new Raster(rectOf(width, height));
  for (let at = 0; at < raster.data.length; at++) raster.data[at] = fill[at % 4]! * 255;
  return raster;
}

/** `KeepExecutor` on the CPU. A frame does not last, so a texture is drawn at once, and not when its pixels are asked for. */
export class CpuKeepExecutor implements CpuExecutor {
  readonly kinds = ['keep'];
  readonly bytes = 0;

  accept(command: KeepCommand, frame: CpuFrame): number {
    const { textures } = frame.objects;
    const { pages } = command;
    const picture = pictureOf(command, frame);
    const { data } = picture;
    for (let at = 0; at < data.length; at += 4)
      data[at + 3] = Math.max(data[at]!, data[at + 1]!, data[at + 2]!, data[at + 3]!);
    for (const { texture } of pages) textures.get(texture)!.replace(picture);
    return pages.length;
  }

  draw(): void {}
}
