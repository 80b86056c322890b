import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { reasonOf } from './library.js';

export type { XmlElement };

/** The root element. Entities that a document defines for itself are refused, and nothing outside it is fetched. */
export function readXml(text: string): XmlElement {
  try {
    return parseXml(text.trimStart()).root!;
  } catch (cause) {
    throw new Error(`it is not XML, or is cut short (${reasonOf(cause).split('\n', 1)[0]})`, { cause });
  }
}

/** An element's children of one name, or all of them. */
export const elementsIn = ({ children }: XmlElement, name?: string): XmlElement[] =>
  children.filter((child): child is XmlElement => child instanceof XmlElement && (!name || child.name === name));
