import { nearestName } from '../validate/suggest.js';

declare const process: { env: { NODE_ENV?: string } };

/** Our props, each with what PixiJS, Konva, Phaser, three.js or CSS call it. The first that an element has is offered. */
const OTHER_NAMES: Record<string, RegExp> = {
  fill: /^(background(Color)?|fillStyle)$/,
  color: /^(tint|fill(Style)?)$/,
  blend: /^((mix)?blend(Mode|ing)|globalCompositeOperation)$/i,
  priority: /^(zIndex|depth|renderOrder|layer)$/,
  src: /^(texture|image|map|url|source|href)$/,
  frames: /^textures$/,
  rotation: /^(angle|rotate)$/,
  anchor: /^(pivot|origin|offset)[XY]?$/,
  'x y': /^position$/,
  stroke: /^(border(Color)?|strokeStyle)$/,
  strokeWidth: /^(line|border)Width$/,
  strokeCap: /^(strokeL|l)inecap$/i,
  strokeJoin: /^(strokeL|l)inejoin$/i,
  dash: /^strokeDasharray$/,
  cornerRadius: /^(borderRadius|radius)$/,
  radius: /^r$/,
  d: /^(data|path)$/,
  font: /^fontFamily$/,
  align: /^textAlign$/,
  'flexGrow flexBasis': /^flex$/,
  pointerEvents: /^(listening|eventMode|interactive)$/,
  onClick: /^on(Pointer)?Tap$/,
  onPointerDown: /^onTouchStart$/,
  onPointerUp: /^onTouchEnd$/,
  name: /^(id|label)$/,
};

function meantBy(name: string, known: readonly string[]): string | undefined {
  return (
    Object.entries(OTHER_NAMES)
      .find(([own, others]) => others.test(name) && own.split(' ').every((each) => known.includes(each)))?.[0]
      .replace(' ', ' and ') ?? nearestName(name.replace(/^on(Mouse|Touch)/, 'onPointer'), known)
  );
}

/** What to tell someone who has given a prop that is not among those `known`. Only development builds guess. */
export function adviceFor(name: string, known: readonly string[]): string {
  const meant = process.env.NODE_ENV !== 'production' && meantBy(name, known);
  return `It has no such prop.${meant ? ` Did you mean ${meant}?` : ''}`;
}
