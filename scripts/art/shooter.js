// Draws the shooter's pictures into stories/public/shooter. Each has two texels to a pixel.
import { mkdirSync, writeFileSync } from 'node:fs';

const FOLDER = 'stories/public/shooter';

const stops = (colors) =>
  colors.map((stop, i) => {
    const [color, opacity = 1, offset = i / (colors.length - 1)] = [stop].flat();
    return `<stop offset="${offset}" stop-color="${color}" stop-opacity="${opacity}"/>`;
  });
const linear = (id, ...colors) => `<linearGradient id="${id}" x2="0" y2="1">${stops(colors).join('')}</linearGradient>`;
const across = (id, ...colors) => `<linearGradient id="${id}">${stops(colors).join('')}</linearGradient>`;
const radial = (id, ...colors) => `<radialGradient id="${id}">${stops(colors).join('')}</radialGradient>`;

const PAINTS = [
  linear('pearl', '#ffffff', '#9db4dc'),
  across('fuselage', '#9db4dc', '#ffffff', '#8ba2cf'),
  linear('azure', '#5ee6ff', '#1463e6'),
  linear('glass', '#d8ffff', '#19a4f0', '#0b2c7a'),
  linear('steel', '#8d93b4', '#3a3d5c'),
  across('barrel', '#30324d', '#aab0cf', '#30324d'),
  linear('iron', '#4a4c6e', '#1d1e33'),
  linear('crimson', '#ff6a5e', '#a8123c'),
  linear('amber', '#ffe27a', '#e8741c'),
  linear('violet', '#c58bff', '#5a26b8'),
  radial('eye', '#ffffff', ['#ffd45e', 1, 0.35], ['#ff3d5a', 1, 0.75], '#6b0a35'),
];

function save(name, width, height, body, paints = PAINTS) {
  const defs = paints.filter((paint) => body.includes(`#${/id="(\w+)"/.exec(paint)[1]})`)).join('');
  const view = `${-width / 2} ${-height / 2} ${width} ${height}`;
  const head = `<svg xmlns="http://www.w3.org/2000/svg" width="${width * 2}" height="${height * 2}" viewBox="${view}">`;
  writeFileSync(`${FOLDER}/${name}.svg`, `${head}<defs>${defs}</defs>${body}</svg>\n`);
}

const fillOf = (paint) => (paint.startsWith('#') ? paint : `url(#${paint})`);
const plate = (paint, d) => `<path d="${d}" fill="${fillOf(paint)}"/>`;
const decal = (paint, d) => `<path d="${d}" fill="${fillOf(paint)}" stroke="none"/>`;
const seam = (d, color = '#14152b') => `<path d="${d}" fill="none" stroke="${color}" stroke-width=".7" opacity=".6"/>`;
const disc = (paint, x, y, r) => `<circle cx="${x}" cy="${y}" r="${r}" fill="${fillOf(paint)}"/>`;
const pod = (paint, x, y, w, h) =>
  `<rect x="${x - w / 2}" y="${y}" width="${w}" height="${h}" rx="${w / 3}" fill="${fillOf(paint)}"/>`;
/** `side` is drawn twice, mirrored, under `middle`. */
const craft = (side, middle) =>
  `<g stroke="#14152b" stroke-width="1.1" stroke-linejoin="round">${side.join('')}<g transform="scale(-1 1)">${side.join('')}</g>${middle.join('')}</g>`;

mkdirSync(FOLDER, { recursive: true });

save(
  'player',
  60,
  64,
  craft(
    [
      pod('barrel', 15, -12, 3.4, 20),
      plate('pearl', 'M4-8 24 9l1-12 3.5 9v17l-8-3-16 1z'),
      decal('azure', 'm9 1 14 11.500v4.500L9 10z'),
      decal('amber', 'm25 8h3v6h-3z'),
      plate('pearl', 'm3-19 9 7v3l-8-1z'),
      pod('barrel', 7, 11, 7, 16),
      plate('azure', 'm9 15 6 10v5l-6-6z'),
    ],
    [
      plate('fuselage', 'M0-31C6-21 7-5 5.5 18L0 25l-5.5-7C-7-5-6-21 0-31z'),
      plate('glass', 'M0-17c4 5 4 12 2.5 17h-5C-4-5-4-12 0-17z'),
      decal('amber', 'M-1 6h2v14h-2z'),
    ],
  ),
);

save(
  'dart',
  44,
  44,
  craft(
    [
      plate('crimson', 'm3-9 11-6 6 7-1 25-5-15L4 8z'),
      decal('#ffd9c9', 'm14-13 4.5 5.5-.3 7L14-6z'),
      seam('m6-5 8 2'),
      pod('iron', 5, -19, 5, 11),
    ],
    [plate('barrel', 'M0 20c-5-8-7-20-5-32l5-4 5 4C7 0 5 12 0 20z'), plate('amber', 'm0 12-2.5-9L0-1l2.5 4z')],
  ),
);

save(
  'spinner',
  48,
  48,
  craft(
    [],
    [
      ...[0, 120, 240].map(
        (turn) =>
          `<g transform="rotate(${turn})">${plate('violet', 'M-7-7C-9-18 2-24 14-18 7-17 5-13 8-6z')}${seam('M-3-11c0-5 4-8 9-8', '#fff')}</g>`,
      ),
      disc('steel', 0, 0, 11),
      disc('iron', 0, 0, 8),
      disc('eye', 0, 0, 5.5),
    ],
  ),
);

save(
  'gunship',
  112,
  84,
  craft(
    [
      pod('barrel', 34, 4, 5, 26),
      plate('steel', 'm10-20 32 4 12 12v16l-14-2-30 8z'),
      plate('crimson', 'm42-16 12 12v16l-11-2z'),
      decal('amber', 'm16 7 5-1 4-12h-5zm9-2 4-1 4-10h-4z'),
      seam('m12-11 30 4M37-16v26'),
      pod('barrel', 24, -35, 13, 26),
      pod('iron', 24, -38, 9, 7),
      plate('crimson', 'm17.5-24h13v5h-13z'),
    ],
    [
      plate('barrel', 'm0 39-9-9-6-30 4-28 11-6 11 6 4 28-6 30z'),
      plate('crimson', 'm0-28 7 4 2 14H-9l2-14z'),
      disc('iron', 0, 4, 9),
      disc('eye', 0, 4, 5.5),
      plate('amber', 'm-5 21h10l-2 8h-6z'),
    ],
  ),
);

save(
  'boss',
  220,
  150,
  craft(
    [
      ...[
        [24, -68],
        [56, -58],
      ].flatMap(([x, y]) => [
        pod('barrel', x, y + 4, 22, 44),
        pod('iron', x, y, 16, 10),
        decal('amber', `m${x - 10} ${y + 16}h20v3h-20z`),
      ]),
      plate('iron', 'm20-36 62 2 18 24-8 30-72 14z'),
      plate('steel', 'm24-42 44 6 22 20-14 22-48 14z'),
      plate('crimson', 'm68-36 22-22 17 34-3 44-14-36z'),
      decal('#ffd9c9', 'm90-55 14.5 31-1 16L91-38z'),
      ...[0, 1, 2, 3].map((i) => plate('iron', `m${44 + i * 8} ${-26 + i * 2}h4l-3 ${22 - i * 4}h-4z`)),
      seam('m30-34 36 5M34 10l40-11', '#fff'),
      pod('barrel', 44, 14, 8, 34),
      plate('crimson', 'm22 10 16 4-4 34-18 25 4-33z'),
    ],
    [
      plate('barrel', 'm0 60-18-16L-34 0l8-40L0-54l26 14 8 40-16 44z'),
      plate('crimson', 'm0-48 19 11 3 14L0-30l-22 7 3-14z'),
      plate('iron', 'm-9 32h18l-3 16H-6z'),
      decal('amber', 'M-6 36H6v2H-6zm1 5H5v2H-5z'),
      disc('iron', 0, 2, 23),
      disc('steel', 0, 2, 18),
      disc('eye', 0, 2, 14),
    ],
  ),
);

save(
  'arm',
  30,
  60,
  craft(
    [pod('barrel', 8, -14, 3, 40)],
    [
      plate('steel', 'm-10-18h20l-3 38H-7z'),
      plate('crimson', 'm-12-12h24l-3 18L0 11-9 6z'),
      disc('iron', 0, -19, 10),
      disc('amber', 0, -19, 4),
    ],
  ),
);

save(
  'claw',
  52,
  64,
  craft(
    [plate('pearl', 'm8-16 14 8C27 8 19 22 7 31c7-13 7-22 1-32z'), plate('crimson', 'm6-22 14 6 3 12-15 2z')],
    [pod('barrel', 0, -14, 8, 26), disc('iron', 0, -19, 11), disc('eye', 0, -19, 6)],
  ),
);

const light = (name, width, height, body, ...colors) => save(name, width, height, body, [radial('light', ...colors)]);
const oval = (rx, ry) => `<ellipse rx="${rx}" ry="${ry}" fill="url(#light)"/>`;

light('glow', 64, 64, oval(32, 32), '#fff', ['#fff', 0.45, 0.3], ['#fff', 0.12, 0.65], ['#fff', 0]);
light('shot', 16, 52, oval(8, 26), '#fff', ['#b8f6ff', 1, 0.25], ['#1f9bff', 0.6, 0.55], ['#1440ff', 0]);
light(
  'ring',
  128,
  128,
  oval(64, 64),
  ['#fff', 0],
  ['#fff', 0, 0.62],
  ['#fff', 0.35, 0.88],
  ['#fff', 1, 0.95],
  ['#fff', 0],
);
save('flame', 20, 64, '<path d="M0 32C5 12 10-8 9-22 8-34-8-34-9-22-10-8-5 12 0 32z" fill="url(#light)"/>', [
  `<radialGradient id="light" cy=".16" r=".8">${stops(['#fff', ['#fff', 0.7, 0.25], ['#fff', 0.2, 0.6], ['#fff', 0]]).join('')}</radialGradient>`,
]);
for (const [name, color] of Object.entries({ rose: '#ff2f8e', gold: '#ffa11f', ice: '#b06bff' })) {
  light(
    `bullet-${name}`,
    16,
    16,
    oval(8, 8),
    '#fff',
    ['#fff', 1, 0.3],
    [color, 1, 0.52],
    [color, 0.9, 0.68],
    [color, 0],
  );
}
save('mist', 8, 128, '<path d="M-4-64h8V64h-8z" fill="url(#mist)"/>', [
  linear('mist', '#fff', ['#fff', 0.45, 0.35], ['#fff', 0.12, 0.7], ['#fff', 0]),
]);

// A cloud is a few discs, which noise frays.
for (const seed of [1, 2, 3]) {
  const puffs = Array.from({ length: 9 }, (_, i) => {
    const [x, y] = [Math.sin(i * 2.4 + seed) * i * 8.5, Math.cos(i * 2.4 + seed) * i * 3.4];
    return `<circle cx="${x.toFixed(1)}" cy="${y.toFixed(1)}" r="${40 - i * 1.8}" fill="url(#puff)"/>`;
  });
  save(`cloud-${seed}`, 256, 160, `<g filter="url(#fray)">${puffs.toReversed().join('')}</g>`, [
    `<radialGradient id="puff" fx=".38" fy=".3">${stops(['#fff', ['#f2f6ff', 0.9, 0.5], ['#b4c4e6', 0.55, 0.8], ['#a5b6dc', 0]]).join('')}</radialGradient>`,
    `<filter id="fray" x="-.2" y="-.3" width="1.4" height="1.6" color-interpolation-filters="sRGB"><feTurbulence type="fractalNoise" baseFrequency=".035" numOctaves="4" seed="${seed}"/><feDisplacementMap in="SourceGraphic" scale="38" xChannelSelector="R" yChannelSelector="G"/><feGaussianBlur stdDeviation="1.2"/></filter>`,
  ]);
}
