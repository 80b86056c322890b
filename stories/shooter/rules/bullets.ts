import { HEIGHT, MOST_BULLETS, STEP, WIDTH, type Body, type Game } from './state';

type Bullets = Game['bullets'];

export const ROSE = 0;
export const GOLD = 1;
export const VIOLET = 2;

/** It starts `offset` away from `from`, along its heading. */
export function fire(bullets: Bullets, kind: number, from: Body, heading: number, speed: number, offset = 0): void {
  if (bullets.count === MOST_BULLETS) return;
  const i = bullets.count++;
  bullets.kind[i] = kind;
  bullets.x[i] = from.x + Math.cos(heading) * offset;
  bullets.y[i] = from.y + Math.sin(heading) * offset;
  bullets.speedX[i] = Math.cos(heading) * speed;
  bullets.speedY[i] = Math.sin(heading) * speed;
}

/** Removes those that `goes` picks, and keeps the order of the rest, so that none jumps in front of another. */
export function removeBullets(bullets: Bullets, goes: (x: number, y: number) => boolean): void {
  const { x, y, speedX, speedY, kind } = bullets;
  let kept = 0;
  for (let i = 0; i < bullets.count; i++) {
    if (goes(x[i]!, y[i]!)) continue;
    x[kept] = x[i]!;
    y[kept] = y[i]!;
    speedX[kept] = speedX[i]!;
    speedY[kept] = speedY[i]!;
    kind[kept++] = kind[i]!;
  }
  bullets.count = kept;
}

export function moveBullets(bullets: Bullets): void {
  for (let i = 0; i < bullets.count; i++) {
    bullets.x[i]! += bullets.speedX[i]! * STEP;
    bullets.y[i]! += bullets.speedY[i]! * STEP;
  }
  removeBullets(bullets, (x, y) => x < -12 || y < -12 || x > WIDTH + 12 || y > HEIGHT + 12);
}

export function anyBulletWithin({ count, x, y }: Bullets, at: Body, radius: number): boolean {
  for (let i = 0; i < count; i++) if ((x[i]! - at.x) ** 2 + (y[i]! - at.y) ** 2 < radius ** 2) return true;
  return false;
}
