export interface Kind {
  readonly label: string;
  /** The ends of its gradient. */
  readonly colors: readonly [string, string];
  /** Path data in a square of 24, which is stroked. */
  readonly icon: string;
}

/** The kinds of card. Each has a button in the toolbar. */
export const KINDS = {
  source: {
    label: 'Source',
    colors: ['#2f9bf0', '#2563d8'],
    icon: 'M5 6a7 3 0 0 0 14 0a7 3 0 0 0-14 0v12a7 3 0 0 0 14 0V6M5 12a7 3 0 0 0 14 0',
  },
  filter: { label: 'Filter', colors: ['#9b6bf5', '#6d3fd6'], icon: 'M4 5h16l-6 8v5l-4 2v-7z' },
  merge: { label: 'Merge', colors: ['#14b39a', '#0b8378'], icon: 'M3 6c7 0 4 6 11 6h7M3 18c7 0 4-6 11-6M17 8l4 4-4 4' },
  alert: { label: 'Alert', colors: ['#f2705c', '#d63d5e'], icon: 'M5 17h14l-2-3v-4a5 5 0 0 0-10 0v4zM10.5 20.5h3' },
  chart: { label: 'Chart', colors: ['#eb9a1f', '#d2691a'], icon: 'M4 4v16h16M8 15l4-5 3 3 5-7' },
} satisfies Record<string, Kind>;

export type KindName = keyof typeof KINDS;
