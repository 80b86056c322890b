import { createRoot } from 'multiplane';
import { expect, test } from 'vitest';

// A policy cannot be lifted, so this test has a page to itself.
test('a Content Security Policy that stops regl is named', () => {
  const content = "script-src 'self' 'unsafe-inline' blob:";
  document.head.append(
    Object.assign(document.createElement('meta'), { httpEquiv: 'Content-Security-Policy', content }),
  );
  expect(() => createRoot(document.createElement('canvas'))).toThrow("import 'multiplane/csp'");
});
