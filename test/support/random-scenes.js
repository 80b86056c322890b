import fc from 'fast-check';
import * as multiplane from 'multiplane';
import { createElement } from 'react';

const NAMES = ['back', 'middle', 'front'];
const PASSES = ['solid', 'alpha', 'add', 'subtract', 'multiply'];
const PICTURES = [
  { width: 2, height: 2, data: [250, 30, 60, 255, 20, 240, 90, 130, 70, 10, 230, 0, 240, 220, 40, 60] },
  { width: 1, height: 2, data: [200, 200, 210, 255, 120, 60, 20, 190] },
];
const textures = new Map(
  PICTURES.map((picture) => [picture, multiplane.createTexture(picture, { filter: 'nearest' })]),
);

const pick = fc.constantFrom;
/** Present about one time in `odds`. */
const sometimes = (odds, value) =>
  fc.oneof({ weight: odds - 1, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary: value });
const within = (reach) => fc.integer({ min: -reach, max: reach });
const sort = pick('depth', 'y', 'tree');
const blend = pick('add', 'subtract', 'multiply', 'screen');
const color = fc.noBias(fc.integer({ min: 0, max: 0xffffff }));

/** `spread` is how far from its parent a group may be, and `size` the side of the largest sprite. */
function propsByType(spread, size) {
  const common = (reach) => ({
    x: fc.noBias(within(reach)),
    y: fc.noBias(within(reach)),
    z: sometimes(2, pick(-8, -4, 4, 8)),
    rotation: sometimes(5, pick(0.4, -2.2, Math.PI / 2)),
    scaleX: sometimes(8, pick(-1, 1.5)),
    opacity: sometimes(4, pick(0, 0.3, 0.6, 1)),
    visible: sometimes(20, fc.boolean()),
    priority: sometimes(7, pick(...NAMES)),
  });
  const side = pick(size, size * 0.75, size * 0.5);
  return {
    Sprite: fc.record({
      ...common(size / 3),
      width: side,
      height: side,
      color,
      src: sometimes(2, pick(...PICTURES)),
      anchor: sometimes(8, pick(0, 1)),
      rotationY: sometimes(8, pick(0.5, -0.7)),
      rotationX: sometimes(10, pick(0.6)),
      blend: sometimes(3, blend),
      alpha: sometimes(2, pick(false)),
      alphaTest: sometimes(6, pick(0, 0.4, 0.6)),
      flash: sometimes(10, pick(0.5)),
      depthTest: sometimes(4, fc.boolean()),
      depthWrite: sometimes(6, fc.boolean()),
    }),
    Group: fc.record({ ...common(spread), sort: sometimes(3, sort) }),
    Translucent: fc.record({
      ...common(spread),
      opacity: pick(0.5, 0.25, 0.8, 0.999, 1),
      sort: sometimes(5, sort),
      isolate: sometimes(5, pick(true)),
      blend: sometimes(8, blend),
      flatten: sometimes(4, pick(true)),
      depthWrite: sometimes(3, fc.boolean()),
    }),
    Mask: fc.record({
      ...common(spread),
      invert: sometimes(3, pick(true)),
      flatten: sometimes(4, pick(true)),
      depthWrite: pick(false),
      shape: fc.record({
        x: fc.noBias(within(size / 3)),
        width: side,
        height: side,
        src: sometimes(2, pick(...PICTURES)),
        rotation: sometimes(4, pick(0.4)),
        opacity: sometimes(5, pick(0.6)),
      }),
    }),
    Fade: fc.record({
      color,
      opacity: pick(0.2, 0.5),
      over: sometimes(2, pick(true)),
      priority: sometimes(2, pick(...NAMES)),
    }),
    Camera: fc.record({ x: within(6), y: within(6), zoom: pick(1, 1.5), rotation: sometimes(2, pick(0.3)) }),
  };
}

export const priorities = fc.tuple(
  ...NAMES.map((name) =>
    fc.record({
      name: pick(name),
      sort,
      keepDepth: fc.boolean(),
      blendOrder: fc.oneof(pick(PASSES, 'none'), fc.shuffledSubarray(PASSES, { minLength: 5 })),
    }),
  ),
);

/** A list of nodes, and edits to make to it. */
export function sceneWithEdits({ count, spread, size, depth }) {
  const props = propsByType(spread, size);
  const node = (type, children, weight) => ({
    weight,
    arbitrary: fc.record({ type: pick(type), props: props[type], children }),
  });
  const none = fc.constant([]);
  const tree = (levels, groups) => {
    if (levels === 0) return node('Sprite', none, 1).arbitrary;
    const children = fc.array(tree(levels - 1, 1), { minLength: 1, maxLength: 4, size: 'max' });
    const kinds = [node('Sprite', none, 24), node('Sprite', children, 2), node('Fade', none, 1)];
    const parents = [
      node('Group', children, 5 * groups),
      node('Translucent', children, 14 * groups),
      node('Camera', children, 1),
      node('Mask', children, 6 * groups),
    ];
    return fc.oneof(...kinds, ...parents);
  };
  const edit = fc.record({
    kind: pick('props', 'prop', 'prop', 'ref', 'ref', 'reverse', 'remove', 'insert'),
    at: fc.noBias(fc.nat()),
    which: fc.noBias(fc.nat()),
    props: fc.record(props),
    inserted: tree(1, 1),
  });
  const edits = fc.array(fc.array(edit, { minLength: 1, maxLength: 3 }), { minLength: 3, maxLength: 3 });
  return fc.record({ nodes: fc.array(tree(depth, 3), { minLength: count, maxLength: count }), edits });
}

/** A tree that is mounted in a root, and can be edited through JSX or through refs. */
export class LiveTree {
  count = 0;

  constructor(root, nodes, centre) {
    this.root = root;
    this.tree = this.adopt({ type: 'Group', props: { x: centre, y: centre }, children: nodes });
    this.render();
  }

  /** `given` is what JSX says, and `props` is that with the writes through refs. */
  adopt({ type, props, children }) {
    const named = { ...props, name: `n${this.count++}` };
    return {
      type,
      props: named,
      given: { ...named },
      ref: { current: null },
      children: children.map((child) => this.adopt(child)),
    };
  }

  edit({ kind, at, which, props, inserted }) {
    const all = (node) => node.children.flatMap((child) => [[node, child], ...all(child)]);
    const pairs = all(this.tree);
    if (pairs.length === 0) return;
    const [parent, node] = pairs[at % pairs.length];
    const entries = Object.entries(props[node.type]);
    const one = entries[which % entries.length];
    if (kind === 'ref' && one[0] !== 'shape') {
      const [name, value] = one;
      node.props[name] = value;
      node.ref.current[name] = name === 'src' ? textures.get(value) : value;
      return;
    }
    for (const [name, value] of kind === 'props' ? entries : kind === 'prop' ? [one] : []) {
      if (!Object.is(node.given[name], value)) node.props[name] = node.given[name] = value;
    }
    if (kind === 'reverse') parent.children.reverse();
    if (kind === 'remove') parent.children.splice(parent.children.indexOf(node), 1);
    if (kind === 'insert') parent.children.splice(which % parent.children.length, 0, this.adopt(inserted));
    this.render();
  }

  render() {
    const element = ({ type, given, ref, children }) => {
      const src = given.src && textures.get(given.src);
      const shape =
        given.shape && createElement(multiplane.Sprite, { ...given.shape, src: textures.get(given.shape.src) });
      return createElement(
        multiplane[type],
        { ...given, ...(src && { src }), ...(shape && { shape }), key: given.name, ref },
        children.map(element),
      );
    };
    this.root.render(element(this.tree));
  }
}
