/** We bring our own samples and depth, and only when a frame needs them. A frame may draw only what has changed. */
const ATTRIBUTES: WebGLContextAttributes = {
  alpha: true,
  antialias: false,
  depth: false,
  stencil: false,
  preserveDrawingBuffer: true,
};

export type AnyCanvas = HTMLCanvasElement | OffscreenCanvas;

export class NoWebGL2Error extends Error {}

interface Lease {
  readonly gl: WebGL2RenderingContext;
  /** Fetched early, since a lost context gives no extensions. */
  readonly loser: WEBGL_lose_context | null;
  state: 'held' | 'parked' | 'losing' | 'lost';
}

const leases = /* @__PURE__ */ new WeakMap<AnyCanvas, Lease>();
const held = /* @__PURE__ */ new Set<Lease>();
const parked = /* @__PURE__ */ new Set<Lease>();

/** The canvas's own context. If an earlier root gave it back, it is lost now, and is about to be restored. */
export function takeContext(canvas: AnyCanvas): WebGL2RenderingContext {
  let lease = leases.get(canvas);
  if (lease?.state === 'held') throw new Error('This canvas already has a root. Unmount that one first.');
  if (lease) parked.delete(lease);
  // A page gets about 16 contexts, and the browser makes room by killing the oldest, which may be in use.
  loseParked();
  if (!lease) {
    // WebKit also counts lost contexts until they are collected. It kills the least recently used, so ours are used.
    for (const { gl } of held) gl.readPixels(0, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    const gl =
      typeof WebGL2RenderingContext === 'undefined'
        ? null
        : (canvas as HTMLCanvasElement).getContext('webgl2', ATTRIBUTES);
    if (!gl) {
      throw new NoWebGL2Error(
        'multiplane needs WebGL2, and this canvas gives none: the browser lacks it or has it turned off, or the ' +
          "canvas already has another kind of context. In jsdom, import 'multiplane/testing/setup' first.",
      );
    }
    leases.set(canvas, (lease = { gl, loser: gl.getExtension('WEBGL_lose_context'), state: 'held' }));
  }
  if (lease.state === 'lost') lease.loser?.restoreContext();
  lease.state = 'held';
  held.add(lease);
  return lease.gl;
}

/** Restoring a context takes time, so it is kept until the end of this task in case a new root wants it. */
export function giveContextBack(canvas: AnyCanvas): void {
  const lease = leases.get(canvas)!;
  lease.state = 'parked';
  held.delete(lease);
  parked.add(lease);
  queueMicrotask(loseParked);
}

function loseParked(): void {
  for (const lease of parked) {
    const { gl, loser } = lease;
    if (gl.isContextLost() || !loser) continue;
    lease.state = 'losing';
    const onLost = (event: Event) => {
      // Only a loss whose event was cancelled can be restored, and only once the event is over.
      event.preventDefault();
      setTimeout(() => {
        if (lease.state === 'losing') lease.state = 'lost';
        else loser.restoreContext();
      });
    };
    gl.canvas.addEventListener('webglcontextlost', onLost, { once: true });
    loser.loseContext();
  }
  parked.clear();
}
