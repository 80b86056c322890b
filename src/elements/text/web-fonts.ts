import type { Scene } from '../../scene/scene.js';

/** A face that is loaded first and added to the document afterwards fires no event, so it is looked for this often. */
const POLL_MILLISECONDS = 200;

interface User {
  readonly scene: Scene;
  /** The document's fonts have changed. */
  onFonts(): void;
}

const users = /* @__PURE__ */ new Set<User>();
let timer: ReturnType<typeof setInterval> | undefined;
let known = 0;
let version = 0;

/** The page's, or a worker's own. Node has none. */
const fontSet = () => ((globalThis.document ?? globalThis) as Pick<Document, 'fonts'>).fonts;

/** Rises whenever the same text in the same font may have come to look different. */
export const fontsVersion = (): number => version;

function notify(): void {
  known = fontSet().size;
  version++;
  for (const user of users) user.scene.withoutEditing(() => user.onFonts());
}

/** Looks for faces that have come or gone with no event. */
export function pollFonts(): void {
  if (fontSet() && fontSet().size !== known) notify();
}

/** Tells `user` whenever a web font arrives. If one of its own is loading, the scene is not ready until that has. */
export function watchFonts(user: User, fonts: readonly string[], text: string): void {
  const { scene } = user;
  if (!fontSet()) return;
  if (users.size === 0) {
    known = fontSet().size;
    version++;
    fontSet().addEventListener('loadingdone', notify);
    timer = setInterval(() => globalThis.document?.hidden || pollFonts(), POLL_MILLISECONDS);
  }
  users.add(user);
  scene.polls.add(pollFonts);
  if (known === 0 || fonts.every((font) => fontSet().check(font, text))) return;
  scene.loads.track(
    Promise.all(fonts.map((font) => fontSet().load(font, text))).then(() => {
      version++;
      if (users.has(user)) user.onFonts();
    }),
    user,
  );
}

export function unwatchFonts(user: User): void {
  if (!users.delete(user)) return;
  user.scene.loads.withdraw(user);
  if (users.size > 0) return;
  fontSet().removeEventListener('loadingdone', notify);
  clearInterval(timer);
}
