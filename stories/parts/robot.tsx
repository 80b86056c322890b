import { Group, Sprite } from 'multiplane';

/** A figure of six overlapping parts, kept together as written. */
export function Robot() {
  return (
    <Group sort="tree">
      <Sprite src="art/limb.svg" x={-15} y={30} anchor={[0.5, 0.17]} rotation={0.12} />
      <Sprite src="art/limb.svg" x={15} y={30} anchor={[0.5, 0.17]} rotation={-0.12} />
      <Sprite src="art/limb.svg" x={32} y={-28} anchor={[0.5, 0.17]} rotation={-2.3} />
      <Sprite src="art/torso.svg" />
      <Sprite src="art/head.svg" y={-58} rotation={-0.1} />
      <Sprite src="art/limb.svg" x={-32} y={-28} anchor={[0.5, 0.17]} rotation={-0.6} />
    </Group>
  );
}
