import { fire, GOLD, ROSE, VIOLET } from './bullets';
import { every, headingTo, HEIGHT, STEP, WIDTH, type Enemy, type Game } from './state';

export const KINDS = {
  dart: { health: 3, radius: 20, points: 100, blast: 1 },
  spinner: { health: 8, radius: 22, points: 300, blast: 1.3 },
  gunship: { health: 60, radius: 44, points: 2000, blast: 2.4 },
};

/** When a wave starts, what is in it, and the lane of each. They come a third of a second apart. */
const WAVES: [seconds: number, kind: Enemy['kind'], lanes: number[]][] = [
  [0, 'dart', [90, 390, 130, 350, 170, 310]],
  [0.2, 'gunship', [240]],
  [3.5, 'spinner', [100, 380]],
  [5, 'dart', [60, 60, 60, 60, 60]],
  [7, 'dart', [420, 420, 420, 420, 420]],
  [8.5, 'gunship', [130, 350]],
  [12, 'spinner', [80, 240, 400]],
  [13.5, 'dart', [200, 280, 140, 340, 80, 400]],
];

export const BOSS_ARRIVES = 18;

export function sendWaves(game: Game): void {
  for (const [seconds, kind, lanes] of WAVES) {
    const lane = lanes[(game.tick - Math.round(seconds / STEP)) / 20];
    if (lane === undefined) continue;
    const { health } = KINDS[kind];
    game.enemies.push({
      id: game.nextId++,
      kind,
      lane,
      x: lane,
      y: -40,
      heading: Math.PI / 2,
      health,
      flash: 0,
      age: 0,
    });
  }
}

/** Later stages shoot faster. */
export const paceOf = ({ stage }: Game) => Math.min(0.9 + stage * 0.1, 1.6);

export function moveEnemies(game: Game): void {
  const { bullets, player } = game;
  const pace = paceOf(game);
  for (const enemy of game.enemies) {
    const age = (enemy.age += STEP);
    const inward = Math.sign(WIDTH / 2 - enemy.lane);
    if (enemy.kind === 'dart') {
      enemy.heading = Math.PI / 2 - inward * Math.sin(age * 1.3) * 0.7;
      enemy.x += Math.cos(enemy.heading) * 190 * STEP;
      enemy.y += Math.sin(enemy.heading) * 190 * STEP;
      if (every(0.9, age) && age < 2) fire(bullets, GOLD, enemy, headingTo(enemy, player), 170 * pace, 16);
    } else if (enemy.kind === 'spinner') {
      enemy.x = enemy.lane + Math.sin(age * 1.6) * 40 * inward;
      enemy.y += 75 * STEP;
      enemy.heading = age * 2.2;
      if (every(0.12, age) && enemy.y < 340)
        for (let i = 0; i < 3; i++) fire(bullets, VIOLET, enemy, enemy.heading + i * 2.094, 110 * pace, 16);
    } else {
      enemy.y += (age < 8 ? (150 - enemy.y) * 2.2 : 90) * STEP;
      if (every(0.11, age) && age % 1.6 > 0.45 && age % 1.6 < 0.9 && age < 8) {
        for (let i = -4; i <= 4; i++)
          fire(bullets, ROSE, enemy, Math.PI / 2 + (i + (Math.floor(age / 1.6) % 2) / 2) * 0.3, 150 * pace, 30);
      }
    }
  }
  game.enemies = game.enemies.filter(({ y, health }) => health > 0 && y < HEIGHT + 60);
}
