import { Bitmap } from '../../assets/bitmap.js';
import { NONE, type Rgba } from '../../frame/frame.js';
import type { ImageUpload } from '../../frame/uploads.js';
import type { FrameWriter } from '../../render/frame-writer.js';
import type { AtlasRegion } from '../../render/texture-page.js';
import type { KeepCommand, PixelSink } from './command.js';

/** What an accumulating texture has held since it was last started, with a copy that outlives the GPU's. */
export class Painting {
  /** Premultiplied. */
  saved: Uint8ClampedArray<ArrayBuffer> | undefined;
  /** How many times it has been painted on, and how many of those are in `saved`. */
  private strokes = 0;
  private savedStrokes = 0;

  constructor(readonly blank: Rgba) {}

  /** Whether the copy has all of it. */
  get isSaved(): boolean {
    return this.savedStrokes === this.strokes;
  }

  /** Call for each time that it is painted on. The result takes a copy of it as it is after that. */
  addStroke(): PixelSink {
    const strokes = ++this.strokes;
    return (data) => {
      this.saved = data;
      this.savedStrokes = strokes;
    };
  }

  /** Has a frame start by putting the copy on a page, or with none, the background. */
  layDown(frame: FrameWriter, { page: { id: texture }, width, height }: AtlasRegion): void {
    const { saved: data } = this;
    if (!data) {
      const pages = [{ texture, trilinear: undefined }];
      const fill: KeepCommand = { kind: 'keep', source: NONE, fromPage: false, fill: this.blank, pages };
      return frame.upload(fill, 0);
    }
    const image = frame.addResource(new Bitmap({ data, width, height }, {}, 'A painting'));
    const upload: ImageUpload<Bitmap> = {
      kind: 'image',
      texture,
      image,
      x: 0,
      y: 0,
      width,
      height,
      premultiplied: false,
    };
    frame.upload(upload, data.length);
  }
}
