// Mounts a recipe, and notes in each frame the opacity of the first thing that it draws.
import { createRoot } from 'react-dom/client';
import { liveRoots } from './node_modules/multiplane/dist/react/roots.js';
import { App } from './recipe.tsx';

createRoot(document.getElementById('app')).render(<App />);
window.seen = [];
requestAnimationFrame(function watch() {
  window.root = liveRoots.list[0]?.root;
  window.seen.push(window.root?.drawList()[0]?.opacity ?? 'gone');
  requestAnimationFrame(watch);
});
