import { createRoot, Text } from 'multiplane';
import { createElement } from 'react';

/** Shows a text, and gives its width and its picture. */
function show(font) {
  const root = createRoot(new OffscreenCanvas(1, 1), { width: 128, height: 32, pixelRatio: 1, frameloop: 'manual' });
  root.render(createElement(Text, { font, fontSize: 20, anchor: 0 }, 'AAA'));
  return () => ({ width: root.drawList()[0].bounds.width, pixels: root.readPixels().data.join() });
}

addEventListener('message', async ({ data }) => {
  const early = show('Late');
  const before = early();
  for (const family of ['Late', 'Unused']) self.fonts.add(await new FontFace(family, new Uint8Array(data)).load());
  postMessage({ before, after: early(), wanted: show('Unused')() });
});
