import { Box } from '../../math/box.js';
import type { Point } from '../../math/matrix.js';
import type { SceneNode } from '../../scene/node.js';
import { TextInstance } from '../../scene/text-instance.js';
import { within } from './flow.js';
import type { TextLayout } from './layout.js';
import { piecesOf } from './pieces.js';
import { INHERITED, type TextValues } from './text-props.js';
import type { StyledRun, RunStyle } from './typesetting.js';

// A text and the spans in it are one string, with a run for each stretch that one of them holds.

type TextLike = SceneNode<TextValues>;

const INHERITED_NAMES = /* @__PURE__ */ Object.keys(INHERITED) as (keyof typeof INHERITED)[];

/** The spans that are directly in a text and take room in it. */
export function spansIn(node: SceneNode): TextLike[] {
  const spans = [];
  for (let child = node.firstChild; child; child = child.nextSibling) if (isShownSpan(child)) spans.push(child);
  return spans;
}

const isShownSpan = (node: SceneNode): node is TextLike =>
  node.shapesParent && !(node instanceof TextInstance) && !node.suspended && node.values.visible && node.valid;

/** A text's style, or with `outer`, a span's. */
export function styleOf({ values, ownOpacity }: TextLike, outer?: RunStyle): RunStyle {
  const { lineHeight, align, maxWidth, shadow } = values;
  const style = outer
    ? { ...outer, opacity: outer.opacity * ownOpacity }
    : { ...INHERITED, lineHeight, align, maxWidth, shadow, opacity: 1 };
  for (const name of INHERITED_NAMES)
    if (values[name] !== undefined) (style as Record<string, unknown>)[name] = values[name];
  return style;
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
    if (isShownSpan(child)) forEachString(child, visit, [...path, child]);
    else if (child instanceof TextInstance && !child.suspended && text === undefined) visit(child.text, path);
  }
}

export function textIn(node: TextLike): string {
  let whole = '';
  forEachString(node, (text) => (whole += text));
  return whole;
}

/** It changes with the text, and with where its spans start and end. */
export function contentKeyOf(node: TextLike): string {
  let key = '';
  forEachString(node, (text, path) => (key += `${text.length} ${path.length} ${text}`));
  return key;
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

const holds = (span: SceneNode, node: SceneNode | null): boolean =>
  node === span || (!!node?.shapesParent && holds(span, node.parentNode));

/** The offsets of a span's text. They are equal if none of it is shown. */
export function stretchOf({ flow }: TextLayout<StyledRun>, span: SceneNode): [from: number, to: number] {
  const own = flow.runs.filter(({ node }) => holds(span, node));
  return [own[0]?.from ?? 0, own.at(-1)?.to ?? 0];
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
