import { MIX } from '../../frame/blend-modes.js';
import type { Box } from '../../math/box.js';
import type { Space } from '../../render/instance.js';
import type { PassContext } from '../../render/pass-builder.js';
import { RenderTarget } from '../../render/render-target.js';
import type { Capture } from '../capture/capture.js';
import type { CaptureHost } from '../capture/capture-kind.js';
import type { Chain } from '../filter/chain.js';
import type { CommandDraft } from '../filter/command-draft.js';
import { FilterEncoder } from '../filter/encoder.js';
import { Dependencies, Sighting } from './stillness.js';

/** In pixels: kept pictures take no more than this, and twice the canvas's. */
const SPARE_AREA = 2 ** 21;
/** A picture of up to this many pixels is kept when it is first seen. A larger one must have been still for a frame. */
const CHEAP_AREA = 2 ** 19;
/** Each sheet takes a draw of its own, so past this many they are all made again as one. */
const MOST_SHEETS = 4;
/** A sheet's rows are this long, unless a picture is longer. */
const ROW_LENGTH = 2048;

const areaOf = ({ left, top, right, bottom }: Box) => (right - left) * (bottom - top);

/** The pictures that one frame has kept. It never changes after that frame. */
interface Sheet {
  readonly target: RenderTarget;
  /** In pixels: of those that it was given, and of those that are still wanted. */
  given: number;
  wanted: number;
}

interface KeptPicture {
  readonly sheet: Sheet;
  readonly area: number;
  /** From the canvas to the sheet. */
  readonly offsetX: number;
  readonly offsetY: number;
  readonly dependencies: Dependencies;
}

/** One item of an effect, from frame to frame. */
interface Entry {
  readonly sighting: Sighting;
  /** Whether it is new, and whether it has not changed since the last frame that drew it. */
  isNew: boolean;
  isStill: boolean;
  picture: KeptPicture | undefined;
}

/** Keeps the filtered pictures of the canvas's effects while they are still, so that each then costs one quad. */
export class KeptPictures {
  private readonly context: PassContext;
  /** By an effect's space, and then by the priority of the item. */
  private readonly entries = new Map<Space, Entry[]>();
  private readonly sheets = new Set<Sheet>();
  /** The sheet that this frame adds to: where its next picture goes, and the command that copies them there. */
  private open: { sheet: Sheet; x: number; y: number; draft?: CommandDraft } | undefined;
  /** What all the pictures were drawn under. */
  private epoch: number;
  private priorities: unknown;

  constructor(
    private readonly host: CaptureHost,
    private readonly chain: Chain,
  ) {
    this.context = host.context;
    this.epoch = host.context.textures.epoch;
    this.priorities = host.context.scene.priorities;
  }

  beginFrame(): void {
    const { textures, scene } = this.context;
    if (this.epoch !== textures.epoch || this.priorities !== scene.priorities) this.release();
    this.epoch = textures.epoch;
    this.priorities = scene.priorities;
    const isCrowded = this.sheets.size > MOST_SHEETS;
    for (const [space, entries] of this.entries) {
      const { gone } = space.instance;
      entries.forEach((entry) => {
        const { sheet } = entry.picture ?? {};
        const isStale = gone || entry.sighting.revision !== space.revision;
        if (sheet && (isStale || isCrowded || sheet.wanted < sheet.given / 4)) this.forget(entry);
      });
      if (gone) this.entries.delete(space);
    }
  }

  endFrame(): void {
    if (this.open) this.context.graph.output(this.open.sheet.target);
    this.open = undefined;
  }

  release(): void {
    for (const entries of this.entries.values()) entries.forEach((entry) => this.forget(entry));
    this.entries.clear();
  }

  /** Call for each effect that is drawn. If its picture is kept, this gives the sheet, aimed at that. */
  find(capture: Capture): RenderTarget | undefined {
    if (!this.mayKeep(capture)) return undefined;
    const { transform, priority } = capture.item;
    if (!this.entries.has(transform)) this.entries.set(transform, []);
    const entries = this.entries.get(transform)!;
    const isNew = !entries[priority];
    const entry = (entries[priority] ??= { sighting: new Sighting(), isNew, isStill: false, picture: undefined });
    entry.isNew = isNew;
    entry.isStill = entry.sighting.update(capture) && !entry.picture?.dependencies.changed;
    if (!entry.isStill) this.forget(entry);
    const { picture } = entry;
    return picture && Object.assign(picture.sheet.target, { offsetX: picture.offsetX, offsetY: picture.offsetY });
  }

  /** Call after `find` has given nothing. It says whether the picture is worth keeping. */
  wants(capture: Capture): boolean {
    if (!this.mayKeep(capture)) return false;
    const { deviceWidth, deviceHeight } = this.context.view.viewport;
    const { isNew, isStill } = this.entryOf(capture);
    const area = areaOf(capture.pixels);
    if (!isStill && !(isNew && area <= CHEAP_AREA)) return false;
    const taken = [...this.sheets].reduce((sum, { given }) => sum + given, area);
    const height = (this.open?.sheet.target.info.height ?? 0) + capture.pixels.bottom - capture.pixels.top;
    const fits = taken <= SPARE_AREA + 2 * deviceWidth * deviceHeight && height <= this.context.scene.textureLimit;
    return fits && new Dependencies(capture, this.host).areKnown;
  }

  /** Keeps the picture of an effect, which `scratch` is aimed at. */
  add(capture: Capture, scratch: RenderTarget): void {
    const { chain } = this;
    const { pixels, item } = capture;
    const sheet = this.takeRoom(pixels, scratch);
    const { target } = sheet;
    const { offsetX, offsetY } = scratch;
    const job = {
      field: pixels,
      contents: pixels,
      offsetX,
      offsetY,
      edges: 'clear',
      origin: item.node,
      node: item.node,
    } as const;
    chain.run(this.copierFrom(scratch), job, []);
    chain.layDown(pixels, target, 1, 1);
    const area = areaOf(pixels);
    sheet.given += area;
    sheet.wanted += area;
    const dependencies = new Dependencies(capture, this.host);
    this.entryOf(capture).picture = { sheet, area, offsetX: target.offsetX, offsetY: target.offsetY, dependencies };
  }

  /** What depth leaves or hides is no part of a picture, and a shape may be drawn several times in a frame. */
  private mayKeep({ occluded, writesDepth, testedLater, inMaskSource }: Capture): boolean {
    const { view, scene, batcher } = this.context;
    const isPlain = !occluded && !(writesDepth && testedLater) && !inMaskSource;
    return isPlain && view === scene.canvas && batcher.itemLimit === Infinity;
  }

  private entryOf({ item }: Capture): Entry {
    return this.entries.get(item.transform)![item.priority]!;
  }

  /** Aims this frame's sheet at a free place for some pixels. */
  private takeRoom({ left, top, right, bottom }: Box, { setup }: RenderTarget): Sheet {
    const { frame, graph } = this.context;
    if (!this.open) {
      const sheet = { target: new RenderTarget(frame.createId(), 'kept', setup), given: 0, wanted: 0 };
      graph.open(sheet.target);
      this.sheets.add(sheet);
      this.open = { sheet, x: 0, y: 0 };
    }
    const { open } = this;
    const { target } = open.sheet;
    if (open.x > 0 && open.x + right - left > ROW_LENGTH) [open.x, open.y] = [0, target.info.height];
    target.offsetX = open.x - left;
    target.offsetY = open.y - top;
    open.x += right - left;
    target.info.width = Math.max(target.info.width, open.x);
    target.info.height = Math.max(target.info.height, open.y + bottom - top);
    return open.sheet;
  }

  /** The command that copies from a scratch target. One that has been opened again needs a new one. */
  private copierFrom(scratch: RenderTarget): CommandDraft {
    const { encoder, extensions } = this.context;
    const open = this.open!;
    const { target } = open.sheet;
    if (open.draft?.command.source !== scratch.info.id || open.draft.command !== target.commands.last) {
      open.draft = extensions.instanceOf(FilterEncoder).start(scratch);
      encoder.state.reset(target, MIX);
      encoder.pushDraw(target, open.draft.command, null);
      encoder.read(target, scratch);
    }
    return open.draft;
  }

  private forget(entry: Entry): void {
    if (!entry.picture) return;
    const { sheet, area } = entry.picture;
    entry.picture = undefined;
    if ((sheet.wanted -= area) === 0 && this.sheets.delete(sheet)) this.context.frame.release(sheet.target.info.id);
  }
}
