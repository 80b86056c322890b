import type { PixelData } from '../assets/bitmap.js';

// What the entry takes from Node. It is fetched when first needed, so that the entry also runs in a browser, and so
// that jsdom's incomplete stand-ins play no part.

interface Bytes extends Uint8Array<ArrayBuffer> {
  lastIndexOf(value: string | number): number;
}

interface Builtins {
  fs: { statSync(path: string, options: object): { isFile(): boolean } | undefined; readFileSync(path: string): Bytes };
  path: { join(...parts: string[]): string };
  util: Pick<typeof globalThis, 'TextDecoder' | 'TextEncoder'>;
  buffer: { Blob: typeof Blob; Buffer: { from(data: string | ArrayBuffer, encoding?: string): Bytes } };
  module: { createRequire(url: string): (name: 'pngjs') => { PNG: { sync: { read(bytes: Uint8Array): PixelData } } } };
}

declare const process: { getBuiltinModule<Name extends keyof Builtins>(name: Name): Builtins[Name] };

/** The bytes that a server of `folder` would answer a URL with, if any. */
export function readFile(folder: string | undefined, url: string): Bytes | undefined {
  if (/^data:[^,]*;base64,/.test(url))
    return process.getBuiltinModule('buffer').Buffer.from(url.slice(url.indexOf(',')), 'base64');
  if (folder === undefined) return undefined;
  const fs = process.getBuiltinModule('fs');
  const { pathname } = new URL(url, 'http://localhost/');
  const name = pathname.replace(/(%[\da-f]{2})+/gi, decodeURIComponent);
  const path = process.getBuiltinModule('path').join(folder, name);
  return fs.statSync(path, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(path) : undefined;
}

export function blobOf(bytes: Bytes): Blob {
  // Jest's jsdom hides these, and the readers of models and fonts need them.
  globalThis.TextDecoder ??= process.getBuiltinModule('util').TextDecoder;
  globalThis.TextEncoder ??= process.getBuiltinModule('util').TextEncoder;
  return new (process.getBuiltinModule('buffer').Blob)([bytes]);
}

export const bytesOf = async (blob: Blob): Promise<Bytes> =>
  process.getBuiltinModule('buffer').Buffer.from(await blob.arrayBuffer());

/** `undefined` for a file of another kind. */
export function decodePng(bytes: Bytes | undefined): PixelData | undefined {
  if (!bytes || String.fromCharCode(...bytes.subarray(1, 4)) !== 'PNG') return undefined;
  const { PNG } = process.getBuiltinModule('module').createRequire(import.meta.url)('pngjs');
  try {
    // Browsers ignore what follows the last chunk, and the decoder does not.
    const { data, width, height } = PNG.sync.read(bytes.subarray(0, bytes.lastIndexOf('IEND') + 8));
    return { data, width, height };
  } catch (cause) {
    throw new Error('it is damaged, or not an image', { cause });
  }
}
