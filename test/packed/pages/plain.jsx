import { Canvas, Html } from 'multiplane';
import { createRoot } from 'react-dom/client';
import { Scene } from './scene.jsx';

createRoot(document.getElementById('app')).render(
  <Canvas width={128} height={128} frameloop="manual" ref={(root) => void (window.root = root)}>
    <Scene />
    <Html x={64} y={64}>
      {'<b>text</b>'}
    </Html>
  </Canvas>,
);
