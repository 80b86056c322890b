import { isRecord, show } from '../validate/rules.js';
import { reasonOf, type Library, type Loader } from './library.js';

// Reading the files that describe atlases, fonts and maps.

export type Fields = Readonly<Record<string, unknown>>;

/** No atlas or font comes near this many bytes. */
const LARGEST_FILE = 2 ** 26;

/** The bytes at a URL, unless there are more than `limit`. */
export async function fileWithin(library: Library, url: string, limit = LARGEST_FILE): Promise<Blob> {
  const file = await library.file(url);
  if (file.size > limit) throw new Error(`it has ${file.size} bytes, and the limit is ${limit}`);
  return file;
}

export const textLoader: Loader<string, undefined> = {
  key: () => 'text',
  load: async (library, url) => (await fileWithin(library, url)).text(),
};

export function parseJson(text: string): Fields {
  try {
    return fieldsOf(JSON.parse(text));
  } catch (cause) {
    throw new Error(`it is not JSON, or is cut short (${reasonOf(cause)})`, { cause });
  }
}

export const fieldsOf = (value: unknown): Fields => (isRecord(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : value ? [value] : []);
export const isTrue = (value: unknown): boolean => /^(true|1)$/i.test(String(value));

/** A number, which may be written as a string. `owner` names the record in the error. */
export function numberIn(fields: Fields, name: string, owner: string, fallback?: number): number {
  const value = fields[name] ?? '';
  if (value === '' && fallback !== undefined) return fallback;
  const number = typeof value === 'number' ? value : typeof value === 'string' && value.trim() ? Number(value) : NaN;
  if (Math.abs(number) < 2 ** 32 + 1) return number;
  throw new Error(
    value === '' ? `${owner} has no ${name}` : `${owner} has ${name} ${show(value)}, which is not a number in range`,
  );
}

/** Throws unless a rectangle of texels is within its image. */
export function checkInside(
  owner: string,
  { x, y, width, height }: Record<'x' | 'y' | 'width' | 'height', number>,
  page: { width: number; height: number },
  name: string,
): void {
  if (Math.min(x, y, width, height) >= 0 && x + width <= page.width && y + height <= page.height) return;
  throw new Error(
    `${owner} is ${width} x ${height} at (${x}, ${y}), outside its ${page.width} x ${page.height} image ${show(name)}`,
  );
}
