// This has a file to itself, since the engine of layout starts once for a page.
import { Canvas, Html } from 'multiplane';
import { Flex } from 'multiplane/layout';
import { expect, test } from 'vitest';
import { mountPage } from '../support/page.js';

test('an input in the first box of a page gets its autoFocus, and shows once it is in its place', async () => {
  const page = mountPage();
  page.render(
    <Canvas width={200} height={100}>
      <Flex role="dialog" padding={10}>
        <Html>
          <input autoFocus />
        </Html>
      </Flex>
    </Canvas>,
  );
  const input = page.element.querySelector('input');
  const shows = () => input.checkVisibility({ opacityProperty: true });
  expect([document.activeElement === input, shows()]).toEqual([true, false]);
  await expect.poll(shows).toBe(true);
  expect(document.activeElement).toBe(input);
});
