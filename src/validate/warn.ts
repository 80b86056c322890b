declare const process: { env: { NODE_ENV?: string } };

/** Prints in development only. Bundlers replace `process.env.NODE_ENV`, as React needs them to. */
export function warn(message: string): void {
  if (process.env.NODE_ENV !== 'production') console.warn(`multiplane: ${message}`);
}
