import { useEffect, useState } from 'react';
import type { Stage } from '../runtime/stage.js';

/** The panel renders at most this often, so that it does not slow what it measures. */
const REFRESH_MILLISECONDS = 200;

/** Renders again as a stage changes. Gives the mean main-thread time of its latest frames, in milliseconds. */
export function useFrameTime(stage: Stage): number | undefined {
  const [state, setState] = useState<{ time: number | undefined }>({ time: undefined });
  useEffect(() => {
    let started: number | undefined;
    let times: number[] = [];
    let timer: ReturnType<typeof setTimeout> | undefined;
    function publish(): void {
      const mean = times.length > 0 ? times.reduce((sum, time) => sum + time) / times.length : undefined;
      times = [];
      timer = undefined;
      setState(({ time }) => ({ time: mean ?? time }));
    }
    const observer = {
      starting: () => (started = performance.now()),
      changed(drawn: boolean) {
        if (drawn && started !== undefined) times.push(performance.now() - started);
        if (drawn) started = undefined;
        timer ??= setTimeout(publish, REFRESH_MILLISECONDS);
      },
    };
    stage.observers.add(observer);
    observer.changed(false);
    return () => {
      stage.observers.delete(observer);
      clearTimeout(timer);
    };
  }, [stage]);
  return state.time;
}

/** Has the stage draw only its first items, until the component goes. */
export function useItemLimit(stage: Stage, limit: number): void {
  useEffect(() => {
    function apply(value: number): void {
      if (stage.disposed || stage.builder.canvas.batcher.itemLimit === value) return;
      stage.builder.canvas.limitItems(value);
      stage.scene.invalidate();
      stage.refresh();
    }
    apply(limit);
    return () => apply(Infinity);
  }, [stage, limit]);
}

/** Stops the stage's own frames while `paused`. */
export function usePause(stage: Stage, paused: boolean): void {
  useEffect(() => {
    if (!paused) return undefined;
    const { frameloop } = stage.options;
    stage.configure({ frameloop: 'manual' });
    return () => stage.configure({ frameloop });
  }, [stage, paused]);
}
