import type { InitializationOptions, Regl } from 'regl';
import createRegl from 'regl/dist/regl.min.js';

/** What makes the back end's regl. `multiplane/csp` puts one here that generates no code. */
export const reglBuild: { create: (options: InitializationOptions) => Regl } = { create: createRegl };
