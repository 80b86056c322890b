/** Gives ways to lose and restore a canvas's context, which resolve when the event has been handled. */
export function contextOf(canvas) {
  const loser = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
  const after = (type, act) => () =>
    new Promise((resolve) => {
      canvas.addEventListener(type, () => setTimeout(resolve), { once: true });
      act();
    });
  return {
    lose: after('webglcontextlost', () => loser.loseContext()),
    restore: after('webglcontextrestored', () => loser.restoreContext()),
  };
}
