/** A list that keeps its storage when it is emptied, so that refilling it each frame allocates nothing. */
export class List<T> {
  readonly items: T[] = [];
  length = 0;

  push(item: T): void {
    this.items[this.length++] = item;
  }

  get last(): T | undefined {
    return this.length > 0 ? this.items[this.length - 1] : undefined;
  }

  at(index: number): T {
    return this.items[index]!;
  }

  /** Puts some items in the place of one. */
  replace(item: T, others: readonly T[]): void {
    this.items.splice(this.items.indexOf(item), 1, ...others);
    this.length += others.length - 1;
  }

  /** Empties it, and lets go of what it held. */
  clear(): void {
    this.items.fill(undefined as T, 0, this.length);
    this.length = 0;
  }

  /** Drops what is left of a longer filling, and gives `items`. */
  trim(): T[] {
    this.items.length = this.length;
    return this.items;
  }
}

/** Objects that are used for one frame, and handed out again in the next. */
export class Pool<T> extends List<T> {
  constructor(private readonly create: () => T) {
    super();
  }

  take(): T {
    return (this.items[this.length++] ??= this.create());
  }
}

/** Whether two lists hold the very same items, in the same order. */
export const sameItems = <T>(a: ArrayLike<T>, b: ArrayLike<T>): boolean =>
  a === b || (a.length === b.length && Array.prototype.every.call(a, (item, i) => item === b[i]));

type Growable = Uint8Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/** The array itself if it has this length, or else a copy with room to spare. */
export function withRoom<Numbers extends Growable>(array: Numbers, length: number): Numbers {
  if (length <= array.length) return array;
  const grown = new (array.constructor as new (length: number) => Numbers)(
    2 ** Math.ceil(Math.log2(Math.max(length, 16))),
  );
  grown.set(array);
  return grown;
}

/** A `List` of 32-bit integers. */
export class IntList {
  items = new Int32Array(0);
  length = 0;

  push(item: number): void {
    if (this.length === this.items.length) this.items = withRoom(this.items, this.length + 1);
    this.items[this.length++] = item;
  }
}
