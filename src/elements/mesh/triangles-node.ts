import type { Texture } from '../../assets/texture.js';
import { type Triangles, TRIANGLES, type TriangleSource } from '../../features/triangles/source.js';
import { Box, isDrawable } from '../../math/box.js';
import * as Dirty from '../../scene/dirty.js';
import type { PaintValues } from '../../scene/primitives.js';
import { handler, optional, type Prop, type ValuesOf } from '../../scene/prop.js';
import { rule } from '../../validate/rules.js';
import { warn } from '../../validate/warn.js';
import { commonProps } from '../common.js';
import { type PaintProps, paintProps } from '../paint.js';
import { aPicture, type SourceProps } from '../source.js';
import { TexturedNode } from '../textured-node.js';

/** The props that `Mesh` and `Rope` share. */
export interface TrianglesProps extends PaintProps, SourceProps<Texture> {
  /** A URL or a texture, which may be a frame of an atlas. With none, it is white. */
  src?: string | Texture | undefined;
}

/** What their nodes have beside props. */
export interface TrianglesMethods {
  /** Call after changing its arrays in place. */
  update(): void;
}

export const MAX_VERTICES = 2 ** 20;

export const isNumberList = (value: unknown): value is ArrayLike<number> =>
  Array.isArray(value)
    ? value.every((item) => typeof item === 'number')
    : ArrayBuffer.isView(value) && 'length' in value;

/** Its numbers may change in place, so whether they can be drawn is found when they are read. */
export const numberList = (): Prop<ArrayLike<number> | undefined> => ({
  ...optional(rule<ArrayLike<number>>('a list of numbers, or a typed array', isNumberList), Dirty.Geometry),
  isFinite: () => true,
});

export const trianglesProps = () => ({
  ...commonProps(),
  ...paintProps(),
  src: optional(aPicture, Dirty.Geometry),
  onLoad: handler<[Texture]>(),
  onError: handler<[Error]>(),
});

export type Shape = Omit<Triangles, 'texture' | 'bounds'>;

export abstract class TrianglesNode<Values extends ValuesOf<ReturnType<typeof trianglesProps>>>
  extends TexturedNode<Values>
  implements TriangleSource, TrianglesMethods
{
  /** Its vertices by the props as they are now, or `null` if those do not make any. */
  protected abstract shapeWith(texture: Texture | null): Shape | null;

  override get primitiveType(): string {
    return TRIANGLES;
  }

  override get ownsTransform(): boolean {
    return true;
  }

  get paint(): PaintValues {
    return this.values;
  }

  get triangles(): Triangles | null {
    const texture = this.values.src === undefined ? null : this.source.asset;
    const shape = texture !== undefined && this.shapeWith(texture);
    const bounds = shape && this.boundsOf(shape.positions);
    return bounds ? { ...shape, texture, bounds } : null;
  }

  override extent(out: Box): Box {
    return out.clear().add(this.triangles?.bounds ?? out);
  }

  update(): void {
    this.markDirty(Dirty.Geometry);
  }

  private boundsOf(positions: ArrayLike<number>): Box | null {
    const bounds = new Box();
    let sum = 0;
    for (let i = 0; i < positions.length; i += 2) {
      bounds.addPoint(positions[i]!, positions[i + 1]!, 0);
      sum += Math.abs(positions[i]!) + Math.abs(positions[i + 1]!);
    }
    if (isDrawable(sum)) return bounds;
    if (this.scene.firstWarning(`${this.element} vertices`))
      warn(`${this.label} has a vertex that is not finite, or is too large, so it is not drawn.`);
    return null;
  }
}
