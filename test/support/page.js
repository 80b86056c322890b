import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { onTestFinished } from 'vitest';

/** A react-dom root in the document, with React's real scheduling and not `act`'s. */
export function mountPage(style = '') {
  const element = document.body.appendChild(document.createElement('div'));
  element.style.cssText = style;
  const root = createRoot(element);
  onTestFinished(() => {
    root.unmount();
    element.remove();
  });
  return { element, render: (children) => flushSync(() => root.render(children)) };
}
