/** `undefined` where the result is not an absolute URL. */
function parseUrl(path: string, base?: string): string | undefined {
  try {
    return (base === undefined ? new URL(path) : new URL(path, base)).href;
  } catch {
    return undefined;
  }
}

/** The URL of a file that the file at `base` names. */
export function resolveUrl(base: string, path: string): string {
  if (parseUrl(path)) return path;
  return (
    parseUrl(path, base) ?? (path.startsWith('/') ? path : base.replace(/[?#].*/s, '').replace(/[^/]*$/, '') + path)
  );
}

/** The query of a URL, with its question mark, or nothing. */
export const queryOf = (url: string): string => /^[^?#]*(\?[^#]*)/.exec(url)?.[1] ?? '';

/** The same for a tool that writes a file's name, and not a URL. A query, such as a version, carries over. */
export function siblingUrl(base: string, name: string): string {
  if (/^[a-z][\w+.-]+:/i.test(name)) return name;
  const path = name.replaceAll('\\', '/').replace(/#|%(?![\da-f]{2})/gi, encodeURIComponent);
  return resolveUrl(base, path.includes('?') ? path : path + queryOf(base));
}

/** The last part of a URL's path, with another extension. */
export function renamed(url: string, extension: string): string {
  return url
    .replace(/[?#].*/s, '')
    .replace(/^.*\//s, '')
    .replace(/(\.[^.]*)?$/, extension);
}

export function decodeDataUrl(url: string): { bytes: Uint8Array<ArrayBuffer>; type: string } {
  const comma = url.indexOf(',');
  const type = url.slice('data:'.length, comma);
  // One character for each byte.
  let body = encodeURI(url.slice(comma + 1))
    .replaceAll('%25', '%')
    .replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  if (/;\s*base64$/i.test(type)) body = atob(body);
  const bytes = new Uint8Array(body.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = body.charCodeAt(i);
  return { bytes, type: type.split(';', 1)[0]! };
}
