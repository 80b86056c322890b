import { fire, GOLD, ROSE, VIOLET } from './bullets';
import { paceOf } from './enemies';
import { clamp, every, headingTo, STEP, WIDTH, type Body, type Boss, type Game } from './state';

export const BOSS_RADIUS = 70;
/** From the boss's centre to its right shoulder, and from each joint of an arm to the next. */
export const SHOULDER = { x: 84, y: 6 };
export const BONE = 40;

const ENTRANCE = 2;
/** It fights in plain sight for the first part of each cycle, and cloaked for the rest. */
const CYCLE = 13;
const CLOAKS_AT = 4.5;

export function createBoss({ stage }: Game): Boss {
  const health = 520 + stage * 80;
  return { x: WIDTH / 2, y: -170, health, fullHealth: health, flash: 0, age: 0, cloak: 0, dying: 0 };
}

/** The angles of the right arm's shoulder, elbow and wrist. The left arm mirrors them. */
export const jointsOf = ({ age }: Boss) => [
  -0.85 + Math.sin(age * 1.4) * 0.3,
  0.6 + Math.sin(age * 1.4 - 0.9) * 0.35,
  0.45 + Math.sin(age * 1.4 - 1.8) * 0.3,
];

function clawOf(boss: Boss, side: number): Body {
  const at = { x: boss.x + SHOULDER.x * side, y: boss.y + SHOULDER.y };
  let angle = 0;
  for (const joint of jointsOf(boss)) {
    angle += joint;
    at.x -= Math.sin(angle) * BONE * side;
    at.y += Math.cos(angle) * BONE;
  }
  return at;
}

export function moveBoss(game: Game, boss: Boss): void {
  boss.age += STEP;
  const time = boss.age < ENTRANCE ? -1 : (boss.age - ENTRANCE) % CYCLE;
  const cloaked = time > CLOAKS_AT && boss.health > 0;
  boss.cloak = clamp(boss.cloak + (cloaked ? STEP : -STEP), 0, 1);
  if (boss.health <= 0) return fall(game, boss);
  boss.y += (165 - boss.y) * 1.8 * STEP;
  boss.x += (WIDTH / 2 + (cloaked ? 0 : Math.sin(time * 1.4) * 80) - boss.x) * 1.5 * STEP;
  if (time > CLOAKS_AT + 0.8 && time < CYCLE - 2) bloom(game, boss, time);
  else if (time > 0 && time < CLOAKS_AT - 0.8) volley(game, boss, time);
}

function volley(game: Game, boss: Boss, time: number): void {
  const pace = paceOf(game);
  if (every(0.7, time)) for (let i = 0; i < 36; i++) fire(game.bullets, ROSE, boss, i * 0.1745 + time, 130 * pace, 30);
  if (!every(0.08, time) || time % 1.2 > 0.4) return;
  for (const claw of [clawOf(boss, -1), clawOf(boss, 1)])
    fire(game.bullets, GOLD, claw, headingTo(claw, game.player), 210 * pace);
}

/** Petals of bullets, with lanes between them that sway. */
function bloom(game: Game, boss: Boss, time: number): void {
  if (!every(0.1, time)) return;
  const petals = 12;
  for (let petal = 0; petal < petals; petal++) {
    const heading = ((petal + 0.5) * 2 * Math.PI) / petals + Math.sin(time * 1.1) * 0.22;
    for (let i = -4; i <= 4; i++) {
      const kind = Math.abs(i) === 4 ? ROSE : i === 0 ? GOLD : VIOLET;
      fire(game.bullets, kind, boss, heading + i * 0.027, (88 - i * i * 0.45) * paceOf(game), 92);
    }
  }
}

function fall(game: Game, boss: Boss): void {
  boss.dying += STEP;
  boss.y += 14 * STEP;
  game.bullets.count = 0;
  if (every(0.13, boss.dying)) {
    const turn = boss.dying * 47;
    game.blasts.push({ x: boss.x + Math.sin(turn) * 95, y: boss.y + Math.cos(turn * 1.7) * 50, size: 1.4, points: 0 });
    game.shake = Math.max(game.shake, 0.45);
    boss.flash = 0.7;
  }
  if (boss.dying < 2) return;
  const points = 20_000 * game.stage;
  game.blasts.push({ x: boss.x, y: boss.y, size: 6, points });
  Object.assign(game, { score: game.score + points, shake: 1.4, boss: null, cleared: true });
}
