// What a change to a node makes out of date. These are bits, and a prop's table entry gives their union.
/** Nothing that is drawn. */
export const None = 0;
/** Its matrix or its opacity, and so those of all under it. */
export const Transform = 1;
/** The colour, opacity or scale of its own quads, which may be rewritten in place. */
export const Paint = 2;
/** What it draws. It is asked for its quads or meshes again. */
export const Geometry = 4;
/** Its place in the draw order. */
export const Order = 8;
/** Only what is read afresh whenever its view is drawn, such as a model's pose. */
export const Picture = 16;
/** The parameters that all its quads share, such as the colour of a fill. */
export const Style = 32;
/** What it has worked out from its props and keeps, such as an outline or the lines of a text. That implies `Geometry`. */
export const Description = 64 | Geometry;
/** Comes with any of those when the node itself has changed, and not only the canvas, the fonts or what React hides. */
export const Edit = 128;
/** Where the pointer finds it. */
export const Input = 256;
/** Stands for `Paint` and `Transform` where only the numbers of a sprite's scale, opacity or colour have changed, and not its order. */
export const Tint = 512;

export const All = Transform | Description | Order;

/** Whether some bits include all of `wanted`. */
export const has = (bits: number, wanted: number): boolean => (bits & wanted) === wanted;
