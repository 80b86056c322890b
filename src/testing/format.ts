import type { DrawItem } from '../render/draw-list.js';

const short = (value: number) => Number(value.toFixed(2)) + 0;

/** A draw list as text, for snapshots: a line for each priority, and under it one for each item. */
export function formatDrawList(list: readonly DrawItem[]): string {
  const describe = ({ kind, name, pass, opacity, bounds, text, children = [] }: DrawItem): string[] => [
    [
      pass.padEnd(8),
      kind,
      ...(name === undefined ? [] : [`#${name}`]),
      ...(text === undefined ? [] : [JSON.stringify(text)]),
      `at ${short(bounds.x)},${short(bounds.y)} size ${short(bounds.width)}x${short(bounds.height)}`,
      ...(opacity === 1 ? [] : [`opacity ${short(opacity)}`]),
    ].join(' '),
    ...children.flatMap(describe).map((line) => `  ${line}`),
  ];
  return list
    .flatMap((item, i) => [
      ...(item.priority === list[i - 1]?.priority ? [] : [item.priority]),
      ...describe(item).map((line) => `  ${line}`),
    ])
    .join('\n');
}
