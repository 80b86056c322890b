import type { Root } from 'multiplane';
import type { View } from '../recipes/plumbing/use-pan-zoom';
import { boxAround, CARD, type Card } from './diagram';

const MARGIN = 32;
const LONGEST_SIDE = 4096;

/** Saves the part of the diagram that holds these cards, at twice its size or as large as fits. */
export async function savePng(
  root: Root,
  size: { width: number; height: number },
  { x, y, zoom }: View,
  cards: readonly Card[],
) {
  const box = boxAround(cards, { width: CARD.width + 2 * MARGIN, height: CARD.height + 2 * MARGIN });
  const blob = await root.toBlob({
    bounds: {
      x: (box.x - MARGIN - x) * zoom + size.width / 2,
      y: (box.y - MARGIN - y) * zoom + size.height / 2,
      width: box.width * zoom,
      height: box.height * zoom,
    },
    pixelRatio: Math.min(2, LONGEST_SIDE / Math.max(box.width, box.height)) / zoom,
  });
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: 'diagram.png' }).click();
  URL.revokeObjectURL(href);
}
