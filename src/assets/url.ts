/** The URL of a file that the file at `base` names. */
export function resolveUrl(base: string, path: string): string {
  if (URL.canParse(path)) return path;
  return URL.canParse(path, base)
    ? new URL(path, base).href
    : path.startsWith('/')
      ? path
      : base.replace(/[?#].*/s, '').replace(/[^/]*$/, '') + path;
}
