import { Box } from '../../math/box.js';
import type { Point } from '../../math/matrix.js';
import type { SceneNode } from '../../scene/node.js';
import { TextInstance } from '../../scene/text-instance.js';
import { within } from './flow.js';
import type { TextLayout } from './layout.js';
import { piecesOf } from './pieces.js';
import { isShownSpan } from './span-nodes.js';
import { INHERITED, type TextValues } from './text-props.js';
import type { RunStyle, StyledRun } from './typesetting.js';

// A text and the spans in it are one string, with a run for each stretch that one of them holds.

type TextLike = SceneNode<TextValues>;

/** A text's style, or with `outer`, a span's. */
export function styleOf({ values, ownOpacity }: TextLike, outer?: RunStyle): RunStyle {
  const inherited = outer ?? INHERITED;
  const { lineHeight, align, maxWidth, shadow } = outer ?? values;
  return {
    color: values.color ?? inherited.color,
    font: values.font ?? inherited.font,
    fontSize: values.fontSize ?? inherited.fontSize,
    fontWeight: values.fontWeight ?? inherited.fontWeight,
    fontStyle: values.fontStyle ?? inherited.fontStyle,
    letterSpacing: values.letterSpacing ?? inherited.letterSpacing,
    stroke: values.stroke === undefined ? inherited.stroke : values.stroke,
    strokeWidth: values.strokeWidth ?? inherited.strokeWidth,
    lineHeight,
    align,
    maxWidth,
    shadow,
    opacity: outer ? outer.opacity * ownOpacity : 1,
  };
}

/** Calls `visit` with each string of a text in order, and with the spans that it is in. */
function forEachString(
  node: TextLike,
  visit: (text: string, path: readonly TextLike[]) => void,
  path: readonly TextLike[] = [],
): void {
  const { text } = node.values;
  if (text !== undefined) visit(String(text), path);
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (isShownSpan(child)) forEachString(child as TextLike, visit, [...path, child as TextLike]);
    else if (child instanceof TextInstance && !child.suspended && text === undefined) visit(child.text, path);
  }
}

export function textIn(node: TextLike): string {
  let whole = '';
  forEachString(node, (text) => (whole += text));
  return whole;
}

/** There is always one, even in an empty text. */
export function runsIn(root: TextLike, style: RunStyle): StyledRun[] {
  const runs: StyledRun[] = [];
  forEachString(root, (text, path) => {
    const [last, node] = [runs.at(-1), path.at(-1) ?? root];
    const from = last?.to ?? 0;
    if (last?.node === node) runs[runs.length - 1] = { ...last, to: from + text.length };
    else if (text !== '')
      runs.push({
        from,
        to: from + text.length,
        node,
        style: path.reduce((outer, span) => styleOf(span, outer), style),
      });
  });
  return runs.length > 0 ? runs : [{ from: 0, to: 0, node: root, style }];
}

type Stretch = [from: number, to: number];

const stretches = /* @__PURE__ */ new WeakMap<object, Map<SceneNode, Stretch>>();

/** The offsets of a span's text. They are equal if none of it is shown. */
export function stretchOf({ flow }: TextLayout<StyledRun>, span: SceneNode): Stretch {
  let known = stretches.get(flow);
  if (!known) {
    stretches.set(flow, (known = new Map<SceneNode, Stretch>()));
    for (const { node, from, to } of flow.runs)
      for (let at: SceneNode | null = node; at; at = at.shapesParent ? at.parentNode : null)
        known.set(at, [known.get(at)?.[0] ?? from, to]);
  }
  return known.get(span) ?? [0, 0];
}

/** A box for each part of a line that a span has, where the text's top left is at `origin`. */
export function boxesOf(layout: TextLayout<StyledRun>, span: SceneNode, origin: Point): Box[] {
  const [from, to] = stretchOf(layout, span);
  return layout.lines
    .filter((line) => line.from < to && line.to > from)
    .flatMap((line) => piecesOf(layout.flow, line))
    .flatMap((piece) =>
      within([piece.face], from, to).map((part) => {
        const box = new Box();
        box.addPoint(origin.x + piece.xAt(part.from), origin.y + piece.line.top, 0);
        box.addPoint(origin.x + piece.xAt(part.to), origin.y + piece.line.top + piece.line.height, 0);
        return box;
      }),
    );
}
