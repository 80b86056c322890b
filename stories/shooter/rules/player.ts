import { BOSS_RADIUS } from './boss';
import { anyBulletWithin, removeBullets } from './bullets';
import { KINDS } from './enemies';
import { clamp, distance, HEIGHT, STEP, WIDTH, type Game, type Shot, type Target } from './state';

export const PLAYER_SPEED = 260;
/** Only the light at the middle of the ship can be hit. */
export const PLAYER_RADIUS = 6;
const SHOT_SPEED = 900;

export function movePlayer({ player, aim, steer }: Game): void {
  const [dx, dy] = aim ? [aim.x - player.x, aim.y - player.y] : [steer.x * WIDTH, steer.y * WIDTH];
  // A finger is followed faster than keys move.
  const share = Math.min((PLAYER_SPEED * STEP * (aim ? 3 : 1)) / (Math.hypot(dx, dy) || 1), 1);
  player.x = clamp(player.x + dx * share, 16, WIDTH - 16);
  player.y = clamp(player.y + dy * share, 70, HEIGHT - 30);
  player.bank += (clamp((dx * share) / (PLAYER_SPEED * STEP), -1, 1) - player.bank) * 8 * STEP;
  player.grace = Math.max(player.grace - STEP, 0);
}

export function moveShots(game: Game): void {
  const { x, y, shields } = game.player;
  if (game.tick % 6 === 0 && shields > 0 && !game.cleared) {
    for (const gun of [-3, -1, 1, 3])
      game.shots.push({ id: game.nextId++, x: x + gun * 5, y: y - 16, heading: Math.abs(gun) > 1 ? gun * 0.03 : 0 });
  }
  for (const shot of game.shots) {
    shot.x += Math.sin(shot.heading) * SHOT_SPEED * STEP;
    shot.y -= Math.cos(shot.heading) * SHOT_SPEED * STEP;
  }
  game.shots = game.shots.filter((shot) => shot.y > 0 && !lands(game, shot));
}

function lands(game: Game, shot: Shot): boolean {
  const reaches = (target: Target, radius: number) => target.health > 0 && distance(shot, target) < radius;
  const enemy = game.enemies.find((each) => reaches(each, KINDS[each.kind].radius));
  const target = enemy ?? (game.boss && reaches(game.boss, BOSS_RADIUS) && game.boss);
  if (!target) return false;
  // The cloak is a shield too.
  target.health -= 'cloak' in target ? 1 - target.cloak * 0.6 : 1;
  target.flash ||= 1;
  game.score += 10;
  game.blasts.push({ x: shot.x, y: shot.y - 10, size: 0.2, points: 0 });
  if (enemy && enemy.health <= 0) {
    const { points, blast } = KINDS[enemy.kind];
    game.blasts.push({ x: enemy.x, y: enemy.y, size: blast, points });
    game.score += points;
    game.shake = Math.max(game.shake, blast * 0.25);
  }
  return true;
}

export function takeHits(game: Game): void {
  const { player, bullets, enemies, boss } = game;
  if (player.grace > 0 || player.shields === 0) return;
  const rammed =
    enemies.some((enemy) => distance(enemy, player) < KINDS[enemy.kind].radius) ||
    (boss && distance(boss, player) < BOSS_RADIUS);
  if (!rammed && !anyBulletWithin(bullets, player, PLAYER_RADIUS)) return;
  player.shields--;
  player.grace = 2.5;
  game.shake = 1;
  game.blasts.push({ x: player.x, y: player.y, size: player.shields > 0 ? 1.2 : 3, points: 0 });
  removeBullets(bullets, (x, y) => distance({ x, y }, player) < 130);
}
