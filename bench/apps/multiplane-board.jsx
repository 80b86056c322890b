// The board as a user writes it: every note is mounted, and nothing is culled by hand.
import { Camera, Circle, createRoot, Group, Path, Rect, Text } from 'multiplane';
import { createRef, memo, useImperativeHandle, useState } from 'react';
import { HEIGHT, range, WIDTH } from '../page/world.js';
import { boardScene, CURVE, DOT, FILL, HOVERED, KEPT, LABEL, NOTE, PAPER, SHADOW } from './board.js';

const Note = memo(function Note({ x, y, label, ref }) {
  return (
    <Group ref={ref} x={x} y={y}>
      <Rect
        name="paper"
        width={NOTE.width}
        height={NOTE.height}
        anchor={0}
        cornerRadius={NOTE.radius}
        fill={FILL}
        shadow={SHADOW}
      />
      <Text x={LABEL.x} y={LABEL.y} anchor={0} fontSize={NOTE.fontSize} color={LABEL.color} text={label} />
      <Circle x={DOT.x} y={DOT.y} radius={DOT.radius} fill={DOT.color} />
      <Path d={CURVE.d} stroke={CURVE.color} strokeWidth={CURVE.width} />
    </Group>
  );
});

/** They have a state of their own, since React would otherwise go through all the notes for each. */
function AddedNotes({ ref }) {
  const [notes, setNotes] = useState([]);
  useImperativeHandle(
    ref,
    () => (note) => setNotes((old) => [...old.slice(1 - KEPT), { ...note, id: (old.at(-1)?.id ?? 0) + 1 }]),
  );
  return notes.map(({ id, ...note }) => <Note key={id} {...note} />);
}

export const board = boardScene((canvas, { middle, noteAt }, count) => {
  const options = { width: WIDTH, height: HEIGHT, pixelRatio: 1, antialias: false, background: PAPER };
  const root = createRoot(canvas, { ...options, frameloop: 'manual' });
  const [camera, held, add] = [createRef(), createRef(), createRef()];
  let hovered;
  root.render(
    <Camera ref={camera}>
      {range(count).map((i) => (
        <Note key={i} ref={i === middle ? held : undefined} {...noteAt(i)} />
      ))}
      <AddedNotes ref={add} />
    </Camera>,
  );
  return {
    view: ({ x, y, zoom }) => Object.assign(camera.current, { x, y, zoom }),
    dragged: (to) => Object.assign(held.current, to),
    added: (note) => add.current(note),
    pointer({ x, y }) {
      const paper = root.hitTest(x, y).find(({ name }) => name === 'paper');
      if (hovered) hovered.fill = FILL;
      if ((hovered = paper)) hovered.fill = HOVERED;
    },
    draw: () => root.advance(1 / 60),
  };
});
