// Writes an explosion as an atlas: a strip of SVG frames, and the JSON that names them. Run it from the project's root.
import { writeFileSync } from 'node:fs';

const FRAMES = 12;
const SIDE = 128;
const PUFFS = 11;

function frame(index) {
  const t = (index + 1) / FRAMES;
  const out = 1 - (1 - t) ** 2.5;
  const heat = t < 0.3 ? 'white' : t < 0.6 ? 'fire' : 'ember';
  const puffs = Array.from({ length: PUFFS }, (_, i) => {
    const reach = out * (14 + ((i * 37) % 23));
    const [x, y] = [Math.cos(i * 2.4) * reach, Math.sin(i * 2.4) * reach].map((value) => value.toFixed(1));
    const radius = (10 + ((i * 5) % 9) + 14 * out) * (1 - t ** 3 * 0.6);
    return `<circle cx="${x}" cy="${y}" r="${radius.toFixed(1)}" fill="url(#${i % 3 === 0 && t < 0.6 ? 'white' : heat})"/>`;
  });
  const ring = `<circle r="${(out * 60).toFixed(1)}" fill="none" stroke="#ffd9a0" stroke-width="${(4 * (1 - t)).toFixed(1)}" opacity="${(1 - out).toFixed(2)}"/>`;
  const opacity = Math.min(1, 2.2 * (1.04 - t)).toFixed(2);
  return `<g transform="translate(${(index + 0.5) * SIDE} ${SIDE / 2})" opacity="${opacity}">${puffs.join('')}${ring}</g>`;
}

const gradient = (id, core, rim) =>
  `<radialGradient id="${id}"><stop offset=".15" stop-color="${core}"/><stop offset=".6" stop-color="${rim}" stop-opacity=".75"/><stop offset="1" stop-color="${rim}" stop-opacity="0"/></radialGradient>`;

const names = Array.from({ length: FRAMES }, (_, i) => `blast-${i}`);
writeFileSync(
  'stories/public/art/blast.svg',
  `<svg xmlns="http://www.w3.org/2000/svg" width="${FRAMES * SIDE}" height="${SIDE}">
${gradient('white', '#fff', '#ffd24d')}${gradient('fire', '#ffe27a', '#ff6a1f')}${gradient('ember', '#ff7a2e', '#a3173a')}
${names.map((_, i) => frame(i)).join('\n')}
</svg>
`,
);
const frames = Object.fromEntries(names.map((name, i) => [name, { frame: { x: i * SIDE, y: 0, w: SIDE, h: SIDE } }]));
writeFileSync(
  'stories/public/art/blast.json',
  `${JSON.stringify({ frames, animations: { blast: names }, meta: { image: 'blast.svg' } })}\n`,
);
