import { createRoot, extend, flushSync } from '@react-three/fiber';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { reactScenes } from '../page/trees.jsx';
import {
  CHARACTER,
  crowd,
  CUBE,
  GHOST_OPACITY,
  HEIGHT,
  keepIn,
  range,
  sheet,
  SIDE,
  SUN,
  WIDTH,
} from '../page/world.js';

extend(THREE);

/** Its y is up, so scenes negate y and angles. */
async function open(canvas, shadows = false) {
  const camera = Object.assign(new THREE.OrthographicCamera(0, WIDTH, 0, -HEIGHT, -1000, 1000), { manual: true });
  const root = createRoot(canvas);
  const size = { width: WIDTH, height: HEIGHT, top: 0, left: 0 };
  await root.configure({
    camera,
    size,
    shadows: shadows && 'percentage',
    dpr: 1,
    flat: true,
    frameloop: 'never',
    gl: { antialias: false },
  });
  let store;
  flushSync(() => (store = root.render(null)));
  const { gl, scene } = store.getState();
  gl.setClearColor(0, 1);
  return { render: (element) => flushSync(() => root.render(element)), draw: () => gl.render(scene, camera) };
}

/** A mesh for each sprite. They share one material, and a geometry for each frame of the sheet. */
export const { props } = reactScenes(async (canvas) => {
  const { render, draw } = await open(canvas);
  const map = Object.assign(new THREE.CanvasTexture(sheet()), {
    colorSpace: THREE.SRGBColorSpace,
    generateMipmaps: false,
  });
  const material = new THREE.MeshBasicMaterial({ map, transparent: true, depthTest: false });
  const args = range(8).map((frame) => {
    const geometry = new THREE.PlaneGeometry(SIDE, SIDE);
    for (let i = 0; i < 4; i++) geometry.attributes.uv.setX(i, (frame + (i & 1)) / 8);
    return [geometry, material];
  });
  return {
    draw: (key, texture, x, y, rotation) => (
      <mesh key={key} args={args[texture]} position-x={x} position-y={-y} rotation-z={-rotation} />
    ),
    show(element) {
      render(element);
      draw();
    },
  };
});

const daylight = (
  <>
    <ambientLight intensity={0.35 * Math.PI} />
    <directionalLight intensity={0.8 * Math.PI} position={[-0.35, 0.6, 0.72]} />
  </>
);

/** One InstancedMesh, which the user must keep up to date. With `plain`, a mesh for each copy, as ours is written. */
export async function copies(canvas, options) {
  const { render, draw } = await open(canvas);
  const { count, pose } = crowd(options);
  const args = [new THREE.BoxGeometry(CUBE.side, CUBE.side, CUBE.side), new THREE.MeshLambertMaterial()];
  const nodes = [];
  const stencil = new THREE.Object3D();
  render(
    <>
      {daylight}
      {options.plain ? (
        range(count).map((i) => <mesh key={i} ref={keepIn(nodes, i)} args={args} />)
      ) : (
        <instancedMesh ref={keepIn(nodes, 0)} args={[...args, count]} frustumCulled={false} />
      )}
    </>,
  );
  return (frame) => {
    const { x, y, rotation } = pose(frame);
    for (let i = 0; i < count; i++) {
      const node = options.plain ? nodes[i] : stencil;
      node.position.set(x[i], -y[i], 0);
      node.rotation.set(-CUBE.tilt, 0, -rotation[i], 'ZYX');
      if (options.plain) continue;
      stencil.updateMatrix();
      nodes[0].setMatrixAt(i, stencil.matrix);
    }
    if (!options.plain) nodes[0].instanceMatrix.needsUpdate = true;
    draw();
  };
}

/** Starts each character's walk, and gives what draws one frame of it. */
function walk(figures, animations, pose, draw) {
  const clip = THREE.AnimationClip.findByName(animations, 'Walk');
  const mixers = figures.map((figure) => new THREE.AnimationMixer(figure));
  for (const mixer of mixers) mixer.clipAction(clip).play();
  return (frame) => {
    const { x, y } = pose(frame);
    figures.forEach((figure, i) => {
      figure.position.set(x[i], -y[i], i);
      mixers[i].setTime((frame + i) / 60);
    });
    draw();
  };
}

/** The usual way to hide the insides: each character's depth first, and then its colour. */
export async function characters(canvas, options) {
  const { render, draw } = await open(canvas);
  const { count, pose } = crowd(options);
  const { scene, animations } = await new GLTFLoader().loadAsync(CHARACTER.url);
  const depthOnly = new THREE.MeshBasicMaterial({ colorWrite: false, transparent: true });
  const faded = new THREE.MeshPhongMaterial({ vertexColors: true, transparent: true, opacity: GHOST_OPACITY });
  const figures = range(count).map((i) => {
    const figure = clone(scene);
    const body = figure.getObjectByName('Body');
    const depth = body.clone();
    Object.assign(depth, { material: depthOnly, renderOrder: i * 2, frustumCulled: false });
    Object.assign(body, { material: faded, renderOrder: i * 2 + 1, frustumCulled: false });
    return figure.add(depth);
  });
  render(
    <>
      {daylight}
      {figures.map((figure, i) => (
        <primitive key={i} object={figure} scale={CHARACTER.scale} />
      ))}
    </>,
  );
  return walk(figures, animations, pose, draw);
}

export async function walkers(canvas, options) {
  const { render, draw } = await open(canvas, true);
  const { count, pose } = crowd(options);
  const { scene, animations } = await new GLTFLoader().loadAsync(CHARACTER.url);
  const figures = range(count).map(() => {
    const figure = clone(scene);
    Object.assign(figure.getObjectByName('Body'), { castShadow: true, receiveShadow: true, frustumCulled: false });
    return figure;
  });
  const sun = Object.assign(new THREE.DirectionalLight(0xffffff, 0.8 * Math.PI), { castShadow: true });
  const [across, down, deep] = SUN.direction;
  sun.target.position.set(WIDTH / 2, -HEIGHT / 2, 0);
  sun.position.set(-across, down, -deep).multiplyScalar(1000).add(sun.target.position);
  sun.shadow.normalBias = 1;
  sun.shadow.mapSize.set(1024, 1024);
  Object.assign(sun.shadow.camera, { left: -700, right: 700, top: 550, bottom: -550, far: 2000 });
  render(
    <>
      <ambientLight intensity={0.35 * Math.PI} />
      <primitive object={sun} />
      <primitive object={sun.target} />
      <mesh
        receiveShadow
        position={[WIDTH / 2, -HEIGHT / 2, -SUN.ground]}
        args={[new THREE.PlaneGeometry(WIDTH, HEIGHT), new THREE.MeshLambertMaterial()]}
      />
      {figures.map((figure, i) => (
        <primitive key={i} object={figure} scale={CHARACTER.scale} />
      ))}
    </>,
  );
  return walk(figures, animations, pose, draw);
}
