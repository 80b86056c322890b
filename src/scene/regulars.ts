const MOST = 512;

/**
 * The few nodes that keep moving among many still ones. They lie far apart in memory, and a loop that moves them would
 * wait for each in turn, so they are fetched together as soon as a frame's first node moves.
 */
export class Regulars {
  /** The oldest first. */
  private readonly nodes: unknown[] = [];
  /** Whether they have yet to be fetched for the coming frame. */
  due = false;
  /** Never read: it keeps the engine from dropping the search as dead code. */
  found = -1;

  add(node: object): void {
    if (this.nodes.push(node) > MOST) this.nodes.shift();
  }

  delete(node: object): void {
    const at = this.nodes.indexOf(node);
    if (at >= 0) this.nodes.splice(at, 1);
  }

  /**
   * To look for a fraction, V8 reads the head of each object, in a loop so tight that the reads overlap. A loop of our
   * own gains less, as it runs too seldom to be optimised soon.
   */
  prefetch(): void {
    if (!this.due) return;
    this.due = false;
    this.found = this.nodes.indexOf(0.5);
  }
}
