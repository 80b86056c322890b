import type { Fields } from '../../fields.js';
import { elementsIn, readXml, type XmlElement } from '../../xml.js';

// Tiled's XML, put into the shape of its JSON. Numbers stay strings, which the readers take too.

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);

const first = <T>(element: XmlElement, name: string, read: (child: XmlElement) => T): T | undefined => {
  const [child] = elementsIn(element, name);
  return child && read(child);
};

const attributesOf = ({ attributes }: XmlElement): Fields => attributes;

export function fromTmx(text: string): Fields {
  const root = readXml(text);
  if (root.name === 'tileset') return { ...tilesetOf(root), type: 'tileset' };
  if (root.name === 'template')
    return { type: 'template', tileset: first(root, 'tileset', attributesOf), object: first(root, 'object', objectOf) };
  if (root.name !== 'map') throw new Error(`its root is <${root.name}>, so it is not a file of Tiled's`);
  return { ...ownOf(root), type: 'map', tilesets: elementsIn(root, 'tileset').map(tilesetOf), layers: layersIn(root) };
}

/** Its attributes and its custom properties. */
const ownOf = (element: XmlElement): Fields => ({ ...element.attributes, properties: propertiesIn(element) });

function propertiesIn(element: XmlElement): Fields[] {
  const properties = elementsIn(element, 'properties').flatMap((list) => elementsIn(list, 'property'));
  return properties.map(propertyOf);
}

function propertyOf(property: XmlElement): Fields {
  const { type, value = property.text } = property.attributes;
  if (type === 'class') return { ...property.attributes, members: propertiesIn(property) };
  return { ...property.attributes, value: type === 'list' ? elementsIn(property, 'item').map(propertyOf) : value };
}

function imageIn(element: XmlElement): Fields | undefined {
  return first(element, 'image', ({ attributes, children }) => {
    if (!attributes.source && children.length > 0)
      throw new Error('it has an image inside itself, and only images in files are read');
    return { image: attributes.source, transparentcolor: attributes.trans };
  });
}

function tilesetOf(tileset: XmlElement): Fields {
  const tiles = elementsIn(tileset, 'tile').map((tile) => ({
    ...ownOf(tile),
    ...imageIn(tile),
    objectgroup: first(tile, 'objectgroup', layerOf),
    animation: first(tile, 'animation', (animation) => elementsIn(animation, 'frame').map(attributesOf)),
  }));
  return { ...ownOf(tileset), ...imageIn(tileset), tileoffset: first(tileset, 'tileoffset', attributesOf), tiles };
}

const layersIn = (parent: XmlElement): Fields[] =>
  elementsIn(parent)
    .filter(({ name }) => LAYER_TYPES.has(name))
    .map(layerOf);

function layerOf(layer: XmlElement): Fields {
  return {
    ...ownOf(layer),
    ...imageIn(layer),
    ...first(layer, 'data', dataOf),
    type: LAYER_TYPES.get(layer.name),
    layers: layersIn(layer),
    objects: elementsIn(layer, 'object').map(objectOf),
  };
}

function dataOf(data: XmlElement): Fields {
  const { encoding, compression } = data.attributes;
  const cellsIn = (element: XmlElement) =>
    encoding ? element.text : elementsIn(element, 'tile').map(({ attributes }) => Number(attributes.gid ?? 0));
  const chunks = elementsIn(data, 'chunk').map((chunk) => ({ ...chunk.attributes, data: cellsIn(chunk) }));
  return { encoding, compression, ...(chunks.length > 0 ? { chunks } : { data: cellsIn(data) }) };
}

function pointsOf({ attributes: { points = '' } }: XmlElement): Fields[] {
  return (points.match(/\S+/g) ?? []).map((pair) => ({ x: pair.split(',')[0], y: pair.split(',')[1] }));
}

/** What it does not have is left out, so that its template's shows through. */
function objectOf(object: XmlElement): Fields {
  const shapes = elementsIn(object).flatMap((child): [string, unknown][] => {
    if (child.name === 'polygon' || child.name === 'polyline') return [[child.name, pointsOf(child)]];
    if (child.name === 'text') return [['text', { text: child.text }]];
    return ['ellipse', 'capsule', 'point'].includes(child.name) ? [[child.name, true]] : [];
  });
  return { ...ownOf(object), ...Object.fromEntries(shapes) };
}
