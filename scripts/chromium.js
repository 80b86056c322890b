// Finds a Chrome or Chromium for the tests and the benchmark, or gets one.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];
const USUAL_PLACES = [
  '/usr/bin/chromium',
  '/opt/google/chrome/chrome',
  '/snap/bin/chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  ...['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].map((name) =>
    join(process.env[name] ?? '/', 'Google/Chrome/Application/chrome.exe'),
  ),
];

/** Software rendering gives the same pixels on every machine, with a GPU or without. */
export const SOFTWARE_GL = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];

function find() {
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return [...onPath, ...USUAL_PLACES, chromium.executablePath()].find((path) => existsSync(path));
}

function install(command) {
  console.log(`No Chrome or Chromium was found. Running: ${command}`);
  spawnSync(command, { shell: true, stdio: 'inherit' });
  return find();
}

export function chromiumPath() {
  const given = process.env.CHROMIUM;
  if (given && !existsSync(given)) throw new Error(`CHROMIUM is set to ${given}, but there is no such file.`);
  const canUseApt = process.getuid?.() === 0 && existsSync('/etc/debian_version');
  const path =
    given ||
    find() ||
    (canUseApt && install('apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y chromium')) ||
    install('npx playwright install chromium');
  if (path) return path;
  throw new Error(
    'No Chrome or Chromium was found, and none could be installed. Set CHROMIUM to the path of one, or run:\n\n' +
      '  npx playwright install --with-deps chromium\n',
  );
}
