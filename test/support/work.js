/** Runs a frame of a stage, and gives how much each counter of its builder went up. */
export function workOf(root, stage) {
  const { counters } = stage.builder;
  const before = { ...counters };
  root.advance(0);
  return Object.fromEntries(Object.entries(before).map(([name, count]) => [name, counters[name] - count]));
}

/** Runs a frame of a stage, and gives a copy of it. */
export function frameOf(root, stage) {
  let copy;
  const observer = { built: (frame) => void (copy = structuredClone(frame)) };
  stage.observers.add(observer);
  root.advance(0);
  stage.observers.delete(observer);
  return copy;
}
