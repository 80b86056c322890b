import { LAMP_WALLS, SUN_WALLS } from '../../frame/lights.js';
import type { Feature } from '../feature.js';
import { lightsFeature } from '../lights/index.js';
import { Lights } from '../lights/lights.js';
import { PAST_WALLS } from './shader.js';
import type { OutlinesOf } from './wall.js';
import { WallShadows } from './wall-shadows.js';

// The shadows of flat elements. No picture is drawn of them. Each lamp gets the segments of the walls around it, sorted by
// direction, and a pixel tests the few that lie its way. So they are exact at any zoom, and a pan changes nothing.

export const wallsFeature = (outlinesOf: OutlinesOf): Feature => ({
  name: 'walls',
  requires: [lightsFeature],
  render(extensions) {
    extensions.instanceOf(Lights).shadowKinds.push({
      bits: LAMP_WALLS | SUN_WALLS,
      glsl: () => PAST_WALLS,
      create: (world) => new WallShadows(world, outlinesOf),
    });
  },
});
