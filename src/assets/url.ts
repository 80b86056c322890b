/** The URL of a file that the file at `base` names. */
export function resolveUrl(base: string, path: string): string {
  if (URL.canParse(path)) return path;
  return URL.canParse(path, base)
    ? new URL(path, base).href
    : path.startsWith('/')
      ? path
      : base.replace(/[?#].*/s, '').replace(/[^/]*$/, '') + path;
}

/** The same for a tool that writes a file's name, and not a URL. A query, such as a version, carries over. */
export function siblingUrl(base: string, name: string): string {
  if (/^[a-z][\w+.-]+:/i.test(name)) return name;
  const path = name.replaceAll('\\', '/').replace(/#|%(?![\da-f]{2})/gi, encodeURIComponent);
  return resolveUrl(base, path.includes('?') ? path : path + (/^[^?#]*(\?[^#]*)/.exec(base)?.[1] ?? ''));
}

/** The last part of a URL's path, with another extension. */
export function renamed(url: string, extension: string): string {
  return url
    .replace(/[?#].*/s, '')
    .replace(/^.*\//s, '')
    .replace(/(\.[^.]*)?$/, extension);
}
