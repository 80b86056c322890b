/** How many letters must be added, dropped, changed or swapped to turn one word into another. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const [above, row] = [rows[i - 1]!, [i]];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? rows[i - 2]![j - 2]! + 1 : Infinity;
      row[j] = Math.min(above[j]! + 1, row[j - 1]! + 1, above[j - 1]! + Number(a[i - 1] !== b[j - 1]), swapped);
    }
    rows.push(row);
  }
  return rows[a.length]![b.length]!;
}

/** The known name that a wrong one is a slip for, or else the longest that it starts with, or that starts with it. */
export function nearestName(wrong: string, known: readonly string[]): string | undefined {
  const plain = (name: string) => name.slice(0, 40).toLowerCase().replace(/[-_]/g, '');
  const word = plain(wrong);
  const costOf = (name: string) => {
    const distance = editDistance(word, name);
    if (distance <= Math.min(word.length / 3, 2)) return distance;
    const shares = Math.min(word.length, name.length) > 3 && (word.startsWith(name) || name.startsWith(word));
    return shares ? distance + 2 : Infinity;
  };
  const costs = known.map((name) => costOf(plain(name)));
  const least = Math.min(...costs);
  return least < Infinity ? known[costs.indexOf(least)] : undefined;
}
