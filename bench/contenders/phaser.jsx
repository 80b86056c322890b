import Phaser from 'phaser';
import { HEIGHT, MAP, mapLayers, scrollAt, sheet, SIDE, WIDTH } from '../page/world.js';

/** Its loop is stopped, so that the benchmark steps it. */
async function open(canvas) {
  const context = canvas.getContext('webgl2', { antialias: false, stencil: true });
  const scene = await new Promise((resolve) => {
    const config = {
      type: Phaser.WEBGL,
      canvas,
      context,
      width: WIDTH,
      height: HEIGHT,
      banner: false,
      audio: { noAudio: true },
    };
    new Phaser.Game({
      ...config,
      scene: {
        create() {
          resolve(this);
        },
      },
    });
  });
  scene.game.loop.sleep();
  return scene;
}

export async function map(canvas) {
  const scene = await open(canvas);
  const { columns } = MAP;
  scene.textures.addCanvas('sheet', sheet(MAP.tiles));
  for (const tiles of mapLayers()) {
    const data = Array.from({ length: columns }, (_, row) => [...tiles.subarray(row * columns, (row + 1) * columns)]);
    const tilemap = scene.make.tilemap({ data, tileWidth: SIDE, tileHeight: SIDE });
    tilemap.createLayer(0, tilemap.addTilesetImage('sheet'), 0, 0, true);
  }
  return (frame) => {
    const { x, y } = scrollAt(frame);
    scene.cameras.main.setScroll(x, y);
    scene.game.step(frame * 16, 16);
  };
}
