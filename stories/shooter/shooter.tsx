import { Canvas, Clock, Group, useFrame } from 'multiplane';
import { useReducer, useState } from 'react';
import { advance, togglePause } from './rules/game';
import { createGame, HEIGHT, STEP, WIDTH, type Game } from './rules/state';
import { Controls } from './scene/controls';
import { BossCraft, EnemyCraft, PlayerShip } from './scene/craft';
import { Explosions } from './scene/explosions';
import { Bullets, Shots } from './scene/gunfire';
import { Hud } from './scene/hud';
import { Landscape } from './scene/landscape';

/** The whole game. It fits its parent. `begin` makes the state that it starts from. */
export function Shooter({ begin = createGame }: { begin?: () => Game }) {
  const [game] = useState(begin);
  return (
    <Canvas width={WIDTH} height={HEIGHT} fit="contain" background="#0b1030">
      <Playfield game={game} />
    </Canvas>
  );
}

function Playfield({ game }: { game: Game }) {
  const [, redraw] = useReducer((frames: number) => frames + 1, 0);
  useFrame((delta) => {
    advance(game, delta);
    redraw();
  });
  const { mode, stage, player, enemies, boss, shots, bullets, shake } = game;
  const time = game.tick * STEP;
  return (
    <Controls game={game}>
      <Clock speed={mode === 'paused' ? 0 : 1}>
        <Group name="field" x={Math.sin(time * 91) * shake * 9} y={Math.cos(time * 73) * shake * 9}>
          <Landscape stage={stage} time={time} />
          {enemies.map((enemy) => (
            <EnemyCraft key={enemy.id} {...enemy} />
          ))}
          {boss && <BossCraft boss={boss} />}
          {player.shields > 0 && <PlayerShip player={player} time={time} />}
          <Shots shots={shots} />
          <Bullets bullets={bullets} />
          <Explosions game={game} />
        </Group>
      </Clock>
      <Hud game={game} onPause={() => togglePause(game)} />
    </Controls>
  );
}
