import { Group, TileMap, useFrame, useTileMap, type GroupNode, type Point } from 'multiplane';
import { useMemo, useRef, useState } from 'react';
import { FollowingCamera } from '../recipes/plumbing/following-camera';
import { Art } from './art';
import { facingOf, Mark, Person, type Facing } from './characters';
import { Daylight } from './daylight';
import { Minimap } from './minimap';
import type { Quest } from './quest';
import { contains, obstaclesOf, walk } from './walking';

/** In pixels a second, and how near the hero must be to talk. */
const PACE = 72;
const REACH = 22;

/** The classes of the marks that can be talked to. */
const MEETABLE = ['person', 'ghost', 'item', 'chest'];

interface RoomProps {
  quest: Quest;
  hour: number;
  /** Which way the player is pushing. */
  heading: () => Point;
  /** The name of the mark that is within reach, and how to report another. */
  near: string | undefined;
  onNear: (name: string | undefined) => void;
  onDoor: (room: string) => void;
}

/** One map, with all who are in it. */
export function Room({ quest: { room, from, found }, hour, heading, near, onNear, onDoor }: RoomProps) {
  const map = useTileMap(`rpg/${room}.tmj`);
  const hero = useRef<GroupNode>(null);
  const [facing, setFacing] = useState<Facing>('down');
  const [walking, setWalking] = useState(false);
  const marks = useMemo(
    () => map.objects.filter((mark) => MEETABLE.includes(mark.class) && !found.includes(mark.name)),
    [map, found],
  );
  const obstacles = useMemo(() => obstaclesOf(map, marks), [map, marks]);
  const arrival = map.objects.find((mark) => mark.class === 'arrival' && mark.name === from);
  if (!arrival) throw new Error(`rpg/${room}.tmj has no object of the class "arrival" that is named "${from}".`);

  useFrame((delta) => {
    const [feet, push] = [hero.current!, heading()];
    const length = Math.hypot(push.x, push.y);
    const share = (PACE * delta) / Math.max(length, 1);
    walk(feet, { x: push.x * share, y: push.y * share }, map.bounds, obstacles);
    setWalking(length > 0);
    if (length > 0) setFacing(facingOf(push));
    onNear(marks.find(({ x, y }) => Math.hypot(x - feet.x, y - feet.y) < REACH)?.name);
    const door = map.objects.find((mark) => mark.class === 'door' && contains(mark, feet));
    if (door) onDoor(door.name);
  });

  const pointed = marks.find(({ name }) => name === near);
  return (
    <>
      <FollowingCamera target={hero} bounds={map.bounds}>
        <Daylight map={map} hour={hour} />
        <TileMap src={map} layers={['ground']} lit />
        <Group priority="player" sort="y">
          <TileMap name="things" src={map} layers={['things']} ySort lit />
          {marks.map((mark) => (
            <Mark key={mark.id} mark={mark} found={found} />
          ))}
          <Person ref={hero} who="hero" x={arrival.x} y={arrival.y} facing={facing} walking={walking} />
        </Group>
        {pointed && (
          <Art frame="arrow" priority="bullet" x={pointed.x} y={pointed.y - (pointed.class === 'ghost' ? 34 : 22)} />
        )}
      </FollowingCamera>
      {!map.properties.indoors && <Minimap map={map} hero={hero} />}
    </>
  );
}
