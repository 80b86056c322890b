import { type Geometry, isGeometry } from '../../assets/geometry.js';
import { modelLoader } from '../../assets/load-model.js';
import { textureLoader } from '../../assets/load-texture.js';
import { ModelAsset, type Vector } from '../../assets/model.js';
import type { Texture } from '../../assets/texture.js';
import type { Instances } from '../../features/mesh/instances.js';
import { type Mesh, type MeshDrawer, MESHES, type MeshSource, type Rigid, worldOf } from '../../features/mesh/mesh.js';
import type { DepthCalls, SolidCaster } from '../../features/shadow-maps/caster.js';
import { shadowMapsFeature } from '../../features/shadow-maps/index.js';
import { Box } from '../../math/box.js';
import { rgbOf } from '../../math/color.js';
import * as matrix from '../../math/matrix.js';
import * as Dirty from '../../scene/dirty.js';
import { SceneNode } from '../../scene/node.js';
import type { PickRay } from '../../scene/pick-ray.js';
import { boolean, handler, number, optional, prop, type ValuesOf } from '../../scene/prop.js';
import type { Rig, Solid } from '../../scene/roles.js';
import type { LightSink, LightSource } from '../../scene/scene.js';
import type { Ticker } from '../../scene/tickers.js';
import type { Transform } from '../../scene/transform.js';
import { aNumber, aSize, aString, hasOwn, oneOf, rule } from '../../validate/rules.js';
import { commonProps, type NodeOf, type TreeProps } from '../common.js';
import { defineElement, type SceneElement } from '../element.js';
import { alphaProp, type PaintDefaults, type PaintProps, paintProps } from '../paint.js';
import { aPicture, Source, type SourceProps } from '../source.js';
import { AnimationPlayer } from './animation-player.js';
import { depthCallsOf, describeModel, isLit, writePose } from './calls.js';
import { modelFeature } from './feature.js';
import { Fit } from './fit.js';
import { addFacingLevels } from './levels.js';
import { pointOnModel, raycastModel } from './raycast.js';
import { aModel } from './source.js';

export interface ModelProps extends PaintProps, SourceProps<ModelAsset>, TreeProps<ModelNode> {
  /** The URL of a glTF file, or a loaded model. It stands upright and faces the viewer, one unit to a pixel. */
  src?: string | ModelAsset | undefined;
  /** A shape from `box`, `sphere`, `plane` or `createGeometry`, in place of `src`. */
  geometry?: Geometry | undefined;
  /** A URL or a texture, which replaces the base colour texture of every material. */
  texture?: string | Texture | undefined;
  /** Scales its longest side to this many pixels, about its origin. Children are not scaled. @default the file's own */
  size?: number | undefined;
  /** Whether the lights in its file shine. @default true */
  lights?: boolean | undefined;
  /** The name of the clip to play. One with no name goes by its index, such as `'0'`. */
  animation?: string | undefined;
  /** Pins the clip at this many seconds. */
  time?: number | undefined;
  /** Whether the clip starts again at its end. @default true */
  loop?: boolean | undefined;
  /** Multiplies the rate of the clip. Below 0, it plays backward. @default 1 */
  speed?: number | undefined;
  /** The seconds that one clip takes to fade into the next. @default 0.2 */
  crossFade?: number | undefined;
  /** Runs when a clip that does not loop has ended. */
  onComplete?: (() => void) | undefined;
}

export interface ModelNode extends NodeOf<
  ModelProps,
  PaintDefaults | 'size' | 'lights' | 'loop' | 'speed' | 'crossFade'
> {}

const playbackProps = () => ({
  animation: optional(aString, 0),
  time: optional(aNumber, 0),
  loop: boolean(true, 0),
  speed: number(1, 0),
  crossFade: prop(aSize, 0.2, 0),
});
const PLAYBACK_PROPS = /* @__PURE__ */ playbackProps();

const modelProps = () => ({
  ...commonProps(),
  ...paintProps(),
  alpha: alphaProp(undefined),
  src: optional(aModel, Dirty.Geometry),
  geometry: optional(
    rule<Geometry>('a shape from box(), sphere(), plane() or createGeometry()', isGeometry),
    Dirty.Geometry,
  ),
  texture: optional(aPicture, Dirty.Geometry),
  size: optional(aNumber, Dirty.Geometry),
  lights: boolean(true, Dirty.Geometry),
  ...playbackProps(),
  onComplete: handler<[]>(),
  onLoad: handler<[ModelAsset]>(),
  onError: handler<[Error]>(),
});

const scratch = /* @__PURE__ */ matrix.identity();

class ModelElement
  extends SceneNode<ValuesOf<ReturnType<typeof modelProps>>>
  implements MeshSource, MeshDrawer, LightSource, Rig, Solid, SolidCaster, Ticker
{
  /** The surfaces whose alpha does not count, and those whose alpha does. */
  readonly meshCount = 2;
  private readonly file = new Source(this, modelLoader, true);
  private picture: Source<Texture> | undefined;
  private readonly fit = new Fit();
  private model: ModelAsset | undefined;
  private player: AnimationPlayer | undefined;
  /** The scene's `takes` when it got the present model. After another, that has been shown, and has a pose to fade from. */
  private modelSince = 0;

  override get primitiveType(): string {
    return MESHES;
  }

  override get ownsTransform(): boolean {
    return super.ownsTransform || this.placedByParent || this.scene.lights.has(this);
  }

  override check(): void {
    const { src, geometry } = this.values;
    if (src !== undefined && geometry)
      throw this.propError('geometry', geometry, 'It has a src too. Give only one of them.');
    if (src instanceof ModelAsset) this.checkClip(src);
    else if (this.model && !this.file.pending) this.checkClip(this.model);
  }

  override onMount(): void {
    this.file.follow(this.values.src);
    this.followTexture();
    this.follow();
  }

  override onChange(name: string, old: unknown): void {
    if (name === 'src') this.file.follow(this.values.src);
    else if (name === 'texture') this.followTexture();
    else if (name === 'time' && this.values.time === undefined && Number.isFinite(old))
      this.player?.seek(old as number);
    if (name === 'size' || name === 'src' || name === 'geometry' || name in PLAYBACK_PROPS) this.follow();
  }

  override onUnmount(): void {
    this.file.drop();
    this.picture?.drop();
    this.scene.lights.delete(this);
  }

  override onAsset(): void {
    this.follow();
    if (this.model && !this.file.pending) this.checkClip(this.model);
  }

  get moving(): boolean {
    return this.player?.moving ?? false;
  }

  tick(seconds: number): void {
    const ended = this.player!.advance(seconds);
    this.notePose();
    if (ended) this.values.onComplete?.();
  }

  rigidOf({ paint }: Mesh): Rigid | undefined {
    return this.player?.atRest ? { stretch: this.fit, lit: isLit(paint) } : undefined;
  }

  /** Its meshes are the same in every view. */
  createDrawer(): MeshDrawer {
    return this;
  }

  describe(mesh: Mesh): void {
    const { values, model } = this;
    const texture = this.picture?.asset;
    const ready = values.texture === undefined || texture;
    describeModel(mesh, ready ? model?.data : undefined, texture, values, mesh.part === 1);
    mesh.mirrored = this.fit.mirrored;
    // With a src that has loaded, a wrong name has been thrown already, unless it came through a ref.
    if (model && !this.file.pending && !this.file.failed && values.animation !== undefined && !this.player!.clip) {
      this.reportInvalid('animation', values.animation, namesOf(Object.keys(model.animations), 'clips'));
    }
  }

  writeInstances(mesh: Mesh, instances: Instances): void {
    const { paint } = mesh;
    const world = this.fitted(worldOf(mesh, scratch));
    const at = instances.add(world, paint, rgbOf(paint.color), mesh.wholeOpacity, isLit(paint));
    writePose(this.player!.pose, instances, at);
  }

  raycast(mesh: Mesh, ray: PickRay): void {
    raycastModel(
      ray,
      mesh,
      this.model!.data.surfaces,
      this.player!.pose,
      this.fitted(mesh.placeIn(mesh.transform.matrix, scratch)),
      this.picture?.asset,
    );
  }

  surfaceAt(
    { point, transform }: { point: matrix.Point; transform: Transform },
    wanted: Transform,
  ): Vector | undefined {
    if (!this.model || typeof this.input?.hitArea === 'object') return undefined;
    const mirrored = matrix.determinant(transform.view) < 0 !== this.fit.mirrored;
    return pointOnModel(
      point,
      mirrored,
      this.model.data.surfaces,
      this.player!.pose,
      this.fitted(transform.matrix),
      wanted.matrix,
    );
  }

  get depthCalls(): DepthCalls | undefined {
    const { values, model } = this;
    const texture = this.picture?.asset;
    return model && (values.texture === undefined || texture) ? depthCallsOf(model.data, texture, values) : undefined;
  }

  writeCaster(world: Readonly<matrix.Matrix>, opacity: number, instances: Instances): void {
    writePose(this.player!.pose, instances, instances.add(this.fitted(world), this.values, 0, opacity, false));
  }

  addFacingLevels(mesh: Mesh, levels: number[]): void {
    addFacingLevels(this.model!.data, this.fitted(mesh.placeIn(mesh.transform.view, scratch)), levels);
  }

  override impliedValue(name: string): unknown {
    if (name !== 'size') return undefined;
    const box = this.model ? this.fit.apply(this.model.data.rest.box, new Box()) : new Box();
    return Math.max(box.right - box.left, box.bottom - box.top, box.near - box.far, 0);
  }

  emitLights(sink: LightSink, world: Readonly<matrix.Matrix>): void {
    if (!this.values.lights) return;
    const { matrices } = this.player!.pose;
    for (const light of this.model!.data.lights)
      sink.add(light, matrix.multiply(scratch, this.fitted(world), matrices[light.part]!));
  }

  override inkBounds(out: Box): Box {
    return this.values.lights && this.scene.lights.has(this) ? out.setEverywhere() : this.extent(out);
  }

  override extent(out: Box): Box {
    return this.player ? this.fit.apply(this.player.pose.box, out) : out.clear();
  }

  /** The child gets the part's place and turn, and any scale beyond that at rest. So its own sizes stay pixels. */
  applyAttachment(child: SceneNode, name: string, m: matrix.Matrix): void {
    const { model, fit } = this;
    const part = model?.data.skeleton.names.get(name);
    if (part === undefined) {
      if (model && !this.file.pending) child.reportInvalid('attachTo', name, namesOf(model.parts, 'parts'));
      // Until its place is known, it has no size.
      matrix.scale(m, 0, 0, 0);
      return;
    }
    const rest = model!.data.rest.matrices[part]!;
    const undo = (axis: number, stretch: number) => 1 / (matrix.axisLength(rest, axis) * stretch || 1);
    matrix.scale(m, fit.x, fit.y, fit.z);
    matrix.multiply(m, m, this.player!.pose.matrices[part]!);
    matrix.scale(m, undo(0, fit.x), undo(1, fit.y), undo(2, fit.z));
  }

  /** A matrix of the node, as one of the model's own coordinates. It holds until the next call. */
  private fitted(m: Readonly<matrix.Matrix>): matrix.Matrix {
    matrix.scale(matrix.copy(scratch, m), this.fit.x, this.fit.y, this.fit.z);
    return scratch;
  }

  private checkClip({ animations }: ModelAsset) {
    const { animation } = this.values;
    if (animation === undefined || hasOwn(animations, animation)) return;
    throw this.propError('animation', animation, namesOf(Object.keys(animations), 'clips'));
  }

  private followTexture(): void {
    if (this.values.texture !== undefined) this.picture ??= new Source(this, textureLoader, false);
    this.picture?.follow(this.values.texture);
  }

  /** Brings the fit and the player in line with the props. */
  private follow(): void {
    const { values, scene } = this;
    const model = values.geometry?.asset ?? this.file.asset;
    if (model !== this.model) {
      this.model = model;
      this.player = model && new AnimationPlayer(model.data, values);
      this.modelSince = scene.changes.takes;
      if (model?.data.lights.length) scene.lights.add(this);
      else scene.lights.delete(this);
    }
    const { player } = this;
    if (model && player) {
      this.fit.set(model.data, values.geometry?.scale, values.size);
      const { animation } = values;
      const clip =
        animation !== undefined && hasOwn(model.animations, animation) ? model.animations[animation] : undefined;
      if (clip !== player.clip) player.play(clip, scene.changes.takes > this.modelSince);
      if (!clip && animation !== undefined) this.markDirty(Dirty.Geometry);
      player.stale = true;
      if (player.moving) scene.animate(this);
    }
    this.notePose();
  }

  private notePose(): void {
    this.markDirty(Dirty.Picture);
    for (let child = this.firstChild; child; child = child.nextSibling)
      if (child.values.attachTo !== undefined) child.markDirty(Dirty.Transform);
  }
}

const namesOf = (names: readonly string[], what: string) =>
  names.length > 0 ? oneOf(names).expected : `The model has no named ${what}.`;

/** A glTF file or a simple shape. Copies of one model share their draw calls. */
export const Model: SceneElement<ModelProps> = /* @__PURE__ */ defineElement(
  'Model',
  ModelElement,
  /* @__PURE__ */ modelProps(),
  [modelFeature, shadowMapsFeature],
);
