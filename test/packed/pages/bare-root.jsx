import { createRoot, Html } from 'multiplane';

const canvas = document.querySelector('#app').appendChild(document.createElement('canvas'));
createRoot(canvas, { width: 100, height: 100 }).render(
  <Html x={50} y={50}>
    <input aria-label="Name" />
  </Html>,
);
