import { decodeDataUrl } from '../assets/url.js';

// What the entry takes from Node. It is fetched when first needed, so that the entry also runs in a browser, and so
// that jsdom's incomplete stand-ins play no part.

export interface Bytes extends Uint8Array<ArrayBuffer> {
  lastIndexOf(value: string | number): number;
  toString(encoding?: string, from?: number, to?: number): string;
}

interface Builtins {
  fs: {
    statSync(path: string, options: object): { isFile(): boolean } | undefined;
    readFileSync(path: string): Bytes;
    writeFileSync(path: string, bytes: Uint8Array): void;
    mkdirSync(path: string, options: object): void;
    rmSync(path: string, options: object): void;
  };
  path: { join(...parts: string[]): string; resolve(...parts: string[]): string; dirname(path: string): string };
  util: Pick<typeof globalThis, 'TextDecoder' | 'TextEncoder'>;
  buffer: {
    Blob: typeof Blob;
    Buffer: { from(data: string | ArrayBufferLike | Uint8Array, encoding?: string): Bytes };
  };
  module: { createRequire(url: string): (name: string) => unknown };
}

declare const process: {
  env: Record<string, string | undefined>;
  getBuiltinModule<Name extends keyof Builtins>(name: Name): Builtins[Name];
};

export const inNode = (): boolean => typeof process !== 'undefined' && 'getBuiltinModule' in process;
export const inCi = (): boolean => !!process.env.CI && process.env.CI !== 'false';

export const builtin = <Name extends keyof Builtins>(name: Name): Builtins[Name] => process.getBuiltinModule(name);

export const requirePackage = (name: string): unknown => builtin('module').createRequire(import.meta.url)(name);

export const bufferOf: Builtins['buffer']['Buffer']['from'] = (...args) => builtin('buffer').Buffer.from(...args);

export const isFile = (path: string): boolean => !!builtin('fs').statSync(path, { throwIfNoEntry: false })?.isFile();

/** The bytes that a server of `folder` would answer a URL with, if any. */
export function readFile(folder: string | undefined, url: string): Bytes | undefined {
  if (url.startsWith('data:') && inNode()) return bufferOf(decodeDataUrl(url).bytes);
  if (folder === undefined) return undefined;
  const { pathname } = new URL(url, 'http://localhost/');
  const path = builtin('path').join(folder, pathname.replace(/(%[\da-f]{2})+/gi, decodeURIComponent));
  return isFile(path) ? builtin('fs').readFileSync(path) : undefined;
}

/** Jest's jsdom hides these, and the readers of models and fonts need them. */
export function provideTextCodecs(): void {
  globalThis.TextDecoder ??= builtin('util').TextDecoder;
  globalThis.TextEncoder ??= builtin('util').TextEncoder;
}

export const blobOf = (bytes: Bytes): Blob => new (builtin('buffer').Blob)([bytes]);
