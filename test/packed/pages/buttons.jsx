import { Canvas, Circle, Rect, Text } from 'multiplane';
import { createRoot } from 'react-dom/client';

window.clicks = [];
const button = (name) => ({ role: 'button', 'aria-label': name, onClick: () => window.clicks.push(name) });

createRoot(document.getElementById('app')).render(
  <Canvas width={300} height={200} onPointerMissed={() => window.clicks.push('missed')}>
    <Circle x={50} y={50} radius={40} {...button('Round')} />
    <Rect x={200} y={50} width={100} height={40} fill="navy" role="button" onClick={() => window.clicks.push('Start')}>
      <Text>Start</Text>
    </Rect>
  </Canvas>,
);
