import { composeStory } from '@storybook/react-vite';
import { screen } from '@testing-library/dom';
import { describe, expect, test, vi } from 'vitest';
import { page as browserPage } from 'vitest/browser';
import preview from '../../.storybook/preview';
import { quietErrors } from '../support/boundary.jsx';
import { mountPage } from '../support/page.js';
import { play, stories } from '../support/stories.jsx';

const KNOBS = 'Story';
const kindOf = ({ control }) => control?.type ?? control;

/** Values that a control offers, other than the one that it has. */
function othersOf(argType, value) {
  const { control, options } = argType;
  const offered = {
    range: [control.min, control.max],
    number: [value + 20],
    boolean: [!value],
    color: ['#00ff80'],
    text: [`${value}L9 9`],
  };
  return (options ?? offered[kindOf(argType)]).filter((other) => other !== value);
}

/** All that can be seen of a story. */
const lookOf = ({ root, page }) =>
  `${root.readPixels().data.join()} ${page.element.querySelector('label')?.parentElement.outerHTML}`;

const QUICKLY = { pixelRatio: 0.25, steps: 4 };

describe.each(stories)('$name', ({ story, meta }) => {
  const Story = composeStory(story, meta, preview);
  const { args, argTypes, parameters } = Story;

  test.each(Object.keys(args))('has a control for %s that changes what is seen', async (name) => {
    const [others, first] = [othersOf(argTypes[name], args[name]), await play(story, QUICKLY)];
    const before = lookOf(first);
    for (const other of others)
      if (lookOf({ ...first, root: await first.show({ ...args, [name]: other }) }) !== before) return;
    // Some show only as time passes.
    const looks = [];
    for (const other of others.slice(0, 2))
      looks.push(lookOf(await play({ ...story, args: { ...args, [name]: other } }, QUICKLY)));
    expect(looks.some((look) => look !== before)).toBe(true);
  });

  test('has a meaning and a default for each prop', () => {
    const props = Object.values(argTypes).filter(({ table }) => table.category !== KNOBS);
    expect(props.filter(({ description, table }) => !description || !table.defaultValue?.summary)).toEqual([]);
  });

  test('has sliders with round steps, which can reach their first values', () => {
    const isRound = ({ name, control: { min, max, step } }) => {
      const steps = (args[name] - min) / step;
      return (
        !/\.\d{4}/.test([min, max, step].join()) &&
        steps >= 0 &&
        args[name] <= max &&
        Math.abs(steps - Math.round(steps)) < 1e-6
      );
    };
    expect(Object.values(argTypes).filter((each) => kindOf(each) === 'range' && !isRound(each))).toEqual([]);
  });

  test('shows its whole code from the start, and says where its art is', () => {
    expect(parameters.docs.source.originalSource).toContain(parameters.snippet);
    expect(parameters.snippet.startsWith('// Copy')).toBe(
      /["'`](art|maps|models|rpg|shooter|editor)\//.test(parameters.snippet),
    );
  });

  test('fits 390 pixels, and recovers from a bad value', async () => {
    quietErrors();
    await browserPage.viewport(390, 700);
    const page = mountPage(parameters.layout === 'fullscreen' ? '' : 'padding: 16px');
    page.render(<Story />);
    await vi.waitFor(() => {
      for (const element of page.element.querySelectorAll('canvas, button')) {
        const { left, right } = element.getBoundingClientRect();
        expect([left >= 0, right <= 390]).toEqual([true, true]);
      }
      expect(page.element.querySelector('canvas').getBoundingClientRect().width).toBeGreaterThan(300);
    }, 10_000);

    const name = Object.keys(argTypes).find((each) => kindOf(argTypes[each]) === 'color');
    if (!name) return;
    page.render(<Story {...{ [name]: 'g' }} />);
    expect((await screen.findByRole('alert')).textContent).toContain('"g"');
    page.render(<Story {...{ [name]: 'gold' }} />);
    expect([screen.queryByRole('alert'), page.element.querySelectorAll('canvas').length]).toEqual([null, 1]);
  });

  test.runIf(argTypes.alpha)('still shows its subject with alpha off', async () => {
    const playing = await play({ ...story, args: { ...args, alpha: false } }, QUICKLY);
    const shown = lookOf(playing);
    await playing.show({ ...args, visible: false });
    expect(lookOf(playing) === shown).toBe(false);
  });
});
