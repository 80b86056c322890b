/** Gives a context members that hide those of its prototype. Returns how to take them away again. */
export function shadow(gl: WebGL2RenderingContext, members: object): () => void {
  for (const [name, value] of Object.entries(members)) Object.defineProperty(gl, name, { value, configurable: true });
  return () => {
    for (const name of Object.keys(members).reverse()) Reflect.deleteProperty(gl, name);
  };
}

/** The same, for as long as `work` runs. */
export function withShadows<Result>(gl: WebGL2RenderingContext, members: object, work: () => Result): Result {
  const unshadow = shadow(gl, members);
  try {
    return work();
  } finally {
    unshadow();
  }
}
