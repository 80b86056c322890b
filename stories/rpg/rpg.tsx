import { Canvas, Layer, useFrame } from 'multiplane';
import { Suspense, useReducer, useState } from 'react';
import { useHour } from './daylight';
import { Dialogue, Inventory, LoadingScreen, SLOTS, StatusBar } from './menus';
import { PlayerInput, type Command } from './player-input';
import { advanceQuest, NEW_QUEST, type Quest } from './quest';
import { Room } from './room';

const LETTERS_A_SECOND = 50;
const standStill = () => ({ x: 0, y: 0 });

interface RpgProps {
  /** The hour and the state that it starts from. */
  hour?: number;
  begin?: Quest;
}

/** The whole game. It fits its parent. */
export const Rpg = (props: RpgProps) => (
  <Canvas width={384} height={216} fit="contain" pixelArt="strict" antialias={false} background="#171430">
    <Suspense fallback={<LoadingScreen />}>
      <Adventure {...props} />
    </Suspense>
  </Canvas>
);

export function Adventure({ hour: firstHour = 16, begin = NEW_QUEST }: RpgProps) {
  const [quest, dispatch] = useReducer(advanceQuest, begin);
  const [near, setNear] = useState<string>();
  const [typed, setTyped] = useState(0);
  const [slot, setSlot] = useState(0);
  const hour = useHour(firstHour);
  const { talk, bag, bagOpen } = quest;
  const typing = !!talk && typed < talk.lines[0]!.length;
  const busy = !!talk || bagOpen;
  useFrame((delta) => setTyped(typed + delta * LETTERS_A_SECOND), { enabled: typing });

  function act(): void {
    setTyped(typing ? Infinity : 0);
    if (bagOpen) dispatch({ kind: 'bag' });
    else if (talk && !typing) dispatch({ kind: 'read' });
    else if (!talk && near) dispatch({ kind: 'meet', name: near });
  }

  function obey(command: Command): void {
    if (command === 'act') act();
    else if (command === 'bag') dispatch({ kind: 'bag' });
    else if (bagOpen) setSlot((slot + (command === 'left' || command === 'up' ? SLOTS - 1 : 1)) % SLOTS);
  }

  return (
    <PlayerInput onCommand={obey}>
      {(heading) => (
        <>
          <Suspense fallback={<LoadingScreen />}>
            <Room
              key={quest.room}
              quest={quest}
              hour={hour}
              heading={busy ? standStill : heading}
              near={busy ? undefined : near}
              onNear={setNear}
              onDoor={(room) => dispatch({ kind: 'enter', room })}
            />
          </Suspense>
          <Layer priority="topmost">
            <StatusBar hour={hour} carried={bag.length} onBag={() => obey('bag')} />
            {talk && <Dialogue talk={talk} typed={typed} />}
            {bagOpen && <Inventory bag={bag} chosen={slot} onChoose={setSlot} />}
          </Layer>
        </>
      )}
    </PlayerInput>
  );
}
