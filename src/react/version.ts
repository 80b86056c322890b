import { version } from 'react';

/** The reconciler reaches into React, and with another major version it fails far from the cause. */
export function checkReact(): void {
  if (version.startsWith('19.')) return;
  throw new Error(`multiplane needs React 19, and this app has React ${version}. Install react@19 and react-dom@19.`);
}
