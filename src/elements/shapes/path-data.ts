import svgpath from 'svgpath';
import type { PathSink } from './geometry.js';

/** In characters. */
export const LONGEST_DATA = 2 ** 20;
/** This many of the latest paths stay parsed, so that the copies of an icon are parsed once. */
const REMEMBERED = 512;

type Commands = ReturnType<typeof svgpath>['segments'];

const parsed = /* @__PURE__ */ new Map<string, Commands>();

const NUMBER = /[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/iy;
const FLAG = /[01]/y;

/** Blanks the zeros that pad the numbers of one command. An arc's two flags may run on into the number after them. */
function withoutPadding(command: string): string {
  const isArc = /^a/i.test(command);
  const characters = command.split('');
  for (let at = 1, count = 0; at < command.length;) {
    const pattern = isArc && (count % 7 === 3 || count % 7 === 4) ? FLAG : NUMBER;
    pattern.lastIndex = at;
    const [token] = pattern.exec(command) ?? [];
    const bare = token?.replace(
      /^([+-]?)(0+)(?=\d)/,
      (_, sign: string, zeros: string) => ' '.repeat(zeros.length) + sign,
    );
    for (let i = 0; bare && i < bare.length; i++) characters[at + i] = bare[i]!;
    at += token?.length ?? 1;
    count += Number(!!token);
  }
  return characters.join('');
}

/** Blanks what browsers take and the parser does not. All else stays in its place, so that an error can point at it. */
function tidy(d: string): string {
  if (d.trim() === 'none') return '';
  return d
    .replace(/,(?=\s*(?:[a-df-z]|$))/gi, ' ')
    .replace(/[a-df-z][^a-df-z]*/gi, (command) => (/[^\d.]0\d/.test(command) ? withoutPadding(command) : command));
}

/** Absolute commands with no shorthands, or else what is wrong with the data. Past the limit there are none. */
export function parsePath(d: string): Commands | string {
  if (d.length > LONGEST_DATA) return [];
  if (parsed.has(d)) return parsed.get(d)!;
  const path = svgpath(tidy(d));
  if (path.err) return explain(d, path.err);
  if (parsed.size >= REMEMBERED) parsed.clear();
  parsed.set(d, path.abs().unshort().segments);
  return path.segments;
}

function explain(d: string, error: string): string {
  const [, reason, place] = /^SvgPath: (.*?)(?: \(at pos (\d+)\))?$/s.exec(error)!;
  const at = Number(place ?? 0);
  return `It is not SVG path data: ${reason}, at character ${at}, after ${JSON.stringify(d.slice(Math.max(at - 24, 0), at))} and before ${JSON.stringify(d.slice(at, at + 16))}.`;
}

export function tracePath(commands: Commands, sink: PathSink): void {
  let [x, y, startX, startY] = [0, 0, 0, 0];
  for (const command of commands) {
    const [fromX, fromY] = [x, y];
    const [letter] = command;
    if (letter === 'Z' || letter === 'z') [x, y] = [startX, startY];
    else if (letter === 'H') x = command[1];
    else if (letter === 'V') y = command[1];
    else [x, y] = [command.at(-2) as number, command.at(-1) as number];

    if (letter === 'M') sink.moveTo((startX = x), (startY = y));
    else if (letter === 'C') sink.cubicTo(command[1], command[2], command[3], command[4], x, y);
    else if (letter === 'Q') {
      const [pullX, pullY] = [(command[1] * 2) / 3, (command[2] * 2) / 3];
      sink.cubicTo(pullX + fromX / 3, pullY + fromY / 3, pullX + x / 3, pullY + y / 3, x, y);
    } else if (letter === 'A') traceArc(sink, fromX, fromY, command);
    else if (letter === 'Z' || letter === 'z') sink.close();
    else sink.lineTo(x, y);
  }
}

/** It goes from an arc's ends to its angles, as in the implementation notes of SVG. */
function traceArc(sink: PathSink, fromX: number, fromY: number, command: Extract<Commands[number], { 0: 'A' }>): void {
  const [, radiusX, radiusY, degrees, large, clockwise, x, y] = command;
  if (fromX === x && fromY === y) return;
  if (radiusX === 0 || radiusY === 0) return sink.lineTo(x, y);
  const tilt = (degrees * Math.PI) / 180;
  // Half the chord, where the ellipse is a circle of radius 1. Radii that are too small grow until it fits.
  const u = (Math.cos(tilt) * (x - fromX) + Math.sin(tilt) * (y - fromY)) / Math.abs(2 * radiusX);
  const v = (Math.cos(tilt) * (y - fromY) - Math.sin(tilt) * (x - fromX)) / Math.abs(2 * radiusY);
  const half = Math.hypot(u, v);
  const grown = Math.max(half, 1);
  const short = 2 * Math.asin(half / grown);
  const sweep = (large ? 2 * Math.PI - short : short) * (clockwise ? 1 : -1);
  // The middle of the arc runs along the chord.
  const from = Math.atan2(v, u) - (Math.sign(sweep) * Math.PI) / 2 - sweep / 2;
  sink.arcTo(Math.abs(radiusX) * grown, Math.abs(radiusY) * grown, tilt, from, sweep, x, y);
}
