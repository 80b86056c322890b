// The rules of order, blending, Translucent and Mask, written as plainly as they are stated. It shares no code with `src`.
// A tree is `{ type, props, children }`, and `props.src` is `{ width, height, data }`, sampled by nearest.

const PASSES = ['solid', 'alpha', 'add', 'subtract', 'multiply'];
const CAPTURES = ['Translucent', 'Mask'];
const clamp = (value) => Math.min(Math.max(value, 0), 1);
const degrees = (radians) => (radians * 180) / Math.PI;
const channels = (rgb) => [rgb >> 16, (rgb >> 8) & 255, rgb & 255].map((value) => value / 255);

function transformOf({ x = 0, y = 0, z = 0, rotation = 0, rotationX = 0, rotationY = 0, scale = 1, scaleX = 1 }) {
  return new DOMMatrix()
    .translate(x, y, z)
    .rotate(0, 0, degrees(rotation))
    .rotate(0, degrees(rotationY), 0)
    .rotate(degrees(rotationX), 0, 0)
    .scale(scale * scaleX, scale, scale);
}

function cameraOf({ x, y, zoom = 1, rotation = 0 }, { width, height }) {
  return new DOMMatrix()
    .translate(width / 2, height / 2)
    .scale(zoom, zoom)
    .rotate(-degrees(rotation))
    .translate(-(x ?? width / 2), -(y ?? height / 2));
}

/** Every visible sprite and fade in tree order, each with the units and translucents around it. */
function leavesOf(node, inherited, options) {
  const { type, props } = node;
  const opacity = inherited.opacity * clamp(props.opacity ?? 1);
  if (props.visible === false || opacity === 0) return [];
  const here = { ...inherited, node, opacity, priority: props.priority ?? inherited.priority };
  if (type === 'Camera') {
    here.above = inherited.above.multiply(inherited.world);
    here.camera = here.above.multiply(cameraOf(props, options));
    here.world = new DOMMatrix();
  } else here.world = inherited.world.multiply(transformOf(props));
  here.matrix = here.camera.multiply(here.world);

  const below = { ...here };
  if (CAPTURES.includes(type)) below.opacity = 1;
  if (CAPTURES.includes(type) || props.sort) below.groups = [...here.groups, here];
  const own = type === 'Sprite' || type === 'Fade' ? [here] : [];
  return [...own, ...node.children.flatMap((child) => leavesOf(child, below, options))];
}

const keyOf = ({ world, matrix }, sort) => Math.round({ tree: 0, y: world.m42, depth: matrix.m43 }[sort] * 256);

export function drawOrder(tree, options) {
  const rules = options.priorities.map((entry) => ({
    blendOrder: PASSES,
    sort: 'depth',
    ...(typeof entry === 'string' ? { name: entry } : entry),
  }));
  const indexOf = ({ priority, node }) =>
    priority ? rules.findIndex(({ name }) => name === priority) : node.type === 'Fade' ? rules.length - 1 : 0;

  /** The priority that a leaf counts as at this depth: that of the outermost flattening group from there on. */
  const priorityAt = (leaf, depth) => indexOf(leaf.groups.slice(depth).find(({ node }) => node.props.flatten) ?? leaf);

  function order(leaves, depth, around) {
    const items = [];
    for (const leaf of leaves) {
      const priority = priorityAt(leaf, depth);
      const source = leaf.groups[depth] ?? leaf;
      let item = items.find((known) => known.node === source.node && known.priority === priority);
      if (!item) items.push((item = { ...source, priority, rule: around ?? rules[priority], leaves: [] }));
      if (source !== leaf) item.leaves.push(leaf);
    }
    for (const item of items) {
      const { blend = 'normal', alpha = true, sort, over } = item.node.props;
      const solid = item.node.type === 'Sprite' && !alpha && item.opacity === 1;
      item.pass = PASSES.includes(blend) ? blend : solid && blend === 'normal' ? 'solid' : 'alpha';
      item.key = keyOf(item, item.rule.sort);
      item.cover = item.node.type === 'Fade' ? (over ? 1 : -1) : 0;
      item.rank = item.rule.blendOrder === 'none' ? 0 : item.rule.blendOrder.indexOf(item.pass);
      if (item.leaves.length === 0) continue;
      item.children = order(item.leaves, depth + 1, sort ? { sort, blendOrder: 'none' } : item.rule);
      const keys = item.children.map(({ key }) => key);
      if (!sort) item.key = item.rule.sort === 'y' ? Math.max(...keys) : (Math.min(...keys) + Math.max(...keys)) / 2;
    }
    return items.toSorted(
      (a, b) => a.priority - b.priority || a.cover - b.cover || (a.cover ? 0 : a.rank - b.rank || a.key - b.key),
    );
  }

  const identity = new DOMMatrix();
  const top = { opacity: 1, world: identity, camera: identity, above: identity, groups: [] };
  return { items: order(leavesOf(tree, top, options), 0, null), rules };
}

export function outlineOf({ items, rules }) {
  return items.map(({ node, priority, pass, children }) => ({
    name: node.props.name,
    priority: rules[priority].name,
    pass,
    children: children && outlineOf({ items: children, rules }),
  }));
}

/** The texel and the depth of an item at a point, or null. Near an edge, where a GPU may differ, it sets `unsure`. */
function sample(item, x, y, doubt) {
  if (item.node.type === 'Fade') return { texel: [1, 1, 1, 1], z: 0 };
  const { src, width, height, anchor = 0.5 } = item.node.props;
  const m = item.matrix;
  const inverse = (item.inverse ??= new DOMMatrix([m.a, m.b, m.c, m.d, m.e, m.f]).inverse());
  const cellAt = (px, py) => {
    const u = (inverse.a * px + inverse.c * py + inverse.e) / width + anchor;
    const v = (inverse.b * px + inverse.d * py + inverse.f) / height + anchor;
    if (!(u >= 0 && u < 1 && v >= 0 && v < 1)) return -1;
    return src ? Math.floor(v * src.height) * src.width + Math.floor(u * src.width) : 0;
  };
  const cell = cellAt(x, y);
  for (const dx of [-0.6, 0, 0.6]) for (const dy of [-0.6, 0, 0.6]) doubt.unsure ||= cellAt(x + dx, y + dy) !== cell;
  if (cell < 0) return null;
  const local = inverse.transformPoint({ x, y });
  const texel = src ? src.data.slice(cell * 4, cell * 4 + 4).map((value) => value / 255) : [1, 1, 1, 1];
  const slope = Math.abs(m.m13 * inverse.a + m.m23 * inverse.b) + Math.abs(m.m13 * inverse.c + m.m23 * inverse.d);
  return { texel, z: m.m13 * local.x + m.m23 * local.y + m.m43, slope };
}

/** `s` is premultiplied. */
function blended(d, blend, s, a) {
  const channel = {
    normal: (i) => d[i] * (1 - a) + s[i],
    add: (i) => d[i] + s[i],
    subtract: (i) => d[i] - s[i],
    multiply: (i) => d[i] * (1 - a + s[i]),
    screen: (i) => d[i] + s[i] * (1 - d[i]),
  }[blend];
  return [0, 1, 2]
    .map(channel)
    .concat(blend === 'normal' || blend === 'screen' ? d[3] * (1 - a) + a : d[3])
    .map(clamp);
}

function drawLeaf(item, { color: d, wall }, x, y, doubt) {
  const { type, props } = item.node;
  const { blend = 'normal', alpha = true, alphaTest = -1, flash = 0, color = type === 'Fade' ? 0 : 0xffffff } = props;
  const hit = sample(item, x, y, doubt);
  if (!hit || (alpha && hit.texel[3] === 0) || hit.texel[3] <= alphaTest) return { color: d, wall };
  if (wall && (props.depthTest ?? (blend === 'normal' && !alpha))) {
    const slack = hit.slope + wall.slope;
    doubt.unsure ||= slack > 1e-9 && Math.abs(hit.z - wall.z) < slack + 0.01;
    if (hit.z < wall.z - 1e-4) return { color: d, wall };
  }
  const a = item.opacity * (alpha ? hit.texel[3] : 1);
  const s = channels(color).map((value, i) => (hit.texel[i] * value * (1 - flash) + flash) * a);
  if (item.pass !== 'solid') doubt.blends++;
  return { color: blended(d, blend, s, a), wall: (props.depthWrite ?? item.pass === 'solid') ? hit : wall };
}

function maskAt({ node, matrix }, x, y, doubt) {
  const { shape, invert } = node.props;
  if (!shape) return 1;
  const hit = sample({ node: { props: shape }, matrix: matrix.multiply(transformOf(shape)) }, x, y, doubt);
  const alpha = hit ? hit.texel[3] * (shape.opacity ?? 1) : 0;
  return invert ? 1 - alpha : alpha;
}

function drawItem(item, without, x, y, doubt) {
  if (!item.children) return drawLeaf(item, without, x, y, doubt);
  const drawContents = (start) => item.children.reduce((state, child) => drawItem(child, state, x, y, doubt), start);
  if (!CAPTURES.includes(item.node.type)) return drawContents(without);

  const o = item.opacity * maskAt(item, x, y, doubt);
  if (o === 0) return without;
  const { blend = 'normal', isolate = false, depthWrite = o === 1 } = item.node.props;
  const isolated = isolate || blend !== 'normal';
  const result = drawContents(isolated ? { ...without, color: [0, 0, 0, 0] } : without);
  const faded = result.color.map((value) => value * o);
  const color = isolated
    ? blended(without.color, blend, faded, faded[3])
    : without.color.map((value, i) => value * (1 - o) + faded[i]);
  if (color.some((value, i) => value !== without.color[i])) doubt.blends++;
  return { color, wall: depthWrite ? result.wall : without.wall };
}

/** Premultiplied, in 0..255, with its tolerance. Null on an edge. `background` is premultiplied, in 0..1. */
export function pixelAt({ items, rules }, background, x, y) {
  const doubt = { unsure: false, blends: 0 };
  let state = { color: background, wall: null };
  rules.forEach(({ keepDepth }, priority) => {
    if (!keepDepth) state = { ...state, wall: null };
    for (const item of items) if (item.priority === priority) state = drawItem(item, state, x + 0.5, y + 0.5, doubt);
  });
  const color = [...state.color.slice(0, 3), Math.max(...state.color)].map((value) => value * 255);
  return doubt.unsure ? null : { color, tolerance: 3 + doubt.blends / 2 };
}
