import { createRoot } from 'multiplane';
import { Scene } from './scene.jsx';

addEventListener('message', async ({ data: canvas }) => {
  const root = createRoot(canvas, { width: 128, height: 128, frameloop: 'manual' });
  root.render(<Scene svg={false} />);
  await root.ready();
  postMessage([...root.readPixels().data]);
});
