import type { CpuExecutor, CpuFrame } from '../../backends/cpu/context.js';
import { Raster, rectOf } from '../../backends/cpu/raster.js';
import type { KeepCommand, ReadCommand } from './command.js';

function pictureOf({ source, fromPage, fill, pages }: KeepCommand, frame: CpuFrame): Raster {
  const { textures } = frame.objects;
  if (!fill) return fromPage ? textures.get(source)!.level(0) : frame.pictureOf(source);
  const { width, height } = textures.get(pages[0]!.texture)!.setup;
  const raster = new Raster(rectOf(width, height));
  for (let at = 0; at < raster.data.length; at++) raster.data[at] = fill[at % 4]! * 255;
  return raster;
}

function read({ texture, width, height, sink }: ReadCommand, { objects, resources }: CpuFrame): void {
  const page = objects.textures.get(texture)!.level(0);
  const data = new Uint8ClampedArray(width * height * 4);
  for (let y = 0; y < height; y++)
    data.set(page.data.subarray(page.indexOf(0, y), page.indexOf(width, y)), y * width * 4);
  resources.get(sink)(data);
}

/** `KeepExecutor` on the CPU. A frame does not last, so a texture is drawn at once, and not when its pixels are asked for. */
export class CpuKeepExecutor implements CpuExecutor {
  readonly kinds = ['keep', 'read'];
  readonly bytes = 0;

  accept(command: KeepCommand | ReadCommand, frame: CpuFrame): number {
    if (command.kind === 'read') return (read(command, frame), 0);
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
