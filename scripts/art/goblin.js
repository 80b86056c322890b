// Makes the skinned character of the stories and the benchmark. Usage: node scripts/art/goblin.js
import { Document, NodeIO } from '@gltf-transform/core';
import { convertRgbToLrgb, parseHex } from 'culori';

const [SKIN, TUNIC, LEATHER, IVORY, DARK, GOLD] = ['#7fbf4d', '#b5413c', '#5b3a29', '#fffbe8', '#23161c', '#f2c14e'];
const SIDES = { L: 1, R: -1 };

/** Name: parent, and place at rest. y is up, and the figure faces z. */
const JOINTS = { Hips: [null, [0, 58, 0]], Chest: ['Hips', [0, 76, 0]], Head: ['Chest', [0, 108, 0]] };
for (const [side, x] of Object.entries(SIDES)) {
  JOINTS[`Arm.${side}`] = ['Chest', [27 * x, 98, 0]];
  JOINTS[`Elbow.${side}`] = [`Arm.${side}`, [31 * x, 76, 0]];
  JOINTS[`Hand.${side}`] = [`Elbow.${side}`, [32 * x, 54, 0]];
  JOINTS[`Leg.${side}`] = ['Hips', [12 * x, 54, 0]];
  JOINTS[`Knee.${side}`] = [`Leg.${side}`, [12 * x, 30, 0]];
}
const NAMES = Object.keys(JOINTS);
const mesh = { POSITION: [], NORMAL: [], COLOR_0: [], JOINTS_0: [], WEIGHTS_0: [], indices: [] };

/** An ellipsoid, leaning by `lean`. With two joints, it bends from the first to the second where that one sits. */
function lump(color, centre, radii, [upper, lower = upper], lean = 0) {
  const rows = Math.max(...radii) > 8 ? 10 : 5;
  const columns = Math.round(rows * 1.6);
  const { r, g, b } = convertRgbToLrgb(parseHex(color));
  const tilt = ([x, y, z]) => [x * Math.cos(lean) - y * Math.sin(lean), x * Math.sin(lean) + y * Math.cos(lean), z];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const here = mesh.POSITION.length / 3;
      const below = here + columns + 1;
      if (row < rows && column < columns) mesh.indices.push(here, below, here + 1, here + 1, below, below + 1);
      const [down, around] = [(row / rows) * Math.PI, (column / columns) * 2 * Math.PI];
      const unit = [Math.sin(down) * Math.sin(around), Math.cos(down), Math.sin(down) * Math.cos(around)];
      const point = tilt(unit.map((value, i) => value * radii[i])).map((value, i) => value + centre[i]);
      const normal = tilt(unit.map((value, i) => value / radii[i]));
      const bend = upper === lower ? 0 : Math.min(Math.max(0.5 + (JOINTS[lower][1][1] - point[1]) / 16, 0), 1);
      mesh.POSITION.push(...point);
      mesh.NORMAL.push(...normal.map((value) => value / Math.hypot(...normal)));
      mesh.COLOR_0.push(r, g, b);
      mesh.JOINTS_0.push(NAMES.indexOf(upper), NAMES.indexOf(lower), 0, 0);
      mesh.WEIGHTS_0.push(1 - bend, bend, 0, 0);
    }
  }
}

lump(TUNIC, [0, 78, 0], [26, 33, 20], ['Chest', 'Hips']);
lump(LEATHER, [0, 62, 0], [25, 8, 20], ['Hips']);
lump(GOLD, [0, 62, 19], [6, 5, 3], ['Hips']);
lump(SKIN, [0, 128, 2], [29, 25, 25], ['Head']);
lump(SKIN, [0, 127, 27], [5, 5, 8], ['Head']);
lump(DARK, [0, 115, 17], [15, 5, 7], ['Head']);
for (const x of [-9, -3, 3, 9]) lump(IVORY, [x, 115, 23 - Math.abs(x) / 5], [2.6, 4.5, 2], ['Head']);
for (const [side, x] of Object.entries(SIDES)) {
  lump(SKIN, [38 * x, 137, 0], [19, 7, 3], ['Head'], 0.45 * x);
  lump(IVORY, [11 * x, 135, 20], [7.5, 8, 7], ['Head']);
  lump(DARK, [11 * x, 135, 25.5], [3.2, 3.8, 2.4], ['Head']);
  lump(LEATHER, [27 * x, 98, 0], [12, 9, 11], [`Arm.${side}`], -0.4 * x);
  lump(SKIN, [31 * x, 77, 0], [7, 27, 7], [`Arm.${side}`, `Elbow.${side}`], 0.08 * x);
  lump(SKIN, [32 * x, 53, 0], [8.5, 8.5, 8.5], [`Hand.${side}`]);
  lump(SKIN, [12 * x, 33, 0], [8.5, 31, 8.5], [`Leg.${side}`, `Knee.${side}`]);
  lump(LEATHER, [12 * x, 7, 6], [10, 7, 17], [`Knee.${side}`]);
}

/** Each clip: its seconds, and for a phase the turn of each joint about x, and the rise of the hips. */
const CLIPS = {
  Idle: [2.4, (t) => ({ Head: 0.06 * Math.sin(t), 'Elbow.L': -0.3, 'Elbow.R': -0.3, rise: Math.sin(t) })],
  Walk: [0.9, (t) => ({ ...stride('L', t), ...stride('R', t + Math.PI), Chest: 0.08, rise: 2 * Math.cos(2 * t) - 2 })],
  Swing: [
    1.2,
    (t) => {
      const raised = Math.sin(t + 0.7 * Math.sin(t) - 1) / 2 + 0.5;
      const arm = { 'Arm.R': -0.4 - 2 * raised, 'Elbow.R': -0.2 - 0.7 * raised, 'Hand.R': 0.9 - 0.8 * raised };
      return { ...arm, 'Elbow.L': -0.9, Chest: 0.25 - 0.35 * raised, 'Leg.L': -0.3, 'Leg.R': 0.3, rise: -2 };
    },
  ],
};
const stride = (side, t) => ({
  [`Leg.${side}`]: 0.65 * Math.sin(t) - 0.1,
  [`Knee.${side}`]: 0.5 + 0.5 * Math.cos(t - 2.6),
  [`Arm.${side}`]: -0.7 * Math.sin(t),
  [`Elbow.${side}`]: -0.6,
});

const file = new Document();
const buffer = file.createBuffer();
const accessor = (type, numbers, Type = Float32Array) =>
  file.createAccessor().setType(type).setArray(Type.from(numbers)).setBuffer(buffer);
const scene = file.createScene();
const skin = file.createSkin();
const nodes = {};
for (const [name, [parent, place]] of Object.entries(JOINTS)) {
  nodes[name] = file.createNode(name).setTranslation(place.map((value, i) => value - (JOINTS[parent]?.[1][i] ?? 0)));
  (nodes[parent] ?? scene).addChild(nodes[name]);
  skin.addJoint(nodes[name]);
}
const binds = Object.values(JOINTS).flatMap(([, [x, y, z]]) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1]);
skin.setInverseBindMatrices(accessor('MAT4', binds));

const primitive = file
  .createPrimitive()
  .setMaterial(file.createMaterial().setMetallicFactor(0).setRoughnessFactor(0.6))
  .setIndices(accessor('SCALAR', mesh.indices, Uint16Array))
  .setAttribute('JOINTS_0', accessor('VEC4', mesh.JOINTS_0, Uint8Array))
  .setAttribute('WEIGHTS_0', accessor('VEC4', mesh.WEIGHTS_0));
for (const name of ['POSITION', 'NORMAL', 'COLOR_0']) primitive.setAttribute(name, accessor('VEC3', mesh[name]));
scene.addChild(file.createNode('Body').setMesh(file.createMesh().addPrimitive(primitive)).setSkin(skin));

for (const [name, [seconds, poseAt]] of Object.entries(CLIPS)) {
  const clip = file.createAnimation(name);
  const steps = Array.from({ length: 25 }, (_, i) => i / 24);
  const times = accessor(
    'SCALAR',
    steps.map((step) => step * seconds),
  );
  for (const key of Object.keys(poseAt(0))) {
    const values = steps.map((step) => poseAt(step * 2 * Math.PI)[key]);
    const output =
      key === 'rise'
        ? accessor(
            'VEC3',
            values.flatMap((rise) => [0, JOINTS.Hips[1][1] + rise, 0]),
          )
        : accessor(
            'VEC4',
            values.flatMap((angle) => [Math.sin(angle / 2), 0, 0, Math.cos(angle / 2)]),
          );
    const sampler = file.createAnimationSampler().setInput(times).setOutput(output);
    const channel = file
      .createAnimationChannel()
      .setSampler(sampler)
      .setTargetNode(nodes[key] ?? nodes.Hips);
    clip.addSampler(sampler).addChannel(channel.setTargetPath(key === 'rise' ? 'translation' : 'rotation'));
  }
}
await new NodeIO().write('stories/public/models/goblin.glb', file);
