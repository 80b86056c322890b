import { isGeometry } from '../../assets/geometry.js';
import { modelLoader } from '../../assets/load-model.js';
import { meshFeature } from '../../features/mesh/index.js';
import type { Instances } from '../../features/mesh/instances.js';
import type { Mesh, MeshSource } from '../../features/mesh/mesh.js';
import { Box } from '../../math/box.js';
import { rgbOf } from '../../math/color.js';
import * as Dirty from '../../scene/dirty.js';
import type { PickRay } from '../../scene/pick-ray.js';
import type { Ticker } from '../../scene/tickers.js';
import { aSize, badValue, checkOptions } from '../../validate/rules.js';
import { defineElement, type SceneElement } from '../element.js';
import { describeModel } from '../model/calls.js';
import { Source } from '../source.js';
import { areaOf } from '../sprite/picture-node.js';
import { MAX_SPRITES } from '../swarm/columns.js';
import { radiusOf } from '../swarm/crowd.js';
import { CrowdNode } from '../swarm/crowd-node.js';
import { sizeOf, STYLE_NAMES } from '../text/style.js';
import { unwatchFonts } from '../text/web-fonts.js';
import { Appearance } from './appearance.js';
import { Captions } from './captions.js';
import { Debris } from './debris.js';
import { Ranges } from './launch.js';
import { Motion } from './motion.js';
import { emitRules, particlesProps, type EmitOverrides, type ParticlesProps, type ParticlesValues } from './props.js';

const overridden = /* @__PURE__ */ new Ranges();

class ParticlesElement extends CrowdNode<ParticlesValues> implements MeshSource, Ticker {
  /** Pictures are all in the first. A model's surfaces whose alpha counts are in the second. */
  readonly meshCount = 2;
  private readonly motion = new Motion();
  private readonly appearance = new Appearance();
  private readonly ranges = new Ranges();
  private readonly captions = new Captions(this);
  private readonly file = new Source(this, modelLoader, false);
  private debris: Debris | undefined;
  /** How far a particle of scale 1 reaches from its position. */
  private radius = 0;
  /** Whether `appearance` is of the particles as they are now. */
  private current = false;

  get count(): number {
    return this.motion.count;
  }

  override onMount(): void {
    super.onMount();
    for (const name of ['model', 'text', 'seed']) this.follow(name);
  }

  override onChange(name: string, old: unknown): void {
    super.onChange(name, old);
    this.follow(name);
  }

  override onUnmount(): void {
    super.onUnmount();
    this.file.drop();
    unwatchFonts(this.captions);
  }

  emit(count = 1, overrides: EmitOverrides = {}): void {
    if (!aSize.accepts(count)) throw badValue('emit()', 'count', count, aSize.expected);
    checkOptions('emit()', overrides, emitRules());
    if (!this.mounted) return;
    const { values, motion, captions } = this;
    const { x = values.spawnX, y = values.spawnY, z = values.spawnZ, color = 0xffffff, text } = overrides;
    const given = Object.entries(overrides).filter(([, value]) => value !== undefined);
    overridden.read({ ...values, ...Object.fromEntries(given) }, x, y, z);
    if (text !== undefined && captions.empty) captions.set(0, '');
    motion.burst(count, overridden, rgbOf(color), text === undefined ? -1 : captions.indexOf(String(text), motion));
    this.stirred();
  }

  get moving(): boolean {
    return this.motion.count > 0 || this.values.rate > 0;
  }

  tick(seconds: number): void {
    if (!this.valid) return;
    this.motion.advance(seconds, this.values.rate, this.ranges);
    this.stirred();
    if (!this.moving) this.values.onComplete?.();
  }

  describe(mesh: Mesh): void {
    const { values, appearance, captions } = this;
    const { model } = values;
    const first = mesh.part === 0;
    appearance.setCurves(values);
    this.current = false;
    if (model !== undefined) {
      const data = (isGeometry(model) ? model.asset : this.file.asset)?.data;
      this.debris = data && new Debris(data, isGeometry(model) ? model.scale : undefined);
      describeModel(mesh, data, undefined, values, !first, appearance.fades);
      Object.assign(mesh, { planar: false, mirrored: this.debris?.mirrored ?? false, layers: mesh.layers * 16 });
      const { left, top, right, bottom, far, near } = this.debris?.box ?? new Box();
      appearance.naturalSize = Math.max(right - left, bottom - top, near - far);
      this.radius = Math.hypot(Math.max(-left, right), Math.max(-top, bottom), Math.max(-far, near));
    } else if (first) {
      const size = { anchor: values.anchor };
      const crowdFrames = captions.empty
        ? this.textures.map((texture) => ({ texture, area: areaOf(new Box(), texture, size) }))
        : captions.crowdFrames(values, mesh.transform, values.anchor);
      this.debris = undefined;
      this.crowd.describe(mesh, values, crowdFrames, appearance.columns, appearance.fades);
      appearance.frameBy = captions.empty ? values.frameBy : 'index';
      appearance.frameCount = crowdFrames.length;
      appearance.naturalSize = captions.empty
        ? (crowdFrames[0]?.area.right ?? 1) - (crowdFrames[0]?.area.left ?? 0)
        : sizeOf(values);
      this.radius = crowdFrames.reduce((most, frame) => Math.max(most, radiusOf(frame)), 0);
    } else mesh.layers = 0;
  }

  contentBounds(out: Box): Box {
    return this.extent(out);
  }

  writeInstances(mesh: Mesh, instances: Instances): void {
    this.updateAppearance();
    if (this.debris) this.debris.emit(mesh, instances, this.values, this.appearance, this.count);
    else this.crowd.emit(mesh, instances, this.values, this.count);
  }

  raycast(mesh: Mesh, ray: PickRay): void {
    this.updateAppearance();
    if (this.debris) this.debris.raycast(mesh, ray, this.appearance, this.count);
    else this.crowd.raycast(mesh, ray, this.count);
  }

  override get showsCssText(): boolean {
    return !this.captions.empty && typeof this.values.font === 'string';
  }

  override extent(out: Box): Box {
    const { motion, appearance } = this;
    this.updateAppearance();
    out.clear();
    if (motion.count === 0) return out;
    const { box } = motion;
    const reach = this.radius * appearance.largest;
    const deep = this.debris ? reach : 0;
    out.addPoint(box.left - reach, box.top - reach, box.far - deep);
    out.addPoint(box.right + reach, box.bottom + reach, box.near + deep);
    return out;
  }

  private updateAppearance(): void {
    if (!this.current) this.appearance.update(this.motion);
    this.current = true;
  }

  private follow(name: string): void {
    const { values, motion, captions } = this;
    const { model, text, gravity } = values;
    if (name === 'model') this.file.follow(isGeometry(model) ? undefined : model);
    else if (name === 'text' && (text !== undefined || !captions.empty)) captions.set(0, String(text ?? ''));
    else if (name === 'anchor' || STYLE_NAMES.includes(name)) captions.onFonts();
    this.ranges.read(values, values.spawnX, values.spawnY, values.spawnZ);
    motion.gravity.fill(0).set(typeof gravity === 'number' ? [0, gravity] : gravity);
    motion.drag = values.drag;
    motion.limit = Math.min(values.limit, MAX_SPRITES);
    if (values.limit > MAX_SPRITES) this.reportInvalid('limit', values.limit, `At most ${MAX_SPRITES} can live.`);
    if (name === 'seed') {
      motion.restart(values.seed);
      if (this.valid) motion.burst(values.burst, this.ranges, 0xffffff, -1);
    }
    this.stirred();
  }

  private stirred(): void {
    this.current = false;
    if (this.appearance.reserve(this.motion.capacity)) this.markDirty(Dirty.Geometry);
    this.scene.animate(this);
    this.markDirty(Dirty.Picture);
  }
}

/** One emitter for explosions, clouds, spray, debris and floating text. Its particles move in its own space. */
export const Particles: SceneElement<ParticlesProps> = /* @__PURE__ */ defineElement(
  'Particles',
  ParticlesElement,
  /* @__PURE__ */ particlesProps(),
  [meshFeature],
);
