import { bestPeer, round } from './table.js';

const ROW = 40;
const LEFT = 90;
const LONGEST = 480;

/** An SVG of main-thread times. Each pair of bars has its own scale. */
export function chart(rows) {
  const shown = rows.filter(({ goal }) => goal > 1);
  const pairs = shown.map(({ name, results }, i) => {
    const peer = bestPeer(results, 'main');
    const top = 44 + i * ROW;
    const bar = (time, y, fill, label) => {
      const width = (time / Math.max(peer.main, results.multiplane.main)) * LONGEST;
      return `<rect x="${LEFT}" y="${y}" width="${width.toFixed(1)}" height="14" rx="2" fill="${fill}"/><text x="${(LEFT + width + 6).toFixed(1)}" y="${y + 12}">${round(time)} ms, ${label}</text>`;
    };
    return `<text x="16" y="${top + 20}" font-weight="bold">${name}</text>${bar(results.multiplane.main, top, '#38e0ff', 'multiplane')}${bar(peer.main, top + 16, '#56618c', peer.label)}`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="700" height="${52 + shown.length * ROW}" font-family="sans-serif" font-size="12" fill="#e6ebff">
<rect width="100%" height="100%" rx="8" fill="#0d1228"/>
<text x="16" y="26" font-size="15">Main-thread time of a frame, beside the best peer. Shorter is better.</text>
${pairs.join('\n')}
</svg>
`;
}
