import { onTestFinished, vi } from 'vitest';

/** The calls of a method during this test. */
export function callsOf(Class, method) {
  const spy = vi.spyOn(Class.prototype, method);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

export const watchGl = (method) => callsOf(WebGL2RenderingContext, method);
