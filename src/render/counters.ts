/** How much work a frame builder has done since it was made. Unlike times, these are steady, so tests read them. */
export class Counters {
  /** Boxes that were read, and instances that were looked at, sorted or surveyed. */
  nodesVisited = 0;
  /** Transforms that were worked out in full, and those whose records a `Carrier` wrote. */
  transformsComputed = 0;
  transformsCarried = 0;
  /** Quads whose whole record was written, and those that only had their colour, opacity and scale changed. */
  quadsWritten = 0;
  quadsRepainted = 0;
  /** Times that a view's items were sorted, and that sprites came or went without that. */
  sorts = 0;
  splices = 0;
  /** Times that a lamp's walls were sorted, or that shadow maps were drawn. */
  shadowsCast = 0;
  bytesUploaded = 0;
}
