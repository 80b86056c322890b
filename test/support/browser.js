import { server } from 'vitest/browser';

export const inChromium = server.browser === 'chromium';
export const inWebKit = server.browser === 'webkit';

/**
 * The other browsers run on Mesa's software renderer, which has two faults of its own, with plain WebGL too. In a
 * multisampled target its scissor is half a pixel off, and its bilinear filter rounds to eight bits.
 */
export const onMesa = !inChromium;
