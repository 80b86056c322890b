import type { Texture } from '../../assets/texture.js';
import { type Triangles, TRIANGLES, type TriangleSource } from '../../features/triangles/source.js';
import type { Mutable } from '../../frame/frame.js';
import { Box, isDrawable } from '../../math/box.js';
import * as Dirty from '../../scene/dirty.js';
import type { PaintValues } from '../../scene/primitives.js';
import { handler, optional, type Prop, type ValuesOf } from '../../scene/prop.js';
import { rule } from '../../validate/rules.js';
import { warn } from '../../validate/warn.js';
import { commonProps } from '../common.js';
import { followNormalMap, type NormalMapProps } from '../normal-map.js';
import { type PaintProps, paintProps } from '../paint.js';
import { shaderProp } from '../shader/rule.js';
import type { Shader } from '../shader/shader.js';
import { aPicture, type Source, type SourceProps } from '../source.js';
import { TexturedNode } from '../textured-node.js';

/** The props that `Mesh` and `Rope` share. */
export interface TrianglesProps extends PaintProps, NormalMapProps, SourceProps<Texture> {
  /** A URL or a texture, which may be a frame of an atlas. With none, it is white. */
  src?: string | Texture | undefined;
  /** Works out its pixels in place of the picture: the result of calling a function from `createShader`. */
  shader?: Shader | undefined;
}

/** What their nodes have beside props. */
export interface TrianglesMethods {
  /** Call after changing its arrays in place. For a `Mesh`, `'vertices'` says that `indices` are as they were, which is quicker. */
  update(only?: 'vertices'): void;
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
  normalMap: optional(aPicture, Dirty.Geometry),
  shader: shaderProp(Dirty.Paint),
  onLoad: handler<[Texture]>(),
  onError: handler<[Error]>(),
});

const NONE: readonly number[] = [];

export type Shape = Omit<Triangles, 'texture' | 'bounds' | 'indexEdits'>;

export abstract class TrianglesNode<Values extends ValuesOf<ReturnType<typeof trianglesProps>>>
  extends TexturedNode<Values>
  implements TriangleSource, TrianglesMethods
{
  declare normals?: Source<Texture>;
  /** Filled in again after each change. */
  protected readonly described: Mutable<Triangles> = {
    positions: NONE,
    uvs: NONE,
    colors: undefined,
    fullColor: 1,
    indices: NONE,
    indexEdits: 0,
    texture: null,
    bounds: new Box(),
  };
  /** Whether that can be drawn. `undefined` while it is stale. */
  private drawable: boolean | undefined;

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
    this.drawable ??= this.describe();
    return this.drawable ? this.described : null;
  }

  override markDirty(dirty: number): void {
    if (dirty & Dirty.Geometry) this.drawable = undefined;
    super.markDirty(dirty);
  }

  override onMount(): void {
    super.onMount();
    followNormalMap(this);
  }

  override onUnmount(): void {
    super.onUnmount();
    this.normals?.drop();
  }

  /** The same array again may have been changed in place. */
  override onChange(name: string, old: unknown): void {
    super.onChange(name, old);
    if (name === 'normalMap') followNormalMap(this);
    if (name === 'indices') this.described.indexEdits++;
  }

  override extent(out: Box): Box {
    return out.clear().add(this.triangles?.bounds ?? out);
  }

  update(only?: 'vertices'): void {
    if (only !== 'vertices') this.described.indexEdits++;
    this.markDirty(Dirty.Geometry);
  }

  private describe(): boolean {
    const { described } = this;
    const texture = this.values.src === undefined ? null : this.source.asset;
    if (texture) this.scene.bitmapSizes.watch(texture.bitmap);
    const shape = texture !== undefined && this.shapeWith(texture);
    if (!shape) return false;
    Object.assign(described, shape).texture = texture;
    return this.measure(shape.positions, described.bounds);
  }

  private measure(positions: ArrayLike<number>, bounds: Box): boolean {
    let [left, top, right, bottom, sum] = [Infinity, Infinity, -Infinity, -Infinity, 0];
    for (let i = 0, { length } = positions; i < length; i += 2) {
      const x = positions[i]!;
      const y = positions[i + 1]!;
      if (x < left) left = x;
      if (x > right) right = x;
      if (y < top) top = y;
      if (y > bottom) bottom = y;
      sum += Math.abs(x) + Math.abs(y);
    }
    bounds.set(left, top, right, bottom);
    if (isDrawable(sum)) return true;
    if (this.scene.firstWarning(`${this.element} vertices`))
      warn(`${this.label} has a vertex that is not finite, or is too large, so it is not drawn.`);
    return false;
  }
}
