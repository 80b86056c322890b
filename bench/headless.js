// Usage: npm run bench:headless. It times the CPU back end in plain Node, which has no peer.
import { createTexture, Sprite, Translucent } from '../dist/index.js';
import { renderScene } from '../dist/testing/index.js';
import { createElement } from 'react';
import { median } from './page/median.js';

const [SPRITES, FADES, SIDE] = [1000, 20, 32];

const data = Uint8Array.from({ length: SIDE * SIDE * 4 }, (_, i) => (i % 4 === 3 ? 200 : (i * 7) % 256));
const src = createTexture({ data, width: SIDE, height: SIDE });
const place = (i) => ({ key: i, x: (i * 97.3) % 800, y: (i * 61.7) % 600 });
const sprites = Array.from({ length: SPRITES }, (_, i) => createElement(Sprite, { ...place(i), src, rotation: i }));
const parts = [0, 1, 2, 3, 4].map((i) => createElement(Sprite, { key: i, src, x: i * 12, width: 64 }));
const fades = Array.from({ length: FADES }, (_, i) =>
  createElement(Translucent, { ...place(SPRITES + i), opacity: 0.5 }, parts),
);
const scene = renderScene([...sprites, ...fades]);

function time(name, runs, work) {
  const times = Array.from({ length: runs }, (_, i) => {
    const start = performance.now();
    work(i);
    return performance.now() - start;
  });
  console.log(`${name}: ${times[0].toFixed(1)} ms at first, then a median of ${median(times).toFixed(2)} ms`);
}

console.log(`${SPRITES} turned sprites and ${FADES} fades at 800 x 600, antialiased`);
time('pixel', 400, (i) => scene.pixel((i * 13) % 800, (i * 29) % 600));
time('readPixels', 9, () => scene.readPixels());
