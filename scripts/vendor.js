// Builds the modules behind `#vendor/*` in package.json.
await import('./vendor/readers.js');
await import('./vendor/reconciler.js');
await import('./vendor/regl.js');
