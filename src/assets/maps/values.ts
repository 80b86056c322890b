import { show } from '../../validate/rules.js';
import { numberIn, type Fields } from '../fields.js';

// Reading the fields of a map's files.

export const textIn = (fields: Fields, name: string): string => {
  const value = fields[name];
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
};

/** A whole number, `least` or more. */
export function countIn(fields: Fields, name: string, owner: string, least: number, fallback?: number): number {
  const count = numberIn(fields, name, owner, fallback);
  if (Number.isInteger(count) && count >= least) return count;
  throw new Error(`${owner} has ${name} ${show(count)}, which is not a whole number of ${least} or more`);
}
