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
