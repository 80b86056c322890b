import { BLENDS } from '../../../frame/blend-modes.js';
import { clamp01, multiplyRgb } from '../../../math/color.js';
import { show } from '../../../validate/rules.js';
import { fieldsOf, isTrue, listOf, numberIn, type Fields } from '../../fields.js';
import { Texture } from '../../texture.js';
import { indexOf } from '../cells.js';
import type { MapFile } from '../files.js';
import type { Grid } from '../grid.js';
import { Layer } from '../layer.js';
import { CellBudget } from '../limits.js';
import { Placement } from '../placement.js';
import { Tile } from '../tiles.js';
import { countIn, textIn } from '../values.js';
import { readGids } from './data.js';
import { readObject } from './objects.js';
import { colorIn, propertiesOf } from './properties.js';
import type { Sources } from './sources.js';

/** What a layer takes from the groups around it. */
type Inherited = Pick<Layer, 'groups' | 'visible' | 'visibleIn' | 'opacity' | 'tint' | 'offset' | 'parallax' | 'blend'>;

// prettier-ignore
const TOP: Inherited = {
  groups: [], visible: true, visibleIn: [], opacity: 1, tint: 0xffffff, offset: { x: 0, y: 0 }, parallax: { x: 1, y: 1 },
  blend: 'normal',
};

const KINDS = new Map<unknown, Layer['kind']>([
  ['tilelayer', 'tiles'],
  ['objectgroup', 'objects'],
  ['imagelayer', 'image'],
]);

const ownerOf = (fields: Fields) => `layer ${show(textIn(fields, 'name'))}`;

function inherit(outer: Inherited, fields: Fields): Inherited {
  const owner = ownerOf(fields);
  const read = (name: string, fallback: number) => numberIn(fields, name, owner, fallback);
  const { rgb = 0xffffff, alpha = 1 } = colorIn(fields, 'tintcolor', owner) ?? {};
  const visible = isTrue(fields.visible ?? true);
  const blend = BLENDS.find((each) => each === (fields.mode ?? 'normal'));
  if (!blend) throw new Error(`${owner} has the blend mode ${show(fields.mode)}, which is not one of Tiled's`);
  // Before version 0.15, an image layer had x and y in place of an offset.
  const old = (name: string) => (fields.type === 'imagelayer' ? read(name, 0) : 0);
  return {
    groups: outer.groups,
    visible: outer.visible && visible,
    visibleIn: outer.visibleIn.map((shown) => shown && visible),
    opacity: outer.opacity * clamp01(read('opacity', 1)) * alpha,
    tint: multiplyRgb(outer.tint, rgb),
    offset: { x: outer.offset.x + read('offsetx', old('x')), y: outer.offset.y + read('offsety', old('y')) },
    parallax: { x: outer.parallax.x * read('parallaxx', 1), y: outer.parallax.y * read('parallaxy', 1) },
    blend: blend === 'normal' ? outer.blend : blend,
  };
}

/** Each layer that is not a group, lowest first. */
function flatten(list: unknown, outer: Inherited): { fields: Fields; inherited: Inherited }[] {
  return listOf(list)
    .map(fieldsOf)
    .flatMap((fields) => {
      const inherited = inherit(outer, fields);
      if (fields.type !== 'group') return { fields, inherited };
      const groups = [...outer.groups, textIn(fields, 'name')];
      return flatten(fields.layers, { ...inherited, groups, visibleIn: [...inherited.visibleIn, true] });
    });
}

/** Reads the layers of one map, once its tilesets are there. */
export class LayerReader {
  private readonly budget = new CellBudget();

  constructor(
    private readonly file: MapFile,
    private readonly grid: Grid,
    private readonly sources: Sources,
    private readonly infinite: boolean,
  ) {}

  async readAll(list: unknown): Promise<Layer[]> {
    const found = flatten(list, TOP);
    const chunks = found.map(({ fields }) => (fields.type === 'tilelayer' ? this.chunksOf(fields) : []));
    const loads = found.map(async ({ fields, inherited }, i) => {
      const kind = KINDS.get(fields.type);
      if (!kind) throw new Error(`${ownerOf(fields)} is of the type ${show(fields.type)}, which is not read`);
      const layer = new Layer(textIn(fields, 'name'), kind, this.grid, this.sources.tiles);
      Object.assign(layer, inherited, { class: textIn(fields, 'class'), properties: propertiesOf(fields) });
      for (const chunk of chunks[i]!) fillChunk(layer, fields, chunk);
      if (kind === 'objects') await this.readObjects(layer, fields);
      else if (kind === 'image') await this.readImage(layer, fields);
      return layer;
    });
    return Promise.all(loads);
  }

  /** The rectangles of a layer's cells, whose sizes are checked here. An infinite layer with no tiles has none. */
  private chunksOf(layer: Fields): Chunk[] {
    const owner = ownerOf(layer);
    const hasData = typeof layer.data === 'string' ? /\S/.test(layer.data) : listOf(layer.data).length > 0;
    return listOf(layer.chunks ?? (this.infinite && !hasData ? [] : layer))
      .map(fieldsOf)
      .map((fields) => {
        const read = (name: string, fallback?: number) => numberIn(fields, name, owner, fallback);
        const chunk = {
          left: read('x', 0),
          top: read('y', 0),
          columns: read('width'),
          rows: read('height'),
          data: fields.data,
        };
        this.budget.spend(owner, chunk.left, chunk.top, chunk.columns, chunk.rows);
        return chunk;
      });
  }

  private async readObjects(layer: Layer, fields: Fields): Promise<void> {
    const all = await Promise.all(listOf(fields.objects).map((object) => this.sources.withTemplate(fieldsOf(object))));
    const placed = all.map((own) => {
      const owner = `object ${textIn(own, 'id')}`;
      const gid = countIn(own, 'gid', owner, 0, 0);
      const index = indexOf(gid);
      const tile = layer.tiles.get(index);
      if (index >= 0 && !tile) throw new Error(`${owner} has the gid ${index + 1}, which is in none of its tilesets`);
      const opacity = clamp01(numberIn(own, 'opacity', owner, 1));
      return {
        object: readObject(own, layer, tile && { tile, index }),
        tile,
        gid,
        opacity,
      };
    });
    layer.objects = placed.map(({ object }) => object);
    if (fields.draworder !== 'index') placed.sort((a, b) => a.object.y - b.object.y);
    for (const { object, tile, gid, opacity } of placed) {
      if (!tile || !object.visible) continue;
      const { x, y, width, height, anchor, rotation } = object;
      const placement = new Placement().inBox(
        tile,
        gid,
        x - width * anchor[0],
        y + height * (1 - anchor[1]),
        width,
        height,
      );
      layer.addPicture({ tile, index: indexOf(gid), placement: placement.turn(rotation, x, y), opacity, object });
    }
  }

  private async readImage(layer: Layer, fields: Fields): Promise<void> {
    const name = textIn(fields, 'image');
    if (!name) return;
    const bitmap = await this.file.image(name, colorIn(fields, 'transparentcolor', ownerOf(fields))?.rgb);
    const tile = new Tile(new Texture(bitmap, 1));
    const placement = new Placement().inCell(tile, 0, layer.offset.x, layer.offset.y + bitmap.height, false);
    layer.repeats = [isTrue(fields.repeatx), isTrue(fields.repeaty)];
    layer.addPicture({ tile, index: -1, placement, opacity: 1 });
  }
}

interface Chunk {
  readonly left: number;
  readonly top: number;
  readonly columns: number;
  readonly rows: number;
  readonly data: unknown;
}

function fillChunk(layer: Layer, fields: Fields, { left, top, columns, rows, data }: Chunk): void {
  const owner = ownerOf(fields);
  const gids = readGids(data, fields, columns * rows, owner);
  const wrong = layer.fill(left, top, columns, gids);
  if (wrong < 0) return;
  const cell = `(${left + (wrong % columns)}, ${top + Math.floor(wrong / columns)})`;
  throw new Error(`${owner} has the gid ${show(gids[wrong])} at ${cell}, which is in none of its tilesets`);
}
