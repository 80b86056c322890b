import type { Material, Node, Root, Skin } from '@gltf-transform/core';
import type { Light } from '@gltf-transform/extensions';
import { Box } from '../../math/box.js';
import { identity, type Matrix } from '../../math/matrix.js';
import { PART_SIZE, type Bone, type LightData, type Skeleton } from '../model.js';
import { floatsOf } from './floats.js';
import { instancesOf } from './instances.js';

/** The nodes of a file as a skeleton. */
export class Parts {
  readonly skeleton: Skeleton;
  /** The nodes of the scene that is shown. */
  readonly shown: Node[];
  readonly indices: ReadonlyMap<Node, number>;
  /** For each node with morph targets, the index of its first weight among all, and how many it has. */
  readonly weights = new Map<Node, { first: number; count: number }>();
  /** For each shown node with a mesh, its first bone. The rest of a skin's follow. */
  readonly firstBones = new Map<Node, number>();
  /** For each of those with no skin, how many copies of the mesh it shows. Each has a bone, after the first. */
  readonly copies = new Map<Node, number>();

  constructor(root: Root) {
    const tops = root.listNodes().filter((node) => !node.getParentNode());
    const scene = root.getDefaultScene() ?? root.listScenes()[0];
    this.shown = withDescendants(scene?.listChildren() ?? tops);
    // A skin's joints may lie outside the scene.
    const nodes = withDescendants(tops);
    this.indices = new Map(nodes.map((node, index) => [node, index]));

    const weights: number[] = [];
    for (const node of nodes) {
      const mesh = node.getMesh();
      const count = mesh?.listPrimitives().reduce((most, each) => Math.max(most, each.listTargets().length), 0);
      if (!count) continue;
      this.weights.set(node, { first: weights.length, count });
      for (let i = 0; i < count; i++) weights.push(node.getWeights()[i] ?? mesh!.getWeights()[i] ?? 0);
    }
    const rest = new Float32Array(nodes.length * PART_SIZE + weights.length);
    for (const [index, node] of nodes.entries()) {
      // A matrix that scales by 0 has no rotation to give.
      const rotation = node.getRotation().every(Number.isFinite) ? node.getRotation() : [0, 0, 0, 1];
      rest.set([...node.getTranslation(), ...rotation, ...node.getScale()], index * PART_SIZE);
    }
    rest.set(weights, nodes.length * PART_SIZE);

    const named = nodes.map((node, index) => [node.getName(), index] as const).filter(([name]) => name);
    const names = new Map<string, number>();
    for (const [name, index] of named) if (!names.has(name)) names.set(name, index);
    const parents = nodes.map((node) => this.indices.get(node.getParentNode()!) ?? -1);
    this.skeleton = { parents, names, rest, bones: this.readBones() };
  }

  /** The materials of the meshes that are shown. */
  listMaterials(): Material[] {
    const primitives = this.shown.flatMap((node) => node.getMesh()?.listPrimitives() ?? []);
    return [...new Set(primitives.flatMap((primitive) => primitive.getMaterial() ?? []))];
  }

  readLights(): (LightData & { part: number })[] {
    return this.shown.flatMap((node) => {
      const light = node.getExtension<Light>('KHR_lights_punctual');
      if (!light) return [];
      const type = light.getType();
      return {
        part: this.indices.get(node)!,
        kind: type === 'directional' ? type : 'point',
        // A white surface spreads the light that it gets over all directions.
        power: light.getColor().map((channel) => (channel * light.getIntensity()) / Math.PI),
        direction: [0, 0, -1],
        range: light.getRange() || Infinity,
        physical: true,
        cone: type === 'spot' ? [Math.cos(light.getInnerConeAngle()), Math.cos(light.getOuterConeAngle())] : null,
      };
    });
  }

  private readBones(): Bone[] {
    const bones: Bone[] = [];
    const skins = new Map<Skin, number>();
    const add = (node: Node, bind: Readonly<Matrix>) => {
      const part = this.indices.get(node);
      if (part === undefined) throw new Error('its nodes are their own ancestors');
      bones.push({ part, bind, box: new Box() });
    };
    for (const node of this.shown.filter((each) => each.getMesh())) {
      const skin = skinOf(node);
      this.firstBones.set(node, (skin && skins.get(skin)) ?? bones.length);
      if (!skin) {
        const instances = instancesOf(node);
        this.copies.set(node, instances.length);
        for (const instance of instances) add(node, instance);
      } else if (!skins.has(skin)) {
        skins.set(skin, bones.length);
        const accessor = skin.getInverseBindMatrices();
        const binds = accessor && floatsOf(accessor);
        const joints = skin.listJoints();
        if (binds && binds.length < joints.length * 16) throw new Error('a skin has fewer bind matrices than joints');
        joints.forEach((joint, i) => add(joint, Object.assign(identity(), binds?.subarray(i * 16, i * 16 + 16))));
      }
    }
    return bones;
  }
}

/** A skin counts only if the mesh has joints for it to move. */
export function skinOf(node: Node): Skin | null {
  const jointed = node
    .getMesh()!
    .listPrimitives()
    .some((primitive) => primitive.getAttribute('JOINTS_0'));
  return jointed && node.getSkin()?.listJoints().length ? node.getSkin() : null;
}

/** Depth first, in the file's order. A chain of nodes can be longer than the call stack. */
function withDescendants(tops: Node[]): Node[] {
  const found = new Set<Node>();
  for (const waiting = [...tops].reverse(); waiting.length > 0;) {
    const node = waiting.pop()!;
    if (found.has(node)) continue;
    found.add(node);
    for (const child of [...node.listChildren()].reverse()) waiting.push(child);
  }
  return [...found];
}
