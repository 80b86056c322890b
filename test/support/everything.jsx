import { Draw } from 'multiplane/regl';
import { AllButDraw } from './all-but-draw.jsx';
import { square } from './square.js';

/** One of each element, on 64 x 64. */
export const Everything = (props) => (
  <>
    <Draw x={34} y={58} {...square([0, 1, 1, 1])} />
    <AllButDraw {...props} />
  </>
);
