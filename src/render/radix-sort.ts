export interface Sortable {
  /** Priority, then pass: a small whole number. */
  readonly bucket: number;
  /** The sort key: a multiple of a half. */
  readonly sortKey: number;
}

const compare = (a: Sortable, b: Sortable) => a.bucket - b.bucket || a.sortKey - b.sortKey;

/** Below this many items, a comparison sort wins. */
const FEW = 128;
const DIGIT_BITS = 11;
const DIGITS = 2 ** DIGIT_BITS;

const starts = /* @__PURE__ */ new Uint32Array(DIGITS);
/** Pairs of a code and an index. */
let from = new Uint32Array(0);
let to = from;
const unsorted: (Sortable | null)[] = [];

/** Orders by bucket, then sort key, and keeps the given order among equals. */
export function sortItems(items: Sortable[]): void {
  const count = items.length;
  let sorted = true;
  for (let i = 1; i < count && sorted; i++) sorted = compare(items[i - 1]!, items[i]!) <= 0;
  if (sorted) return;
  if (count < FEW || !sortByCodes(items)) items.sort(compare);
}

/** Packs bucket and sort key into 32 bits, and sorts those a digit at a time. False if they do not fit. */
function sortByCodes(items: Sortable[]): boolean {
  const count = items.length;
  const { bucket: firstBucket } = items[0]!;
  let [least, most, lowest, highest] = [Infinity, -Infinity, firstBucket, firstBucket];
  for (let i = 0; i < count; i++) {
    const { sortKey, bucket } = items[i]!;
    if (sortKey < least) least = sortKey;
    if (sortKey > most) most = sortKey;
    if (bucket < lowest) lowest = bucket;
    if (bucket > highest) highest = bucket;
  }
  const keys = (most - least) * 2 + 1;
  const codes = (highest - lowest + 1) * keys;
  if (!(codes <= 2 ** 32)) return false;

  if (from.length < count * 2) [from, to] = [new Uint32Array(count * 4), new Uint32Array(count * 4)];
  for (let i = 0; i < count; i++) {
    const { bucket, sortKey } = (unsorted[i] = items[i]!);
    from[i * 2] = (bucket - lowest) * keys + (sortKey - least) * 2;
    from[i * 2 + 1] = i;
  }
  for (let shift = 0; 2 ** shift < codes; shift += DIGIT_BITS) {
    sortByDigit(from, to, count * 2, shift);
    [from, to] = [to, from];
  }
  for (let i = 0; i < count; i++) items[i] = unsorted[from[i * 2 + 1]!]!;
  unsorted.fill(null, 0, count);
  return true;
}

function sortByDigit(pairs: Uint32Array, out: Uint32Array, length: number, shift: number): void {
  starts.fill(0);
  for (let i = 0; i < length; i += 2) starts[(pairs[i]! >>> shift) & (DIGITS - 1)]!++;
  for (let digit = 0, sum = 0; digit < DIGITS; digit++) {
    sum += starts[digit]!;
    starts[digit] = sum - starts[digit]!;
  }
  for (let i = 0; i < length; i += 2) {
    const at = starts[(pairs[i]! >>> shift) & (DIGITS - 1)]!++ * 2;
    out[at] = pairs[i]!;
    out[at + 1] = pairs[i + 1]!;
  }
}
