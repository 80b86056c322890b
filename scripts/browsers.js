// The browsers that vitest runs the tests in.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineBrowserProvider } from '@vitest/browser';
import { playwright } from '@vitest/browser-playwright';
import { chromiumPath, SOFTWARE_GL } from './chromium.js';

const COMMON = { enabled: true, headless: true, screenshotFailures: false, viewport: { width: 1000, height: 800 } };

export const inChromium = () => ({
  ...COMMON,
  provider: playwright({
    launchOptions: { executablePath: chromiumPath(), args: [...SOFTWARE_GL, '--js-flags=--expose-gc'] },
  }),
  instances: [{ browser: 'chromium' }],
});

/** Debian's builds, which Playwright cannot drive. Each is only opened at the tests' page, on a virtual screen. */
const DEBIAN = {
  firefox: {
    name: 'firefox-esr',
    paths: () => ['/usr/bin/firefox-esr'],
    args(profile) {
      const preferences = {
        'webgl.force-enabled': true,
        'termsofuse.bypassNotification': true,
        'media.autoplay.default': 0,
      };
      const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${value});\n`);
      writeFileSync(join(profile, 'user.js'), lines.join(''));
      return ['--no-remote', '--profile', profile, '--width', '1200', '--height', '1000'];
    },
  },
  webkit: {
    name: 'webkit2gtk-driver',
    paths: () => readdirSync('/usr/lib').map((folder) => `/usr/lib/${folder}/webkit2gtk-4.1/MiniBrowser`),
    args: () => ['--geometry=1200x1000', '--autoplay-policy=allow'],
  },
};

function programOf({ name, paths }) {
  const find = () => existsSync('/usr/bin/xvfb-run') && paths().find((path) => existsSync(path));
  const install = `apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y ${name} xvfb xauth libgl1-mesa-dri`;
  if (!find() && process.getuid?.() === 0) spawnSync(install, { shell: true, stdio: 'inherit' });
  if (!find()) throw new Error(`The browser was not found. On Debian, run as root:\n\n  ${install}\n`);
  return find();
}

function launcher(browser) {
  let close;
  return {
    name: 'launcher',
    supportsParallelism: false,
    getCommandsContext: () => ({}),
    async openPage(_, url) {
      const home = mkdtempSync(join(tmpdir(), 'multiplane-browser-'));
      const screen = ['--auto-servernum', '--server-args=-screen 0 1280x1024x24'];
      const child = spawn('xvfb-run', [...screen, programOf(browser), ...browser.args(home), url], {
        env: { ...process.env, HOME: home, LIBGL_ALWAYS_SOFTWARE: '1' },
        stdio: 'ignore',
        detached: true,
      });
      const ended = once(child, 'exit');
      close = async () => {
        process.kill(-Number(child.pid));
        await ended;
        rmSync(home, { recursive: true, force: true, maxRetries: 10 });
      };
    },
    close: () => close?.(),
  };
}

/** `name` is `'firefox'` or `'webkit'`. */
export const inDebianBrowser = (name) => ({
  ...COMMON,
  provider: defineBrowserProvider({
    name: 'launcher',
    supportedBrowser: [name],
    providerFactory: () => launcher(DEBIAN[name]),
  }),
  instances: [{ browser: name }],
});
