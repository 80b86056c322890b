import { isRecord, show } from '../../../validate/rules.js';
import { fieldsOf, isTrue, listOf, type Fields } from '../../fields.js';
import type { Properties } from '../types.js';
import { textIn } from '../values.js';

/** Tiled writes a colour as `#RRGGBB`, or with its alpha first. */
export function colorIn(fields: Fields, name: string, owner: string): { rgb: number; alpha: number } | undefined {
  const text = textIn(fields, name);
  if (text === '') return undefined;
  const [, alpha = 'ff', rgb] = /^#?([\da-f]{2})?([\da-f]{6})$/i.exec(text) ?? [];
  if (!rgb) throw new Error(`${owner} has ${name} ${show(text)}, which is not a colour`);
  return { rgb: parseInt(rgb, 16), alpha: parseInt(alpha, 16) / 255 };
}

export const toCssColor = (text: string): string => text.replace(/^#?([\da-f]{2})?([\da-f]{6})$/i, '#$2$1');

function valueOf({ type, value, members }: Fields): unknown {
  if (members) return propertiesOf({ properties: members });
  if (type === 'list') return listOf(value).map((item) => valueOf(fieldsOf(item)));
  if (type === 'int' || type === 'float' || type === 'object') return Number(value);
  if (type === 'bool') return isTrue(value);
  return type === 'color' && typeof value === 'string' ? toCssColor(value) : value;
}

/** Before version 1.2, the JSON had them as an object. */
export function propertiesOf({ properties }: Fields): Properties {
  if (isRecord(properties)) return properties;
  return Object.fromEntries(
    listOf(properties).map((each) => [textIn(fieldsOf(each), 'name'), valueOf(fieldsOf(each))]),
  );
}

/** It was named `type` before version 1.9, and on tiles and objects is again. */
export const classOf = (fields: Fields): string => textIn(fields, 'class') || textIn(fields, 'type');
