import { autopilot } from './autopilot';
import { createBoss, moveBoss } from './boss';
import { moveBullets } from './bullets';
import { BOSS_ARRIVES, moveEnemies, sendWaves } from './enemies';
import { movePlayer, moveShots, takeHits } from './player';
import { createGame, SHIELDS, STEP, type Game } from './state';

export function start(game: Game): void {
  Object.assign(game, createGame(), { mode: 'playing', curtain: 1, nextId: game.nextId });
}

export function togglePause(game: Game): void {
  if (game.mode === 'playing') game.mode = 'paused';
  else if (game.mode === 'paused') game.mode = 'playing';
}

export function advance(game: Game, seconds: number): void {
  if (game.mode === 'paused') return;
  for (game.spare += seconds; game.spare > STEP / 2; game.spare -= STEP) step(game);
}

function step(game: Game): void {
  if (game.mode === 'title') game.steer = autopilot(game);
  if (game.tick === Math.round(BOSS_ARRIVES / STEP)) game.boss = createBoss(game);
  sendWaves(game);
  movePlayer(game);
  moveShots(game);
  moveEnemies(game);
  if (game.boss) moveBoss(game, game.boss);
  moveBullets(game.bullets);
  takeHits(game);

  for (const target of [...game.enemies, game.boss]) if (target) target.flash = Math.max(target.flash - 7 * STEP, 0);
  game.shake = Math.max(game.shake - 1.6 * STEP, 0);
  game.curtain = Math.max(game.curtain + (game.cleared && game.player.shields > 0 ? STEP / 2.5 : -STEP * 1.5), 0);
  game.tick++;
  if (game.curtain >= 1) nextStage(game);
  if (game.player.shields > 0) return;
  if (game.mode === 'title') game.player.shields = SHIELDS;
  else game.mode = 'over';
}

function nextStage(game: Game): void {
  Object.assign(game, { stage: game.stage + 1, tick: 0, cleared: false, curtain: 1, enemies: [], shots: [] });
  game.player.shields = Math.min(game.player.shields + 1, SHIELDS);
}
