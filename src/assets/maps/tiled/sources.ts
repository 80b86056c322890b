import { isRecord, show } from '../../../validate/rules.js';
import { fieldsOf, type Fields } from '../../fields.js';
import { reasonOf } from '../../library.js';
import type { MapFile } from '../files.js';
import type { Grid } from '../grid.js';
import { Tiles, type Tileset } from '../tiles.js';
import { countIn, textIn } from '../values.js';
import { propertiesOf } from './properties.js';
import { readTileset } from './tileset.js';

/** Runs `work`, and says in its error which file it was in. */
async function inFile<T>(what: string, name: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw new Error(`its ${what} ${show(name)} cannot be read: ${reasonOf(cause)}`, { cause });
  }
}

/** The tilesets and templates of one map. */
export class Sources {
  readonly tiles = new Tiles();
  /** By the identity of a tileset's file, the index of its first tile. */
  private readonly firsts = new Map<string, Promise<number>>();

  constructor(
    private readonly file: MapFile,
    private readonly grid: Grid,
  ) {}

  async addTilesets(list: readonly Fields[]): Promise<void> {
    const loads = list.map(async (fields) => {
      const first = countIn(fields, 'firstgid', 'a tileset', 1) - 1;
      const source = textIn(fields, 'source');
      if (source) this.firsts.set(this.file.identityOf(source), Promise.resolve(first));
      this.tiles.add(
        await (source ? this.openTileset(this.file, source) : readTileset(fields, this.file, this.grid)),
        first,
      );
    });
    await Promise.all(loads);
  }

  /** An object's fields over those of its template, if it has one. Call once the tilesets are added. */
  async withTemplate(object: Fields): Promise<Fields> {
    const name = textIn(object, 'template');
    if (!name) return object;
    const { fields, file } = await this.file.open(name, 'template');
    const template = await inFile('template', name, () => this.readTemplate(fields, file));
    return { ...template, ...object, properties: { ...propertiesOf(template), ...propertiesOf(object) } };
  }

  /** A template numbers its tileset in its own way, and the map may not even have that tileset. */
  private async readTemplate({ object, tileset }: Fields, file: MapFile): Promise<Fields> {
    if (!isRecord(object)) throw new Error('it has no object, so it is not a template');
    if (!object.gid) return object;
    const source = textIn(fieldsOf(tileset), 'source');
    if (!source) throw new Error('its object has a tile, but it has no tileset');
    const identity = file.identityOf(source);
    if (!this.firsts.has(identity))
      this.firsts.set(
        identity,
        this.openTileset(file, source).then((own) => this.tiles.add(own)),
      );
    const shift = (await this.firsts.get(identity)!) + 1 - countIn(fieldsOf(tileset), 'firstgid', 'its tileset', 1);
    return { ...object, gid: countIn(object, 'gid', 'its object', 1) + shift };
  }

  private async openTileset(from: MapFile, name: string): Promise<Tileset> {
    const { fields, file } = await from.open(name, 'tileset');
    return inFile('tileset', name, async () => {
      if ((fields.type ?? 'tileset') !== 'tileset' || !('tilewidth' in fields)) throw new Error('it is not a tileset');
      return readTileset(fields, file, this.grid);
    });
  }
}
