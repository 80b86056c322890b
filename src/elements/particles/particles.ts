import { isGeometry } from '../../assets/geometry.js';
import { modelLoader } from '../../assets/load-model.js';
import { aSize, badValue, checkOptions } from '../../assets/rules.js';
import { Box } from '../../math/box.js';
import { rgbOf } from '../../math/color.js';
import type { Instances, PictureSink } from '../../scene/mesh.js';
import { LOOK } from '../../scene/node.js';
import type { Pin } from '../../scene/pin.js';
import { Mesh, type MeshSource } from '../../scene/primitives.js';
import type { Ticker } from '../../scene/scene.js';
import { defineElement, type SceneElement } from '../element.js';
import { describeModel } from '../model/calls.js';
import { Source } from '../source.js';
import { areaOf } from '../sprite/picture-node.js';
import { MOST_SPRITES } from '../swarm/columns.js';
import { CrowdNode } from '../swarm/crowd-node.js';
import { radiusOf } from '../swarm/crowd.js';
import { STYLE_NAMES } from '../text/style.js';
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
  override primitives: readonly [Mesh, Mesh] = [new Mesh(this), new Mesh(this)];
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
    if (!this.sound) return;
    this.motion.advance(seconds, this.values.rate, this.ranges);
    this.stirred();
    if (!this.moving) this.values.onComplete?.();
  }

  describe(mesh: Mesh, pictures: PictureSink): void {
    const { values, appearance, captions } = this;
    const { model } = values;
    const first = mesh === this.primitives[0];
    appearance.setCurves(values);
    this.current = false;
    if (model !== undefined) {
      const data = (isGeometry(model) ? model.asset : this.file.asset)?.data;
      this.debris = data && new Debris(data, isGeometry(model) ? model.scale : undefined);
      describeModel(mesh, pictures, data, undefined, values, !first);
      Object.assign(mesh, { flat: false, mirrored: this.debris?.mirrored ?? false, layers: mesh.layers * 16 });
      const { left, top, right, bottom, far, near } = this.debris?.box ?? new Box();
      appearance.naturalSize = Math.max(right - left, bottom - top, near - far);
      this.radius = Math.hypot(Math.max(-left, right), Math.max(-top, bottom), Math.max(-far, near));
    } else if (first) {
      const size = { anchor: values.anchor };
      const looks = captions.empty
        ? this.textures.map((texture) => ({ texture, area: areaOf(new Box(), texture, size) }))
        : captions.looks(values, values.anchor);
      this.debris = undefined;
      this.crowd.describe(mesh, pictures, values, looks, appearance.columns);
      appearance.frameBy = captions.empty ? values.frameBy : 'index';
      appearance.frameCount = looks.length;
      appearance.naturalSize = captions.empty
        ? (looks[0]?.area.right ?? 1) - (looks[0]?.area.left ?? 0)
        : (values.fontSize ?? 16);
      this.radius = looks.reduce((most, look) => Math.max(most, radiusOf(look)), 0);
    } else mesh.layers = 0;
    mesh.solid &&= !appearance.fades;
  }

  prepare(mesh: Mesh): void {
    this.extent(mesh.ink);
  }

  writeInstances(mesh: Mesh, instances: Instances): void {
    if (this.debris) this.debris.emit(mesh, instances, this.values, this.appearance, this.count);
    else this.crowd.emit(mesh, instances, this.values, this.count);
  }

  pierce(mesh: Mesh, pin: Pin): void {
    this.prepare(mesh);
    if (this.debris) this.debris.pierce(mesh, pin, this.appearance, this.count);
    else this.crowd.pierce(mesh, pin, this.count);
  }

  override get needsGpu(): string | undefined {
    return this.captions.empty ? undefined : 'text in a CSS font';
  }

  override extent(out: Box): Box {
    const { motion, appearance } = this;
    if (!this.current) appearance.update(motion);
    this.current = true;
    out.clear();
    if (motion.count === 0) return out;
    const { box } = motion;
    const reach = this.radius * appearance.largest;
    const deep = this.debris ? reach : 0;
    out.addPoint(box.left - reach, box.top - reach, box.far - deep);
    out.addPoint(box.right + reach, box.bottom + reach, box.near + deep);
    return out;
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
    motion.limit = Math.min(values.limit, MOST_SPRITES);
    if (values.limit > MOST_SPRITES) this.complain('limit', values.limit, `At most ${MOST_SPRITES} can live.`);
    if (name === 'seed') {
      motion.restart(values.seed);
      if (this.sound) motion.burst(values.burst, this.ranges, 0xffffff, -1);
    }
    this.stirred();
  }

  private stirred(): void {
    this.current = false;
    if (this.appearance.reserve(this.motion.capacity)) this.touch(LOOK);
    this.scene.animate(this);
  }
}

export const Particles: SceneElement<ParticlesProps> = /* @__PURE__ */ defineElement(
  'Particles',
  ParticlesElement,
  /* @__PURE__ */ particlesProps(),
);
