import { hasOwn, show } from '../validate/rules.js';
import type { Texture } from './texture.js';

/** Textures in the order that they play. */
export interface Animation extends ReadonlyArray<Texture> {
  /** The seconds of each, where the file gives them. */
  readonly durations?: readonly number[] | undefined;
  /** False where the file says that it ends. The list then has every repeat. */
  readonly loop?: boolean | undefined;
}

/** Named pictures that are packed into one or more images. */
export class Atlas {
  /** @internal */
  constructor(
    /** The file that it was loaded from. */
    private readonly url: string,
    /** Each frame's texture, by its name. */
    readonly frames: Readonly<Record<string, Texture>>,
    /** Each animation, by its name. */
    readonly animations: Readonly<Record<string, Animation>>,
  ) {}

  /** As `frames[name]`, but a wrong name throws. */
  readonly frame = (name: string | number): Texture => {
    if (hasOwn(this.frames, name)) return this.frames[name]!;
    const names = Object.keys(this.frames);
    const like = names.filter((known) => known.toLowerCase().includes(String(name).toLowerCase()));
    const listed = (like.length > 0 ? like : names).slice(0, 20).map(show).join(', ');
    throw new Error(
      `The atlas "${this.url}" has no frame ${show(name)}. Its ${names.length} frames include ${listed}.`,
    );
  };
}
