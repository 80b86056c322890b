import { expect, test } from 'vitest';
import { Table } from '../../src/scene/table.js';

test.each([
  { marks: [7], gap: 3, stretches: ['7-7'] },
  { marks: [0, 1, 2], gap: 1, stretches: ['0-2'] },
  { marks: [0, 2], gap: 1, stretches: ['0-0', '2-2'] },
  { marks: [2, 5, 8, 12, 13], gap: 3, stretches: ['2-8', '12-13'] },
  { marks: [15, 0], gap: 33, stretches: ['0-15'] },
])('the blocks $marks, with gaps up to $gap, go up as $stretches', ({ marks, gap, stretches }) => {
  const table = new Table(1);
  for (const block of marks) table.mark(block);
  const found = [];
  for (let first = table.nextMarked(0); first >= 0;) {
    const last = table.stretchFrom(first, gap);
    found.push(`${first}-${last}`);
    first = table.nextMarked(last + 1);
  }
  expect(found).toEqual(stretches);
});
