// A file may name others, as an atlas names its image.
import { show } from '../validate/rules.js';
import { type Library, type Loader, reasonOf } from './library.js';
import { siblingUrl } from './url.js';

/** The URL of a file that the one at `owner` names. */
export const urlOfPart = (library: Library, owner: string, name: string): string =>
  siblingUrl(library.locationOf(owner), name);

/** Loads a file that the one at `owner` names. It is unloaded with that one. */
export async function loadPart<T>(
  library: Library,
  loader: Loader<T, undefined>,
  owner: string,
  name: string,
  what: string,
): Promise<T> {
  return library.part(loader, owner, urlOfPart(library, owner, name)).catch(({ cause }: Error) => {
    throw new Error(`its ${what} ${show(name)} cannot be read: ${reasonOf(cause)}`, { cause });
  });
}
