import { Sprite } from 'multiplane';
import { useState } from 'react';
import refresh from 'react-refresh/runtime';
import { expect, test } from 'vitest';
import { freshRoot, pixelsOf } from '../support/pixels.js';

refresh.injectIntoGlobalHook(window);

test('Fast Refresh swaps a component in the scene and keeps its state', () => {
  let setColor;
  function versionWith(opacity) {
    function Ship() {
      const [color, set] = useState('red');
      setColor = set;
      return <Sprite color={color} opacity={opacity} />;
    }
    refresh.register(Ship, 'ship');
    return Ship;
  }
  const root = freshRoot();
  const Ship = versionWith(1);
  root.render(<Ship />);
  setColor('lime');
  versionWith(0.2);
  refresh.performReactRefresh();
  expect(pixelsOf(root).at(4, 4)).toEqual([0, 51, 0, 255]);
});
