import type { Fields } from './fields.js';

export const TAGS = ['info', 'common', 'page', 'char', 'kerning', 'distanceField'] as const;

/** The records of a BMFont file, by tag, which every format of font is read into. A file's own counts are often wrong, and are not read. */
export type FontRecords = Record<(typeof TAGS)[number], Fields[]>;
