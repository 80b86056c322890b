import { readBinaryFont } from './bmfont-binary.js';
import { fieldsOf, listOf, parseJson, type Fields } from './fields.js';
import { TAGS, type FontRecords } from './font-records.js';
import { readMsdfJson } from './msdf-json.js';

async function readAnyForm(file: Blob): Promise<FontRecords> {
  const text = await file.text();
  if (text.startsWith('BMF')) return readBinaryFont(await file.arrayBuffer());
  if (/^(wOF[F2]|OTTO|ttcf)/.test(text) || text.startsWith('\0\x01\0\0')) {
    throw new Error('it is a web font. Load it with @font-face, and give its family as font');
  }
  if (!/^\s*\{/.test(text)) return fromTags(text);
  const json = parseJson(text);
  return json.atlas ? readMsdfJson(json) : fromJson(json);
}

export async function parseFont(file: Blob): Promise<FontRecords> {
  const records = await readAnyForm(file);
  if (records.common.length === 0 || records.char.length === 0) {
    throw new Error(`it has no "${records.common.length > 0 ? 'char' : 'common'}", so it is not a whole BMFont file`);
  }
  return records;
}

/** Some tools write lists, and others the XML's own nesting. */
function fromJson(outer: Fields): FontRecords {
  const json = fieldsOf(outer.font ?? outer);
  const read = (tag: string) => {
    const list = json[`${tag}s`];
    return listOf(fieldsOf(list)[tag] ?? list ?? json[tag]).map((item, id) => {
      if (typeof item === 'string') return { id, file: item };
      return Object.fromEntries(
        Object.entries(fieldsOf(item)).map(([key, value]) => [key.replace(/^[_@-]/, ''), value]),
      );
    });
  };
  return Object.fromEntries(TAGS.map((tag) => [tag, read(tag)])) as FontRecords;
}

const ENTITIES: Record<string, string> = { amp: '&', apos: "'", quot: '"', lt: '<', gt: '>' };

/**
 * The text and XML forms are both a tag and then `key=value` pairs. An XML parser would not do: font tools write
 * such things as `letter="""` and `letter="<"`.
 */
function fromTags(text: string): FontRecords {
  const xml = /^\s*</.test(text);
  const records = Object.fromEntries(TAGS.map((tag) => [tag, [] as Fields[]])) as FontRecords;
  for (const record of xml ? text.replace(/<!--.*?(-->|$)/gs, '').split(/<(?=\w+\s)/) : text.split(/[\r\n]+/)) {
    const tag = TAGS.find((known) => known === /^\s*(\w+)\s/.exec(record)?.[1]);
    if (!tag) continue;
    const fields: Record<string, string> = {};
    // A name with spaces and no quotes runs to the end of its line.
    for (const [, fileName, key = 'file', ...forms] of record.matchAll(
      /\bfile=([^="'][^=]*$)|\b(\w+) ?= ?(?:(?=\w+=)|"("|[^"]*)"|'([^']*)'|([^\s>]*))/g,
    )) {
      const value = [fileName, ...forms].find((form) => form !== undefined)?.trim() ?? '';
      fields[key] ??= xml ? value.replace(/&(\w+);/g, (all, name: string) => ENTITIES[name] ?? all) : value;
    }
    records[tag].push(fields);
  }
  return records;
}
