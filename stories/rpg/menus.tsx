import { Rect, Text, useProgress, useSize, type ScenePointerEvent } from 'multiplane';
import { Flex } from 'multiplane/layout';
import { Art, GOLD, Lettering, Panel } from './art';
import { ITEMS, type Talk } from './quest';

export const SLOTS = 6;

/** A press on a button is not for the stick under it. */
const button = (onClick: () => void) => ({
  cursor: 'pointer',
  onPointerDown: ({ stopPropagation }: ScenePointerEvent) => stopPropagation(),
  onClick({ stopPropagation }: ScenePointerEvent) {
    stopPropagation();
    onClick();
  },
});

/** It cannot wait for any file, so it has a CSS font. */
export function LoadingScreen() {
  const { loaded, total } = useProgress();
  const { width, height } = useSize();
  return (
    <Rect
      role="progressbar"
      aria-label="Loading"
      aria-valuenow={loaded}
      aria-valuemax={total}
      tabIndex={-1}
      x={width / 2}
      y={height / 2 + 16}
      width={124}
      height={8}
      fill="#3b3560"
    >
      <Rect x={-60} anchor={[0, 0.5]} width={(120 * loaded) / Math.max(total, 1)} height={4} fill={GOLD} />
      <Text y={-24} font="serif" fontSize={24} fontWeight="bold" color={GOLD}>
        Lanternwick
      </Text>
    </Rect>
  );
}

export function StatusBar({ hour, carried, onBag }: { hour: number; carried: number; onBag: () => void }) {
  const time = [Math.floor(hour), Math.floor((hour % 1) * 6 + 0.01) * 10]
    .map((part) => String(part).padStart(2, '0'))
    .join(':');
  return (
    <Flex x={4} y={4} gap={2}>
      <Panel padding={[4, 7]}>
        <Lettering>{time}</Lettering>
      </Panel>
      <Panel aria-label="Bag" tabIndex={-1} padding={[4, 6]} gap={3} alignItems="center" {...button(onBag)}>
        <Art frame="bag" />
        <Lettering>{carried}</Lettering>
      </Panel>
    </Flex>
  );
}

export function Dialogue({ talk: { speaker, lines }, typed }: { talk: Talk; typed: number }) {
  const line = lines[0]!;
  return (
    <Flex width="100%" height="100%" padding={[6, 40]} alignItems="flex-end">
      <Panel
        role="status"
        tabIndex={-1}
        position="relative"
        flexGrow={1}
        minHeight={50}
        padding={[6, 10]}
        flexDirection="column"
      >
        <Lettering color="#9fd8ff">{speaker}</Lettering>
        <Lettering name="line" reveal={typed}>
          {line.split('*').map((words, i) => (
            <Text key={i} color={i % 2 ? GOLD : undefined}>
              {words}
            </Text>
          ))}
        </Lettering>
        <Flex position="absolute" right={8} bottom={6} visible={typed >= line.length}>
          <Art frame="arrow" />
        </Flex>
      </Panel>
    </Flex>
  );
}

export function Inventory({
  bag,
  chosen,
  onChoose,
}: {
  bag: readonly string[];
  chosen: number;
  onChoose: (slot: number) => void;
}) {
  const { title = 'Nothing', about = 'There is room for more.' } = ITEMS[bag[chosen]!] ?? {};
  return (
    <Flex width="100%" height="100%" justifyContent="center" alignItems="center">
      <Panel
        role="listbox"
        aria-label="Inventory"
        tabIndex={-1}
        width={204}
        height={100}
        padding={[7, 10]}
        gap={3}
        flexDirection="column"
      >
        <Lettering color="#9fd8ff">Your bag</Lettering>
        <Flex justifyContent="space-between">
          {Array.from({ length: SLOTS }, (_, i) => (
            <Panel
              key={i}
              frame={i === chosen ? 'slot-chosen' : 'slot'}
              role="option"
              aria-label={ITEMS[bag[i]!]?.title ?? 'Empty'}
              aria-selected={i === chosen}
              tabIndex={-1}
              width={28}
              height={28}
              justifyContent="center"
              alignItems="center"
              {...button(() => onChoose(i))}
            >
              {bag[i] && <Art frame={bag[i]} scale={2} />}
            </Panel>
          ))}
        </Flex>
        <Lettering>
          <Text color={GOLD}>{title}</Text>
          {`\n${about}`}
        </Lettering>
      </Panel>
    </Flex>
  );
}
