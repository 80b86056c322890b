// The role-playing game's picture in plain PixiJS. It shares the game's map and its rules of walking.
import { Tilemap } from '@pixi/tilemap';
import { loadTileMap } from 'multiplane';
import {
  AlphaFilter,
  Application,
  Assets,
  Container,
  NineSliceSprite,
  Rectangle,
  RenderTexture,
  Sprite,
  Texture,
  TextureStyle,
  TilingSprite,
} from 'pixi.js';
import { lampsOf, skyAt } from '../../stories/rpg/daylight';
import { obstaclesOf, walk } from '../../stories/rpg/walking';
import { range } from '../page/world.js';
import { GAME, stickAt } from './script.js';

const { width, height } = GAME;
const FIRST_WATER = 64;
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

function groundOf(map, { source }) {
  const ground = new Tilemap(source);
  for (const { name } of map.layers.filter(({ kind }) => kind === 'tiles')) {
    for (const i of range(map.columns * map.rows)) {
      const [column, row] = [i % map.columns, Math.floor(i / map.columns)];
      const tile = map.getTile(name, column, row);
      const animation = tile >= FIRST_WATER && { animY: 16, animCountY: 4 };
      if (tile >= 0)
        ground.tile(0, column * 16, row * 16, {
          u: (tile % 16) * 16,
          v: (tile >> 4) * 16,
          tileWidth: 16,
          tileHeight: 16,
          ...animation,
        });
    }
  }
  return ground;
}

function poolOfLight() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 144, height: 144 });
  const context = canvas.getContext('2d');
  context.fillStyle = context.createRadialGradient(72, 72, 12, 72, 72, 72);
  for (const [offset, color] of ['#b07010', 'black'].entries()) context.fillStyle.addColorStop(offset, color);
  context.fillRect(0, 0, 144, 144);
  return Texture.from(canvas);
}

/** Gives a function that shows a string in a container, as a sprite for each glyph. */
async function lettering() {
  const [{ chars }, { source }] = await Promise.all([
    fetch('rpg/font.json').then((file) => file.json()),
    Assets.load('rpg/font.png'),
  ]);
  const glyphs = new Map(
    chars.map((glyph) => [
      glyph.id,
      { ...glyph, texture: new Texture({ source, frame: new Rectangle(glyph.x, glyph.y, glyph.width, glyph.height) }) },
    ]),
  );
  return (holder, text) => {
    if (holder.label === text) return;
    holder.label = text;
    holder.removeChildren();
    let x = 0;
    for (const letter of text) {
      const { texture, yoffset, xadvance } = glyphs.get(letter.codePointAt(0));
      holder.addChild(new Sprite({ texture, x, y: yoffset }));
      x += xadvance;
    }
  };
}

export async function rpg(canvas) {
  TextureStyle.defaultOptions.scaleMode = 'nearest';
  const app = new Application();
  await app.init({ canvas, width, height, autoStart: false, roundPixels: true, preference: 'webgl' });
  const [map, atlas, write] = await Promise.all([
    loadTileMap('rpg/village.tmj'),
    Assets.load('rpg/sprites.json'),
    lettering(),
  ]);
  const picture = (name) => Assets.load(`rpg/${name}.png`);
  const art = (frame, x, y, more) =>
    new Sprite({ texture: atlas.textures[frame], x, y, anchor: 0.5, zIndex: y, ...more });
  const mark = (name) => map.objects.find((object) => object.name === name);

  const far = [];
  for (const { name, parallax } of map.layers.filter(({ kind }) => kind === 'image'))
    far.push({ parallax, sprite: new TilingSprite({ texture: await picture(name), width, height: 128 }) });
  const things = new Container({ sortableChildren: true });
  for (const { name, x, y } of map.objects.filter(({ layer }) => layer === 'things'))
    things.addChild(new Sprite({ texture: await picture(name), x, y, anchor: { x: 0.5, y: 1 }, zIndex: y }));
  const world = new Container({ children: [groundOf(map, await picture('ground')), things] });
  const minimap = RenderTexture.create({ width: 60, height: 42, resolution: 4, scaleMode: 'linear' });
  app.renderer.render({
    container: new Container({ children: [world], scale: 60 / map.bounds.width }),
    target: minimap,
  });

  const standing = ['maren', 'odo', 'mushroom', 'apple', 'ghost'].map(mark);
  const obstacles = obstaclesOf(map, standing);
  const feet = { anchor: { x: 0.5, y: 0.9 } };
  for (const { name, class: kind, x, y } of standing.slice(0, -1))
    things.addChild(art(kind === 'person' ? `${name}-down-0` : name, x, y, feet));
  const hero = things.addChild(art('hero-down-0', mark(GAME.from).x, mark(GAME.from).y, feet));
  const fade = new AlphaFilter();
  const parts = [
    art('ghost-body', 0, 0),
    art('ghost-face', -1, -2),
    art('lantern', -11, 8),
    art('ghost-arm', -8, 2),
    art('ghost-arm', 7, 3),
    art('glow', -11, 9, { blendMode: 'add' }),
  ];
  const ghost = things.addChild(
    new Container({ children: parts, x: mark('ghost').x, zIndex: mark('ghost').y, filters: [fade] }),
  );

  // With no lights, the night is a picture that multiplies the scene.
  const [pool, night] = [poolOfLight(), RenderTexture.create({ width, height })];
  const lamps = new Container({
    children: lampsOf(map).map(
      ({ x, y }) => new Sprite({ texture: pool, x, y: y - 10, anchor: 0.5, blendMode: 'add' }),
    ),
  });
  const sky = new Sprite({ texture: Texture.WHITE, width, height });
  const lights = new Container({ children: [sky, lamps] });

  const panel = (x, across, down) =>
    new NineSliceSprite({
      texture: atlas.textures.panel,
      leftWidth: 4,
      topHeight: 4,
      rightWidth: 4,
      bottomHeight: 4,
      x,
      y: 4,
      width: across,
      height: down,
    });
  const [clock, carried] = [11, 61].map((x) => new Container({ x, y: 8 }));
  const dot = new Sprite({ texture: Texture.WHITE, width: 2, height: 2, anchor: 0.5 });
  write(carried, '0');
  app.stage.addChild(...far.map(({ sprite }) => sprite), world, new Sprite({ texture: night, blendMode: 'multiply' }));
  app.stage.addChild(
    panel(4, 36, 20),
    panel(42, 30, 20),
    panel(314, 66, 48),
    art('bag', 53, 14),
    clock,
    carried,
    new Sprite({ texture: minimap, x: 317, y: 7 }),
    dot,
  );

  let time = 0;
  return (frame) => {
    time += 1 / 60;
    const push = stickAt(frame);
    walk(hero, { x: push.x * 1.2, y: 0 }, map.bounds, obstacles);
    hero.zIndex = hero.y;
    hero.texture = atlas.animations[push.x < 0 ? 'hero-left' : 'hero-right'][Math.floor(time * 8) % 4];
    fade.alpha = 0.62 + Math.sin(time * 1.3) * 0.25;
    ghost.y = ghost.zIndex - 16 + Math.sin(time * 2) * 2;
    const left = Math.round(clamp(hero.x - width / 2, 0, map.bounds.width - width));
    const top = Math.round(clamp(hero.y - height / 2, 0, map.bounds.height - height));
    for (const layer of [world, lamps]) layer.position.set(-left, -top);
    for (const { sprite, parallax } of far) {
      sprite.tilePosition.x = (left + width / 2) * (1 - parallax.x) - left;
      sprite.y = -top * parallax.y;
    }
    const hour = GAME.hour + time / 5;
    sky.tint = skyAt(hour % 24);
    write(clock, `${Math.floor(hour)}:${Math.floor((hour % 1) * 6)}0`);
    dot.position.set(317 + (hero.x * 60) / map.bounds.width, 7 + (hero.y * 60) / map.bounds.width);
    app.renderer.renderPipes.tilemap.tileAnim[1] = Math.floor(time / 0.28);
    app.renderer.render({ container: lights, target: night });
    app.render();
  };
}
