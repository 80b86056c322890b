// Times the entrants of one case. They take turns, so that a slow spell of the machine falls on all of them alike.
import { setTimeout as sleep } from 'node:timers/promises';
import { median } from './page/median.js';

const WARM_UP = { least: 6, most: 200, milliseconds: 3000 };
const TURN = { least: 2, most: 20, milliseconds: 500 };
const TURNS = 7;
const ONE_FRAME = { least: 1, most: 1, milliseconds: 0 };
/** For the browser to finish closing the last page. */
const SETTLE_MILLISECONDS = 1500;

/** `undefined` where the contender has no such scene. */
async function enter(browser, { contender, options }) {
  const page = await browser.open(contender);
  const entered = await page.evaluate(async (given) => {
    const { openTrial, [given.scene]: scene } = globalThis.contender;
    globalThis.trial = scene && (await openTrial(scene, given));
    return !!globalThis.trial;
  }, options);
  if (!entered) return page.close();
  return {
    run: (phase) => page.evaluate((given) => globalThis.trial.run(given), phase),
    finish: () => page.evaluate(() => globalThis.trial.finish()).finally(() => page.close()),
  };
}

const summary = (samples, end) =>
  end && {
    ...end,
    worst: Math.max(...samples.map(({ main }) => main)),
    ...Object.fromEntries(['main', 'whole', 'draws'].map((name) => [name, median(samples.map((one) => one[name]))])),
  };

async function raceWarm(browser, entrants) {
  const { cycle } = entrants[0].options;
  const exactly = (count) => ({ least: count, most: count, milliseconds: 0 });
  const trials = [];
  for (const entrant of entrants) trials.push(await enter(browser, entrant));
  for (const trial of trials) await trial?.run(cycle ? exactly(WARM_UP.least) : WARM_UP);
  const samples = trials.map(() => []);
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [i, trial] of trials.entries())
      if (trial) samples[i].push(...(await trial.run(cycle ? exactly(Math.ceil(cycle / TURNS)) : TURN)));
  }
  const results = [];
  for (const [i, trial] of trials.entries()) results.push(summary(samples[i], await trial?.finish()));
  return results;
}

/** Each turn is the first frame of a new page. */
async function raceCold(browser, entrants) {
  const samples = entrants.map(() => []);
  const ends = [];
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [i, entrant] of entrants.entries()) {
      const trial = (turn === 0 || ends[i]) && (await enter(browser, entrant));
      if (!trial) continue;
      await sleep(SETTLE_MILLISECONDS);
      samples[i].push(...(await trial.run(ONE_FRAME)));
      ends[i] = await trial.finish();
    }
  }
  return samples.map((taken, i) => summary(taken, ends[i]));
}

/** An entrant is `{ contender, options }`. Gives the figures of each. */
export const race = (browser, entrants) => (entrants[0].options.cold ? raceCold : raceWarm)(browser, entrants);
