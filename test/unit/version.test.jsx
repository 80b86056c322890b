import { render } from '@testing-library/react';
import { Canvas } from 'multiplane';
import { renderScene } from 'multiplane/testing';
import { expect, test, vi } from 'vitest';
import { quietErrors } from '../support/boundary.jsx';

vi.mock('react', async (original) => ({ ...(await original()), version: '18.3.1', use: undefined }));

test('an unsupported React is named', () => {
  quietErrors();
  const message = 'multiplane needs React 19, and this app has React 18.3.1.';
  expect(() => render(<Canvas />)).toThrow(message);
  expect(() => renderScene(null)).toThrow(message);
});
