/** Outlines on a grid of 24, for a stroke of 2. */
export const ICONS = {
  compass: 'M22 12a10 10 0 1 1-20 0a10 10 0 1 1 20 0zM16 8l-2.5 5.5L8 16l2.5-5.5z',
  bolt: 'M13.5 2.5L5 13.5h6l-1 8l9-11.5h-6.5z',
  drop: 'M12 3c4 5 7 8 7 11.5a7 7 0 0 1-14 0C5 11 8 8 12 3zM9 15a3 3 0 0 0 3 3',
  leaf: 'M5 19C3 9 10 4 20 4c0 10-4 16-12 15M3 21l11-11',
} as const;
