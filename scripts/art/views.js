// Writes six landscapes of several shapes, which stand for photos. Run it from the project's root.
import { writeFileSync } from 'node:fs';

/** Each has a size, the sky's top and bottom, the sun and its place, and the furthest and the nearest hill. */
const VIEWS = {
  alps: [600, 400, '#2f7fe0', '#d4efff', '#ffffff', 0.75, 0.22, '#a9c8ee', '#1d4a57'],
  dunes: [800, 340, '#f58b4c', '#ffe9b8', '#fff6dc', 0.45, 0.36, '#f0b273', '#8c3b24'],
  fjord: [400, 600, '#123257', '#8fd8d2', '#e9fff6', 0.6, 0.36, '#5aa0ad', '#0a2233'],
  heath: [600, 400, '#5b3c9e', '#ffb7a6', '#fff0c9', 0.3, 0.42, '#c982ae', '#33204f'],
  meadow: [500, 500, '#58b7f0', '#f6fbd8', '#fff7b0', 0.3, 0.26, '#a9d6a0', '#2c6e33'],
  night: [600, 450, '#070b26', '#3c4a94', '#f3f0d8', 0.68, 0.26, '#36407e', '#090c22'],
};
const HILLS = 5;

function mix(from, to, share) {
  const channel = (color, i) => parseInt(color.slice(1 + i * 2, 3 + i * 2), 16);
  return `rgb(${[0, 1, 2].map((i) => Math.round(channel(from, i) * (1 - share) + channel(to, i) * share)).join()})`;
}

function hill(width, height, index, seed) {
  const nearness = index / (HILLS - 1);
  const ridge = Array.from({ length: 49 }, (_, i) => {
    const x = (i / 48) * width;
    const waves = [1, 2.3, 5.1, 11.7].map(
      (times) => Math.abs(Math.sin((x / 190) * times + seed * times + index * 2)) / times,
    );
    const rise = waves.reduce((sum, wave) => sum + wave) * (58 - nearness * 34);
    return `${Math.round(x)},${Math.round(height * (0.66 + nearness * 0.33) - rise)}`;
  });
  return `0,${height} ${ridge.join(' ')} ${width},${height}`;
}

for (const [seed, [name, [width, height, top, bottom, sun, x, y, far, near]]] of Object.entries(VIEWS).entries()) {
  const hills = Array.from(
    { length: HILLS },
    (_, i) => `<polygon points="${hill(width, height, i, seed)}" fill="${mix(far, near, i / (HILLS - 1))}"/>`,
  );
  const disc = `cx="${Math.round(x * width)}" cy="${Math.round(y * height)}"`;
  writeFileSync(
    `stories/public/art/view-${name}.svg`,
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
<linearGradient id="s" x2="0" y2=".65"><stop stop-color="${top}"/><stop offset="1" stop-color="${bottom}"/></linearGradient>
<radialGradient id="h"><stop stop-color="${sun}" stop-opacity=".6"/><stop offset="1" stop-color="${sun}" stop-opacity="0"/></radialGradient>
<rect width="${width}" height="${height}" fill="url(#s)"/>
<circle ${disc} r="130" fill="url(#h)"/><circle ${disc} r="32" fill="${sun}"/>
${hills.join('\n')}
</svg>
`,
  );
}
