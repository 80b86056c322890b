// One line in a test runner's set-up, which makes every `<Canvas>` of the suite headless.
import { makeHeadless } from './headless.js';

makeHeadless();
