import { isGeometry } from '../../assets/geometry.js';
import { modelLoader } from '../../assets/load-model.js';
import { meshFeature } from '../../features/mesh/index.js';
import type { Mesh, MeshDrawer, MeshSource } from '../../features/mesh/mesh.js';
import { Box } from '../../math/box.js';
import { rgbOf } from '../../math/color.js';
import * as Dirty from '../../scene/dirty.js';
import { copyOf } from '../../scene/prop.js';
import type { Ticker } from '../../scene/tickers.js';
import { aSize, badValue, checkOptions } from '../../validate/rules.js';
import { defineElement, type SceneElement } from '../element.js';
import { Source } from '../source.js';
import { areaOf } from '../sprite/picture-node.js';
import { MAX_SPRITES } from '../swarm/columns.js';
import { type CrowdFrame, radiusOf } from '../swarm/crowd.js';
import { CrowdNode } from '../swarm/crowd-node.js';
import { sizeOf, STYLE_NAMES } from '../text/style.js';
import { unwatchFonts } from '../text/web-fonts.js';
import { Appearance } from './appearance.js';
import { Captions } from './captions.js';
import { Debris } from './debris.js';
import { Ranges } from './launch.js';
import { Motion } from './motion.js';
import { type ParticleLook, ParticlesDrawer, type ParticlesSource } from './particles-drawer.js';
import { type EmitOverrides, emitRules, type ParticlesProps, particlesProps, type ParticlesValues } from './props.js';

const overridden = /* @__PURE__ */ new Ranges();

class ParticlesElement extends CrowdNode<ParticlesValues> implements MeshSource, ParticlesSource, Ticker {
  readonly meshCount = 2;
  private readonly motion = new Motion();
  private readonly knownAppearance = new Appearance();
  private readonly ranges = new Ranges();
  private readonly captions = new Captions(this);
  private readonly file = new Source(this, modelLoader, false);
  private knownLook: ParticleLook | undefined;
  /** Whether `knownAppearance` is of the particles as they are now. */
  private current = false;

  get count(): number {
    return this.motion.count;
  }

  override check(): void {
    const { shader, model } = this.values;
    if (shader && model !== undefined) throw this.propError('shader', '...', 'Particles that are a model take none.');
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
    overridden.read({ ...copyOf(values), ...Object.fromEntries(given) }, x, y, z);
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

  override markDirty(dirty: number): void {
    if (dirty & Dirty.Geometry) this.knownLook = undefined;
    super.markDirty(dirty);
  }

  createDrawer(): MeshDrawer {
    return new ParticlesDrawer(this);
  }

  get look(): ParticleLook {
    return (this.knownLook ??= this.describe());
  }

  get appearance(): Appearance {
    this.knownLook ??= this.describe();
    if (!this.current) this.knownAppearance.update(this.motion);
    this.current = true;
    return this.knownAppearance;
  }

  framesFor(mesh: Mesh): readonly CrowdFrame[] {
    return this.captions.empty ? this.pictures : this.captions.framesFor(this.values, mesh);
  }

  get showsCssText(): boolean {
    return !this.captions.empty && typeof this.values.font === 'string';
  }

  override extent(out: Box): Box {
    const { motion, look, appearance } = this;
    out.clear();
    if (motion.count === 0) return out;
    const { box } = motion;
    const reach = look.radius * appearance.largest;
    const deep = look.debris || this.values.billboard ? reach : 0;
    out.addPoint(box.left - reach, box.top - reach, box.far - deep);
    out.addPoint(box.right + reach, box.bottom + reach, box.near + deep);
    return out;
  }

  private get pictures(): CrowdFrame[] {
    const size = { anchor: this.values.anchor };
    return this.textures.map((texture) => ({ texture, area: areaOf(new Box(), texture, size) }));
  }

  /** It also tells the appearance what its curves and sizes are of. */
  private describe(): ParticleLook {
    const { values, knownAppearance: appearance, captions } = this;
    const { model: given } = values;
    appearance.setCurves(values);
    this.current = false;
    if (given !== undefined) {
      const model = (isGeometry(given) ? given.asset : this.file.asset)?.data;
      const debris = model && new Debris(model, isGeometry(given) ? given.scale : undefined);
      const { left, top, right, bottom, far, near } = debris?.box ?? new Box();
      appearance.naturalSize = Math.max(right - left, bottom - top, near - far);
      const radius = Math.hypot(Math.max(-left, right), Math.max(-top, bottom), Math.max(-far, near));
      return { isModel: true, model, debris, radius: debris ? radius : 0 };
    }
    const areas = captions.empty ? this.pictures.map(({ area }) => area) : captions.areasFor(values);
    appearance.frameBy = captions.empty ? values.frameBy : 'index';
    appearance.frameCount = areas.length;
    appearance.naturalSize = captions.empty ? (areas[0]?.right ?? 1) - (areas[0]?.left ?? 0) : sizeOf(values);
    const radius = areas.reduce((most, area) => Math.max(most, radiusOf({ area })), 0);
    return { isModel: false, model: undefined, debris: undefined, radius };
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
    if (this.knownAppearance.reserve(this.motion.capacity)) this.markDirty(Dirty.Geometry);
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
