// All that the game knows. Nothing in this folder draws, or imports what does.

export const WIDTH = 480;
export const HEIGHT = 640;
export const MOST_BULLETS = 8000;
export const SHIELDS = 5;

export interface Body {
  x: number;
  y: number;
}

export interface Target extends Body {
  health: number;
  /** From 1 when it is hit, down to 0. */
  flash: number;
  /** In seconds. */
  age: number;
}

export interface Enemy extends Target {
  readonly id: number;
  readonly kind: 'dart' | 'spinner' | 'gunship';
  /** Where it came in. */
  readonly lane: number;
  heading: number;
}

export interface Boss extends Target {
  readonly fullHealth: number;
  /** From 0, in plain sight, to 1. */
  cloak: number;
  /** The seconds since its health ran out. */
  dying: number;
}

export interface Shot extends Body {
  readonly id: number;
  readonly heading: number;
}

export interface Blast extends Body {
  /** 1 for a small craft. Below 0.5 it is only sparks. */
  readonly size: number;
  readonly points: number;
}

/** In columns, of which the first `count` items are in flight. */
export const createBullets = () => ({
  count: 0,
  x: new Float32Array(MOST_BULLETS),
  y: new Float32Array(MOST_BULLETS),
  speedX: new Float32Array(MOST_BULLETS),
  speedY: new Float32Array(MOST_BULLETS),
  kind: new Uint8Array(MOST_BULLETS),
});

export const createGame = () => ({
  /** On the title, the autopilot flies. */
  mode: 'title' as 'title' | 'playing' | 'paused' | 'over',
  stage: 1,
  /** Steps since the stage began. */
  tick: 0,
  /** Time that has passed and is less than a step. */
  spare: 0,
  score: 0,
  /** From 0 to 1: how dark the screen is, between stages. */
  curtain: 0,
  cleared: false,
  shake: 0,
  nextId: 0,
  player: { x: WIDTH / 2, y: HEIGHT - 110, bank: 0, shields: SHIELDS, grace: 0 },
  /** Where the player wants to be. */
  aim: null as Body | null,
  /** Which way the keys point, from -1 to 1. */
  steer: { x: 0, y: 0 },
  enemies: [] as Enemy[],
  boss: null as Boss | null,
  shots: [] as Shot[],
  bullets: createBullets(),
  /** What has blown up since they were last taken. */
  blasts: [] as Blast[],
});

export type Game = ReturnType<typeof createGame>;

/** In seconds. The rules always move by this much, so a game goes the same at any frame rate. */
export const STEP = 1 / 60;

export const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);
export const distance = (a: Body, b: Body) => Math.hypot(a.x - b.x, a.y - b.y);
export const headingTo = (from: Body, to: Body) => Math.atan2(to.y - from.y, to.x - from.x);

/** Whether a timer that rings every `period` seconds rang in the step that ended at `age`. */
export const every = (period: number, age: number) => Math.floor(age / period) > Math.floor((age - STEP) / period);
