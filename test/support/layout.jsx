import { Flex } from 'multiplane/layout';
import { sharedRoot } from './pixels.js';

/** Resolves once boxes are laid out as soon as they mount. */
export async function startLayout() {
  const root = sharedRoot();
  root.render(<Flex />);
  await root.ready();
}
