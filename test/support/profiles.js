// Image files that say which colour space they are in.

const ascii = (text) => [...new TextEncoder().encode(text)];
const big = (value) => [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);
const little = (value) => big(value).reverse();
const xyz = (...values) => values.flatMap((value) => big(Math.round(value * 65536)));
const bytesOf = async (blob) => [...new Uint8Array(await blob.arrayBuffer())];
const D50 = xyz(0.9642, 1, 0.8249);

/** An ICC profile with the primaries of sRGB, whose values are amounts of light. */
function linearProfile() {
  const point = (values) => [...ascii('XYZ '), ...big(0), ...values];
  const curve = [...ascii('curv'), ...big(0), ...big(1), 1, 0, 0, 0];
  const tags = Object.entries({
    wtpt: point(D50),
    rXYZ: point(xyz(0.43607, 0.22249, 0.01392)),
    gXYZ: point(xyz(0.38515, 0.71687, 0.09708)),
    bXYZ: point(xyz(0.14307, 0.06061, 0.7141)),
    rTRC: curve,
    gTRC: curve,
    bTRC: curve,
  });
  let end = 132 + tags.length * 12;
  const table = tags.flatMap(([name, { length }]) => [
    ...ascii(name),
    ...big((end += length) - length),
    ...big(length),
  ]);
  const header = new Uint8Array(128);
  header.set([...big(end), ...big(0), 2, 16, 0, 0, ...ascii('mntrRGB XYZ ')]);
  header.set(ascii('acsp'), 36);
  header.set(D50, 68);
  return [...header, ...big(tags.length), ...table, ...tags.flatMap(([, bytes]) => bytes)];
}

function chunk(name, bytes) {
  const body = [...ascii(name), ...bytes];
  let crc = -1;
  for (const byte of body) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return [...big(bytes.length), ...body, ...big(~crc)];
}

const deflate = (bytes) =>
  bytesOf(new Response(new Blob([Uint8Array.from(bytes)]).stream().pipeThrough(new CompressionStream('deflate'))));

const png = async (extra) => [
  137,
  ...ascii('PNG\r\n\x1a\n'),
  ...chunk('IHDR', [...big(1), ...big(1), 8, 2, 0, 0, 0]),
  ...extra,
  ...chunk('IDAT', await deflate([0, 128, 128, 128])),
  ...chunk('IEND', []),
];

function encode(type) {
  const canvas = new OffscreenCanvas(1, 1);
  canvas.getContext('2d').putImageData(new ImageData(Uint8ClampedArray.of(128, 128, 128, 255), 1), 0, 0);
  return canvas.convertToBlob({ type, quality: 1 }).then(bytesOf);
}

const find = (bytes, text) => String.fromCharCode(...bytes).indexOf(text);

const FORMATS = {
  gamma: () => png(chunk('gAMA', big(100_000))),
  png: async () => png(chunk('iCCP', [...ascii('linear'), 0, 0, ...(await deflate(linearProfile()))])),
  async jpeg() {
    const bytes = await encode('image/jpeg');
    const segment = [...ascii('ICC_PROFILE'), 0, 1, 1, ...linearProfile()];
    const tables = bytes.slice(find(bytes, '\xff\xdb\x00'));
    return [255, 216, 255, 226, ...big(segment.length + 2).slice(2), ...segment, ...tables];
  },
  async webp() {
    const bytes = await encode('image/webp');
    const profile = linearProfile();
    const head = [...ascii('WEBPVP8X'), ...little(10), 32, ...new Uint8Array(9)];
    const body = [
      ...head,
      ...ascii('ICCP'),
      ...little(profile.length),
      ...profile,
      ...bytes.slice(find(bytes, 'VP8L')),
    ];
    return [...ascii('RIFF'), ...little(body.length), ...body];
  },
};

/** One pixel of (128, 128, 128) in linear light: by an ICC profile, or for `'gamma'` by a PNG's gAMA chunk. */
export const linearGrey = async (format) => new Blob([Uint8Array.from(await FORMATS[format]())]);
