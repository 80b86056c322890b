import { loadYoga, type Config, type Node, type Yoga } from 'yoga-layout/load';
import { reasonOf } from '../assets/library.js';

let loaded: { yoga: Yoga; config: Config } | undefined;
let loading: Promise<void> | undefined;

export const hasYoga = (): boolean => !!loaded;

/** Compiles Yoga's WebAssembly, once for the page. */
export function startYoga(): Promise<void> {
  return (loading ??= loadYoga().then(
    (yoga) => {
      const config = yoga.Config.create();
      // Its own rounding visits every node in each layout.
      config.setPointScaleFactor(0);
      loaded = { yoga, config };
    },
    (cause: unknown) => {
      const advice = "A Content Security Policy must allow 'wasm-unsafe-eval'.";
      throw new Error(`<Flex> could not start Yoga: ${reasonOf(cause)}. ${advice}`, { cause });
    },
  ));
}

/** Call `free` on it when it is done with. */
export const createYogaNode = (): Node => loaded!.yoga.Node.create(loaded!.config);
