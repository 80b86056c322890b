import { Carrier } from '../render/carrier.js';
import type { Feature } from './feature.js';

/** For the elements by which a world is panned and zoomed. */
export const panningFeature: Feature = {
  name: 'panning',
  render(extensions) {
    extensions.Carrier = Carrier;
  },
};
