import { expect, test } from 'vitest';
import { DataTexture } from '../../src/render/data-texture.js';

// A block is 16 records, and ranges join across gaps of up to 512 texels.
test.each([
  { edits: [], ranges: [] },
  { edits: [120], ranges: [112, 128] },
  { edits: [0, 16, 47], ranges: [0, 48] },
  { edits: [528, 0], ranges: [0, 544] },
  { edits: [544, 0], ranges: [0, 16, 544, 560] },
])('the records $edits go up as the texels $ranges', ({ edits, ranges }) => {
  const table = new DataTexture(0, 1);
  table.reserve(2000);
  table.flush({ upload() {} });
  for (const index of edits) table.edit(index);
  const uploaded = [];
  table.flush({ upload: (upload) => uploaded.push(...upload.ranges) });
  expect(uploaded).toEqual(ranges);
});
