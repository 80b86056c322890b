import { show } from '../validate/rules.js';
import { browserDecoder, type Decoder } from './decoder.js';
import { queryOf } from './url.js';

/** What was thrown, as a clause of a longer message. */
export function reasonOf(cause: unknown): string {
  const message = (cause as Partial<Error> | null)?.message;
  return (typeof message === 'string' ? message : show(cause)).replace(/\.$/, '');
}

/** One asset on its way. Its state can be read without waiting, as rendering needs. */
export class Load<T> {
  state: 'pending' | 'done' | 'failed' = 'pending';
  value: T | undefined;
  error: Error | undefined;
  readonly promise: Promise<T>;
  /** Resolves when the load has ended, either way. */
  readonly settled: Promise<void>;

  /** One that is there at once. */
  static of<T>(url: string, value: T): Load<T> {
    return Object.assign(new Load(url, Promise.resolve(value)), { state: 'done', value });
  }

  constructor(url: string, work: Promise<T>) {
    this.promise = work.then(
      (value) => {
        this.state = 'done';
        return (this.value = value);
      },
      (cause: unknown) => {
        this.state = 'failed';
        const reason = reasonOf(cause);
        // The error of an inner load of the same URL already reads well.
        const opening = `Could not load ${url.startsWith('data:') ? show(url) : `"${url}"`}: `;
        this.error = new Error(reason.startsWith(opening) ? `${reason}.` : `${opening}${reason}.`, { cause });
        throw this.error;
      },
    );
    this.settled = this.promise.then(
      () => {},
      () => {},
    );
  }
}

/** How to make one kind of asset from a URL. */
export interface Loader<T, Options> {
  /** Checks the options, and gives what tells this asset from others made of the same URL. */
  key(options: Options): string;
  /** It gives the asset itself, and no promise, when nothing has to be waited for. */
  load(library: Library, url: string, options: Options): T | Promise<T>;
  /** Set if users edit its assets, which must then stay until they are unloaded. */
  readonly edited?: boolean;
  /** The memory that an asset takes, where that is not about the size of its file. */
  bytesOf?(asset: T): number;
}

/** In bytes of files and of decoded images. Past it, the assets that were asked for longest ago last only while something holds them. */
const BUDGET = 256 * 2 ** 20;

/** The assets loaded through one decoder, each once. */
export class Library {
  private readonly byUrl = new Map<string, Map<string, WeakRef<Load<unknown>>>>();

  /** Holds the loads of the latest URLs, oldest first, and any other for as long as its asset lasts. */
  private readonly kept = new Map<string, Set<Load<unknown>>>();
  private readonly ties = new WeakMap<object, Load<unknown>>();
  private readonly pinned = new Set<string>();
  private readonly sizes = new Map<string, number>();

  /** The other files that each file names. */
  private readonly parts = new Map<string, Set<string>>();

  /** Where redirects have led. */
  private readonly moves = new Map<string, string>();

  constructor(readonly decoder: Decoder) {}

  /** Starts the load unless it is known. A failed one is tried again, unless `keepFailure` is set. */
  request<T, Options>(loader: Loader<T, Options>, url: string, options: Options, keepFailure = false): Load<T> {
    if (typeof url !== 'string' || url === '') throw new Error(`Expected a URL to load, but got ${show(url)}.`);
    const key = loader.key(options);
    let loads = this.byUrl.get(url);
    if (!loads) this.byUrl.set(url, (loads = new Map()));
    let load = loads.get(key)?.deref() as Load<T> | undefined;
    if (!load || (load.state === 'failed' && !keepFailure)) {
      const started = (load = this.start(loader, url, options));
      loads.set(key, new WeakRef(load));
      void load.settled.then(() => this.arrive(url, started, started.value ? loader.bytesOf?.(started.value) : 0));
    }
    if (loader.edited) this.pinned.add(url);
    const kept = this.kept.get(url) ?? new Set();
    this.kept.delete(url);
    this.kept.set(url, kept.add(load));
    return load;
  }

  protected start<T, Options>(loader: Loader<T, Options>, url: string, options: Options): Load<T> {
    try {
      const work = loader.load(this, url, options);
      return work instanceof Promise ? new Load<T>(url, work) : Load.of(url, work);
    } catch (error) {
      return new Load<T>(url, Promise.reject(error as Error));
    }
  }

  /** Builds an asset from what `loader` gives. If that has loaded, it does so at once, so that no render suspends. */
  derive<Files, T>(loader: Loader<Files, undefined>, url: string, build: (files: Files) => T): T | Promise<T> {
    const load = this.request(loader, url, undefined);
    return load.state === 'done' ? build(load.value!) : load.promise.then(build);
  }

  /** Where a file that has been fetched really lies, after any redirect. The names in it are relative to this. */
  locationOf(url: string): string {
    return this.moves.get(url) ?? url;
  }

  /** Loads a file that is unloaded with the one at `owner`. */
  part<T>(loader: Loader<T, undefined>, owner: string, url: string): Promise<T> {
    this.parts.set(owner, (this.parts.get(owner) ?? new Set()).add(url));
    return this.request(loader, url, undefined).promise;
  }

  /** The bytes at `url`. A dev server answers a wrong path with its index page, so that is told apart here. */
  async file(url: string): Promise<Blob> {
    const { file, movedTo } = await this.decoder.fetch(url);
    this.sizes.set(url, file.size);
    if (movedTo) this.moves.set(url, queryOf(movedTo) ? movedTo : movedTo + queryOf(url));
    else this.moves.delete(url);
    if (/^\s*<(!doctype html|html|head|body)\b/i.test(await file.slice(0, 256).text())) {
      throw new Error('it is an HTML page, so the path is probably wrong');
    }
    return file;
  }

  /** Drops the load that failed with `error`, so that the next request tries again. */
  forgive(error: unknown): void {
    for (const loads of this.byUrl.values()) {
      for (const [key, load] of loads) if (error && load.deref()?.error === error) loads.delete(key);
    }
  }

  unload(url: string): void {
    const parts = this.parts.get(url) ?? [];
    this.forget(url);
    for (const part of parts) this.unload(part);
  }

  private forget(url: string): void {
    for (const map of [this.byUrl, this.kept, this.pinned, this.sizes, this.moves, this.parts]) map.delete(url);
  }

  /** Takes the size of what has loaded, and lets go of what is then past the budget. */
  private arrive(url: string, load: Load<unknown>, bytes = 0): void {
    const { kept, sizes } = this;
    this.ties.set(Object(load.value) as object, load);
    if (bytes > 0 && kept.has(url)) sizes.set(url, bytes);
    let excess = [...kept.keys()].reduce((sum, each) => sum + (sizes.get(each) ?? 0), -BUDGET);
    if (excess <= 0) return;
    for (const [each, loads] of kept) {
      if (excess <= 0) break;
      if (this.pinned.has(each) || [...loads].some(({ state }) => state === 'pending')) continue;
      excess -= sizes.get(each) ?? 0;
      kept.delete(each);
    }
    for (const [each, loads] of this.byUrl)
      if (!kept.has(each) && ![...loads.values()].some((held) => held.deref())) this.forget(each);
  }
}

let shared: Library | undefined;

/** The library behind `loadTexture` and its kin, and of every canvas. */
export function sharedLibrary(): Library {
  return (shared ??= new Library(browserDecoder));
}

/** For tests with no browser. */
export function replaceSharedLibrary(library: Library): void {
  shared = library;
}

/** Forgets what was loaded from `url`: the next request fetches it again. What is on screen stays. */
export function unload(url: string): void {
  sharedLibrary().unload(url);
}

/** One URL gives one asset, and a list gives a list. */
export interface LoadFunction<T, Options> {
  (url: string, options?: Options): Promise<T>;
  <const Urls extends readonly string[]>(urls: Urls, options?: Options): Promise<{ -readonly [I in keyof Urls]: T }>;
}

export function loadFunction<T, Options extends object>(loader: Loader<T, Options>): LoadFunction<T, Options> {
  return (async (urls: string | string[], options = {} as Options) => {
    const load = (url: string) => sharedLibrary().request(loader, url, options).promise;
    return Array.isArray(urls) ? Promise.all(urls.map(load)) : load(urls);
  }) as LoadFunction<T, Options>;
}
