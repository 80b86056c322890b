export interface Sortable {
  /** Priority, then pass: a small whole number. */
  readonly band: number;
  /** The sort key: a multiple of a half. */
  readonly key: number;
}

const compare = (a: Sortable, b: Sortable) => a.band - b.band || a.key - b.key;

/** Below this many items, a comparison sort wins. */
const FEW = 64;

let codes = new Float64Array(0);
const unsorted: Sortable[] = [];

/** Orders by band, then key, and keeps the given order among equals. */
export function sortItems(items: Sortable[]): void {
  const count = items.length;
  let sorted = true;
  for (let i = 1; i < count && sorted; i++) sorted = compare(items[i - 1]!, items[i]!) <= 0;
  if (sorted) return;
  if (count < FEW || !sortByCodes(items)) items.sort(compare);
}

/** Packs band, key and index into one number each, which the engine sorts natively. False if they do not fit. */
function sortByCodes(items: Sortable[]): boolean {
  const count = items.length;
  let least = Infinity;
  let most = -Infinity;
  let bands = 0;
  for (let i = 0; i < count; i++) {
    const { key, band } = items[i]!;
    if (key < least) least = key;
    if (key > most) most = key;
    if (band >= bands) bands = band + 1;
  }
  const keys = (most - least) * 2 + 1;
  const indices = 2 ** Math.ceil(Math.log2(count));
  if (!(bands * keys * indices <= Number.MAX_SAFE_INTEGER)) return false;

  if (codes.length < count) codes = new Float64Array(indices);
  for (let i = 0; i < count; i++) {
    const item = (unsorted[i] = items[i]!);
    codes[i] = (item.band * keys + (item.key - least) * 2) * indices + i;
  }
  codes.subarray(0, count).sort();
  for (let i = 0; i < count; i++) {
    const code = codes[i]!;
    items[i] = unsorted[code - Math.floor(code / indices) * indices]!;
  }
  unsorted.length = 0;
  return true;
}
