import type { MaterialCode } from './commands.js';
import type { ResourceId } from './frame.js';

// What a frame changes on the GPU before it draws. Arrays are the builder's own, and not copies.

/** Changes parts of a data texture, whose rows have `ROW_TEXELS` texels of four floats. */
export interface TableUpload {
  readonly kind: 'table';
  readonly table: number;
  /** All of the table. When its length changes, `ranges` covers all that is in use. */
  readonly data: Float32Array;
  /** Pairs of the first texel to upload and the one after the last. */
  readonly ranges: readonly number[];
}

export interface IndicesUpload {
  readonly kind: 'indices';
  readonly buffer: number;
  /** All of the buffer, of which `from` up to `to` has changed. */
  readonly data: Uint32Array;
  readonly from: number;
  readonly to: number;
}

/** Makes an RGBA texture for images, or makes it anew at another size. It starts transparent. */
export interface TextureUpload {
  readonly kind: 'texture';
  readonly texture: number;
  readonly width: number;
  readonly height: number;
  readonly filter: 'linear' | 'nearest';
  readonly wrapX: 'clamp' | 'repeat' | 'mirror';
  readonly wrapY: 'clamp' | 'repeat' | 'mirror';
  /** Whether what it held is copied into it, as far as that fits. */
  readonly keepsPixels: boolean;
}

/** Copies a bitmap into a rectangle of a texture. */
export interface ImageUpload<Bitmap> {
  readonly kind: 'image';
  readonly texture: number;
  readonly image: ResourceId<Bitmap>;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly premultiplied: boolean;
}

/** Makes a texture's mipmaps from its pixels. */
export interface MipmapsUpload {
  readonly kind: 'mipmaps';
  readonly texture: number;
  /** Whether its sampler mixes the two nearest levels. */
  readonly trilinear: boolean;
}

/** Says what later frames may draw, so that the programs can be linked before they are needed. */
export interface ProgramsHint {
  readonly kind: 'programs';
  /** The materials of each class of shader. */
  readonly sets: ResourceId<readonly (readonly MaterialCode[])[]>;
  /** The names of the features that the app has. */
  readonly features: readonly string[];
}

/** Frees a table, an index buffer, a texture or a target. No two of them share an id. */
export interface Release {
  readonly kind: 'release';
  readonly id: number;
}
