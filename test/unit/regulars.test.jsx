import { Sprite } from 'multiplane';
import { createRef } from 'react';
import { expect, test, vi } from 'vitest';
import { plannedRoot } from '../support/stage.js';

test('regular movers are fetched once in a frame, however often it reads where things are', () => {
  const sprite = createRef();
  const root = plannedRoot(<Sprite ref={sprite} width={4} height={4} />);
  root.advance(1 / 60);
  const search = vi.spyOn(root.stage.scene.moves.regulars.nodes, 'indexOf');
  for (let frame = 1; frame <= 3; frame++) {
    for (let x = 1; x <= 5; x++) {
      sprite.current.x = x;
      expect(sprite.current.toCanvas(0, 0).x).toBe(x);
    }
    root.advance(1 / 60);
    expect(search).toHaveBeenCalledTimes(frame);
  }
});
