import { AnimatedSprite, Model, Sprite, useAtlas } from 'multiplane';
import { Suspense } from 'react';
import { AllButDraw } from './all-but-draw.jsx';

const Blast = () => <AnimatedSprite frames={useAtlas('art/blast.json').animations.blast} x={96} y={96} width={40} />;

/** Every element but `Draw`, and files of each kind, on 128 x 128. */
export const Scene = ({ svg = true }) => (
  <Suspense>
    <AllButDraw />
    <Sprite src="picture.png" x={96} y={16} width={48} />
    {svg && <Sprite src="art/ship.svg" x={96} y={48} width={24} />}
    <Model src="models/goblin.glb" x={32} y={120} size={48} />
    {svg && <Blast />}
  </Suspense>
);
