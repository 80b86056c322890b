import { KINDS } from './enemies';
import { PLAYER_SPEED } from './player';
import { distance, HEIGHT, WIDTH, type Body, type Game } from './state';

const WAYS = [0, -1, 1].flatMap((x) => [0, -1, 1].map((y) => ({ x, y })));
/** The moments ahead that it looks at, in seconds. It plans to move only until the third. */
const MOMENTS = [0.03, 0.08, 0.15, 0.25, 0.4];

/** Which way to steer: away from what will be near, and else under something to shoot. */
export function autopilot({ player, bullets, enemies, boss }: Game): Body {
  const near: number[] = [];
  for (let i = 0; i < bullets.count; i++)
    if (Math.abs(bullets.x[i]! - player.x) + Math.abs(bullets.y[i]! - player.y) < 150) near.push(i);
  const prey = boss ?? enemies.find(({ y }) => y > 40 && y < player.y - 120);
  const post = { x: prey?.x ?? WIDTH / 2, y: HEIGHT - 110 };

  function costOf(way: Body): number {
    const speed = PLAYER_SPEED / (Math.hypot(way.x, way.y) || 1);
    let cost = way.x || way.y ? 0.12 : 0;
    for (const moment of MOMENTS) {
      const travel = speed * Math.min(moment, MOMENTS[2]!);
      const at = { x: player.x + way.x * travel, y: player.y + way.y * travel };
      for (const i of near) {
        const gap =
          (bullets.x[i]! + bullets.speedX[i]! * moment - at.x) ** 2 +
          (bullets.y[i]! + bullets.speedY[i]! * moment - at.y) ** 2;
        cost += Math.exp(-gap / 160) / moment;
      }
      for (const enemy of enemies) cost += Math.max(KINDS[enemy.kind].radius + 55 - distance(enemy, at), 0) / 10;
      cost += distance(at, post) / 600;
    }
    return cost;
  }
  const costs = WAYS.map(costOf);
  return WAYS[costs.indexOf(Math.min(...costs))]!;
}
