import Phaser from 'phaser';
import { crowd, domes, HEIGHT, LAMP, MAP, mapLayers, range, scrollAt, sheet, SIDE, WIDTH } from '../page/world.js';

/** Its loop is stopped, so that the benchmark steps it. */
async function open(canvas, more) {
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
      ...more,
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

/** Its lights are uniforms, and where a driver has too few for them, it sits out. */
export async function lamps(canvas, options) {
  const gl = document.createElement('canvas').getContext('webgl2');
  if (gl.getParameter(gl.MAX_FRAGMENT_UNIFORM_VECTORS) <= 1024) return undefined;
  const scene = await open(canvas, { render: { maxLights: LAMP.count } });
  const { count, pose, texture } = crowd(options);
  const { x, y, rotation } = pose(0);
  scene.textures.addSpriteSheet('sheet', sheet(), { frameWidth: SIDE, frameHeight: SIDE }, domes());
  for (const i of range(count))
    scene.add.image(x[i], y[i], 'sheet', texture[i]).setRotation(rotation[i]).setLighting(true);
  scene.lights.enable().setAmbientColor(0x010101 * Math.round(255 * LAMP.ambient));
  const lights = crowd(LAMP);
  const nodes = range(LAMP.count).map(() => scene.lights.addLight(0, 0, LAMP.range, 0xffffff, 0.5, LAMP.range / 2));
  return (frame) => {
    const now = lights.pose(frame);
    nodes.forEach((node, i) => node.setPosition(now.x[i], now.y[i]));
    scene.game.step(frame * 16, 16);
  };
}
