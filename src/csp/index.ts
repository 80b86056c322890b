'use client';

// For a page whose Content Security Policy lacks 'unsafe-eval'. Importing this makes every root draw through Plotly's
// build of regl, which takes its code ready made.
import createRegl from '@plotly/regl';
import { cachedCode } from '#vendor/regl-code';
import { reglBuild } from '../backends/webgl/regl-build.js';

reglBuild.create = (options) => createRegl({ ...options, cachedCode } as never) as never;
