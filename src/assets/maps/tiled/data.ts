import { Gunzip, strToU8, Unzlib } from 'fflate';
import { Decompress } from 'fzstd';
import { show } from '../../../validate/rules.js';
import type { Fields } from '../../fields.js';
import { reasonOf } from '../../library.js';

type Sink = (bytes: Uint8Array) => void;

const STREAMS = new Map<unknown, (sink: Sink) => { push(bytes: Uint8Array, final: boolean): void }>([
  ['zlib', (sink) => new Unzlib(sink)],
  ['gzip', (sink) => new Gunzip(sink)],
  ['zstd', (sink) => new Decompress(sink)],
]);

/** Compressed bytes go in by this many, so that data that inflates past its layer's size is stopped early. */
const SLICE = 2 ** 14;
/** Zstandard's decoder sets aside the window that a header asks for. No usual level asks for more than this. */
const USUAL_WINDOW = 2 ** 23;

/** The gids of a layer or of one of its chunks, which must have `count`. `layer` says how they are written. */
export function readGids(data: unknown, layer: Fields, count: number, owner: string): ArrayLike<number> {
  let gids;
  try {
    gids = Array.isArray(data) ? (data as number[]) : decode(typeof data === 'string' ? data : '', layer, count);
  } catch (cause) {
    throw new Error(`the data of ${owner} cannot be read: ${reasonOf(cause)}`, { cause });
  }
  if (gids.length !== count) throw new Error(`${owner} has ${gids.length} of its ${count} cells`);
  return gids;
}

function decode(text: string, { encoding, compression }: Fields, count: number): ArrayLike<number> {
  if (encoding === 'csv') return JSON.parse(`[${text.trimEnd().replace(/,$/, '')}]`) as number[];
  if (encoding !== 'base64') throw new Error(`its encoding is ${show(encoding)}, and not "csv" or "base64"`);
  const stored = strToU8(atob(text), true);
  const bytes = compression ? inflate(stored, compression, count * 4) : stored;
  return new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
}

function inflate(stored: Uint8Array, compression: unknown, length: number): Uint8Array {
  const open = STREAMS.get(compression);
  if (!open) throw new Error(`its compression is ${show(compression)}, and not "zlib", "gzip" or "zstd"`);
  const tooMuch = new Error('it holds more than its cells');
  if (compression === 'zstd' && windowOf(stored) > Math.max(length * 2, USUAL_WINDOW)) throw tooMuch;
  const pieces: Uint8Array[] = [];
  let size = 0;
  const stream = open((piece) => {
    size += piece.length;
    if (size > length) throw tooMuch;
    pieces.push(piece);
  });
  for (let at = 0; at < stored.length; at += SLICE)
    stream.push(stored.subarray(at, at + SLICE), at + SLICE >= stored.length);
  const bytes = new Uint8Array(size);
  pieces.reduce((at, piece) => (bytes.set(piece, at), at + piece.length), 0);
  return bytes;
}

/** The window of a Zstandard frame (RFC 8878, 3.1.1.1): given as a power of two, or else the size of its contents. */
function windowOf(frame: Uint8Array): number {
  const [flags = 0, descriptor = 0] = frame.subarray(4);
  if (!(flags & 0x20)) return 2 ** (10 + (descriptor >> 3));
  const from = 5 + ((1 << (flags & 3)) >> 1);
  return frame.subarray(from, from + (1 << (flags >> 6))).reduceRight((size, byte) => size * 256 + byte, 0);
}
