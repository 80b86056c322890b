import { version } from 'react';

/** The reconciler reaches into React, and with an older one it fails far from the cause. */
export function checkReact(): void {
  if (/^19\.([3-9]|\d\d)/.test(version)) return;
  throw new Error(
    `multiplane needs React 19.3, and this app has React ${version}. Install react@19.3 and react-dom@19.3.`,
  );
}
