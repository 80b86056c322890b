import { Box } from '../../math/box.js';
import { sameBox } from '../../math/clip.js';
import { copy, identity } from '../../math/matrix.js';
import { sameItems } from '../../math/pool.js';
import { BatchInputs } from '../../render/batch-inputs.js';
import type { Space } from '../../render/instance.js';
import { readsBackdrop } from '../../scene/filters.js';
import { Capture, OwnedBatch } from '../capture/capture.js';
import type { CaptureHost } from '../capture/capture-kind.js';

/** Where an effect was in one frame, and how often its contents had changed by then. */
export class Sighting {
  revision = -1;
  private readonly matrix = identity();
  private readonly pixels = new Box();
  private readonly clipRect = new Box();

  /** Takes the effect as it is now, and returns whether that is as it was. */
  update({ item, pixels, clipRect }: Capture): boolean {
    const { revision, matrix } = item.transform;
    const isSame =
      revision === this.revision &&
      sameBox(pixels, this.pixels) &&
      sameBox(clipRect, this.clipRect) &&
      sameItems(matrix, this.matrix);
    this.revision = revision;
    copy(this.matrix, matrix);
    this.pixels.clear().add(pixels);
    this.clipRect.clear().add(clipRect);
    return isSame;
  }
}

/** What the picture of an effect depends on, beyond its own nodes and its place. */
export class Dependencies {
  private readonly inputs: BatchInputs;
  private readonly cameras = new Set<Space['camera']>();
  private readsBackdrop = false;
  private readonly state: number[];

  constructor(
    capture: Capture,
    private readonly host: CaptureHost,
  ) {
    this.inputs = new BatchInputs(host.context);
    this.add(capture);
    this.state = this.readState();
  }

  /** Whether `changed` would tell of every change. */
  get areKnown(): boolean {
    const { bitmaps, unpredictable } = this.inputs;
    return !unpredictable && !this.readsBackdrop && ![...bitmaps].some(({ sampling }) => sampling.rendered);
  }

  get changed(): boolean {
    return !sameItems(this.readState(), this.state);
  }

  private readState(): number[] {
    const { lighting } = this.host;
    const versions = [...this.inputs.bitmaps].map(({ version }) => version);
    return [...versions, ...[...this.cameras].flatMap((camera) => [...lighting.uniformsOf(camera).lights])];
  }

  private add({ entries, maskSource, grouping: { filters } }: Capture): void {
    if (filters) this.inputs.addFilters(filters);
    this.readsBackdrop ||= !!filters && readsBackdrop(filters);
    if (maskSource) this.add(maskSource);
    for (const entry of entries) {
      if (entry instanceof Capture) this.add(entry);
      if (!(entry instanceof OwnedBatch)) continue;
      this.inputs.addBatch(entry.batch);
      if (entry.batch.pipeline.camera !== undefined) this.cameras.add(entry.batch.pipeline.camera);
    }
  }
}
