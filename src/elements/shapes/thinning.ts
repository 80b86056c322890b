/**
 * Thins the points of a line, x, y, x, y, to those that show. Of each run that stays in one column, that is the highest
 * and the lowest, and the first and the last unless the line goes on in the column beside it. Gaps stay.
 */
export function thin(points: readonly number[], column: number): readonly number[] {
  const kept: number[] = [];
  const columnOf = (at: number) => (Number.isNaN(points[at + 1]) ? NaN : Math.floor(points[at]! / column));
  for (let first = 0, last = 0; first < points.length; first = last += 2) {
    const own = columnOf(first);
    let [top, bottom] = [first, first];
    while (columnOf(last + 2) === own) {
      last += 2;
      if (points[last + 1]! < points[top + 1]!) top = last;
      if (points[last + 1]! > points[bottom + 1]!) bottom = last;
    }
    const [early, late] = top < bottom ? [top, bottom] : [bottom, top];
    if (first < early && Math.abs(columnOf(first - 2) - own) !== 1) kept.push(points[first]!, points[first + 1]!);
    kept.push(points[early]!, points[early + 1]!);
    if (late > early) kept.push(points[late]!, points[late + 1]!);
    if (last > late && Math.abs(columnOf(last + 2) - own) !== 1) kept.push(points[last]!, points[last + 1]!);
  }
  return kept;
}
