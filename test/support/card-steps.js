import { screen } from '@testing-library/dom';
import { expect } from 'vitest';

const status = () => screen.getByRole('status').textContent;
const labels = () => screen.getAllByRole('button').flatMap((button) => button.getAttribute('aria-label') ?? []);
const focused = () => document.activeElement.getAttribute('aria-label');

/** Wins the card game by both the pointer and the keyboard. `drag` takes two labels, and `type` a key sequence. */
export async function expectWin({ drag, type }) {
  await drag('8 of clubs', 'Pile of 5 of hearts');
  expect(status()).toBe('The 8 of clubs does not go on the 5 of hearts.');
  expect(labels()).toHaveLength(7);
  expect(screen.queryByRole('button', { pressed: true })).toBeNull();
  for (const keys of ['{Enter}{Enter}', '{Enter}{Escape}']) {
    screen.getByRole('button', { name: '8 of clubs' }).focus();
    await type(keys);
    expect(screen.queryByRole('button', { pressed: true })).toBeNull();
  }

  await drag('9 of hearts', 'Pile of 5 of hearts');
  await drag('3 of clubs', 'Pile of 3 of spades');
  expect(status()).toBe('3 to go.');
  expect(labels()).toEqual([
    '9 of diamonds',
    '8 of clubs',
    '2 of diamonds',
    'Pile of 9 of hearts',
    'Pile of 3 of clubs',
  ]);

  screen.getByRole('button', { name: '9 of diamonds' }).focus();
  await type('{Enter}');
  expect(screen.getByRole('button', { pressed: true })).toBe(document.activeElement);
  await type('{Tab}{Tab}{Tab}');
  expect(focused()).toBe('Pile of 9 of hearts');
  await type(' ');
  expect(focused()).toBe('Pile of 9 of diamonds');

  await drag('8 of clubs', 'Pile of 3 of clubs');
  await drag('2 of diamonds', 'Pile of 9 of diamonds');
  expect(status()).toBe('You win.');
  screen.getByRole('button', { name: 'Deal again' }).focus();
  await type('{Enter}');
  expect(labels()).toHaveLength(7);
}
