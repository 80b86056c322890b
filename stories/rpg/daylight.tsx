import { Light, useFrame, type TileMapAsset } from 'multiplane';
import { useState } from 'react';

const SECONDS_AN_HOUR = 5;

/** The hour of the day, from 0 to 24, in steps of five minutes. */
export function useHour(first: number): number {
  const [hour, setHour] = useState(first);
  useFrame((_, time) => setHour((first + Math.floor((time / SECONDS_AN_HOUR) * 12) / 12) % 24));
  return hour;
}

/** The light of the sky at some hours, as red, green and blue. */
// prettier-ignore
const SKY = [[0, 84, 96, 168], [4.5, 84, 96, 168], [6, 236, 176, 176], [8, 255, 255, 255], [16.5, 255, 255, 255], [18.5, 255, 190, 140], [20.5, 84, 96, 168], [24, 84, 96, 168]];

export function skyAt(hour: number): number {
  const next = SKY.findIndex(([at]) => at! > hour);
  const [from, to] = [SKY[next - 1]!, SKY[next]!];
  const share = (hour - from[0]!) / (to[0]! - from[0]!);
  return [1, 2, 3].reduce((rgb, i) => rgb * 256 + Math.round(from[i]! + (to[i]! - from[i]!) * share), 0);
}

/** From 0 by day to 1 at night. */
export const darknessAt = (hour: number) => Math.min(Math.max((Math.abs(hour - 12.5) - 5.5) / 2, 0), 1);

export const lampsOf = (map: TileMapAsset) =>
  map.objects.filter(({ tile }) => tile !== undefined && map.tileInfo(tile)?.class === 'lamp');

/** The sky, and a light for each tile object whose class is `lamp`. */
export function Daylight({ map, hour }: { map: TileMapAsset; hour: number }) {
  const { indoors } = map.properties;
  return (
    <>
      <Light kind="ambient" color={indoors ? '#b8a8b8' : skyAt(hour)} />
      {lampsOf(map).map(({ id, x, y }) => (
        <Light
          key={id}
          kind="point"
          x={x}
          y={y - 10}
          color="#ffc078"
          range={84}
          intensity={indoors ? 1.1 : darknessAt(hour) * 1.5}
        />
      ))}
    </>
  );
}
