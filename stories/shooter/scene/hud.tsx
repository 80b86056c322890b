import { Fade, Group, Layer, Rect, Sprite, Text, type TextProps } from 'multiplane';
import { BOSS_ARRIVES } from '../rules/enemies';
import { HEIGHT, SHIELDS, STEP, WIDTH, type Game } from '../rules/state';
import { landOf } from './lands';

const INK = '#0b1030';

const Words = (props: TextProps) => (
  <Text fontSize={15} fontWeight={700} letterSpacing={1.5} stroke={INK} strokeWidth={4} {...props} />
);

function Banner({ title, line, color = 'white' }: { title: string; line: string; color?: string }) {
  return (
    <Group role="status" tabIndex={-1} x={WIDTH / 2} y={HEIGHT * 0.53}>
      <Rect width={WIDTH + 8} height={104} fill="#0b1030b0" stroke="#5ee6ff80" />
      <Words y={-14} fontSize={44} fontWeight={900} fontStyle="italic" letterSpacing={4} color={color} text={title} />
      <Words y={30} fontSize={13} color="#a9ecff" text={line} />
    </Group>
  );
}

function bannerOf({ mode, tick, stage, cleared, score }: Game) {
  const time = tick * STEP;
  if (mode === 'title') return <Banner title="OVERCAST" line="PRESS A KEY OR TAP · ARROWS OR DRAG TO FLY" />;
  if (mode === 'paused') return <Banner title="PAUSED" line="PRESS P OR TAP TO GO ON" />;
  if (mode === 'over')
    return <Banner title="SHOT DOWN" line={`${score} POINTS · ENTER OR TAP TO FLY AGAIN`} color="#ff8a7a" />;
  if (cleared) return <Banner title="CLEAR" line="ONE SHIELD MENDED" color="#ffe27a" />;
  if (time < 1.6) return <Banner title={`STAGE ${stage}`} line={landOf(stage).name.toUpperCase()} />;
  if (Math.abs(time - BOSS_ARRIVES) < 1)
    return <Banner title="WARNING" line="SOMETHING LARGE IS CLOSING IN" color="#ff6a5e" />;
  return null;
}

export function Hud({ game, onPause }: { game: Game; onPause: () => void }) {
  const { mode, score, player, boss, curtain } = game;
  return (
    <Layer priority="topmost">
      <Fade name="curtain" color={INK} opacity={Math.max(curtain, mode === 'paused' || mode === 'over' ? 0.55 : 0)} />
      <Sprite src="shooter/mist.svg" anchor={0} width={WIDTH} height={110} color={INK} opacity={0.75} />
      <Words
        name="score"
        x={16}
        y={26}
        anchor={[0, 0.5]}
        font="monospace"
        fontSize={22}
        text={String(score).padStart(7, '0')}
      />
      {Array.from({ length: SHIELDS }, (_, i) => (
        <Sprite
          key={i}
          src="shooter/player.svg"
          x={WIDTH - 72 - i * 24}
          y={26}
          width={22}
          opacity={i < player.shields ? 1 : 0.2}
        />
      ))}
      {(mode === 'playing' || mode === 'paused') && (
        <Rect
          aria-label="Pause"
          x={WIDTH - 28}
          y={26}
          width={32}
          cornerRadius={8}
          fill="#ffffff30"
          hitArea={{ radius: 28 }}
          cursor="pointer"
          onPointerDown={(event) => event.stopPropagation()}
          onClick={onPause}
        >
          <Rect x={-4} width={4} height={14} />
          <Rect x={4} width={4} height={14} />
        </Rect>
      )}
      {boss && boss.health > 0 && (
        <Rect x={16} y={52} anchor={0} width={WIDTH - 32} height={6} cornerRadius={3} fill="#0b1030a0">
          <Rect
            anchor={0}
            width={((WIDTH - 32) * boss.health) / boss.fullHealth}
            height={6}
            cornerRadius={3}
            fill="#ff5470"
          />
        </Rect>
      )}
      {bannerOf(game)}
    </Layer>
  );
}
