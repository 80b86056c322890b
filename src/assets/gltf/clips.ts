import type { Animation, AnimationChannel } from '@gltf-transform/core';
import { PART_SIZE, ROTATION, SCALE, type Clip, type Track } from '../model.js';
import { floatsOf } from './floats.js';
import type { Parts } from './parts.js';

const PLACES: Record<string, [offset: number, size: number]> = {
  translation: [0, 3],
  rotation: [ROTATION, 4],
  scale: [SCALE, 3],
};

export function readClips(animations: Animation[], parts: Parts): Clip[] {
  const taken = new Set(['']);
  return animations.map((animation, index) => {
    const name = taken.has(animation.getName()) ? String(index) : animation.getName();
    taken.add(name);
    const tracks = animation.listChannels().flatMap((channel) => readTrack(channel, parts, name) ?? []);
    return { name, tracks, duration: tracks.reduce((end, { times }) => Math.max(end, times[times.length - 1]!), 0) };
  });
}

function readTrack(channel: AnimationChannel, { indices, weights, skeleton }: Parts, clip: string): Track | null {
  const node = channel.getTargetNode();
  const path = channel.getTargetPath();
  const part = node && indices.get(node);
  if (typeof part !== 'number' || !path) return null;
  const morphs = path === 'weights' && weights.get(node!);
  const place = PLACES[path];
  if (!morphs && !place) return null;
  const at = morphs ? skeleton.parents.length * PART_SIZE + morphs.first : part * PART_SIZE + place![0];
  const size = morphs ? morphs.count : place![1];

  const sampler = channel.getSampler()!;
  const interpolation = sampler.getInterpolation();
  const times = floatsOf(sampler.getInput()!);
  const values = floatsOf(sampler.getOutput()!);
  if (
    values.length < times.length * size * (interpolation === 'CUBICSPLINE' ? 3 : 1) ||
    !times.every(Number.isFinite)
  ) {
    throw new Error(`the keys of its clip "${clip}" do not match their times`);
  }
  return times.length > 0 ? { at, size, rotation: path === 'rotation', interpolation, times, values } : null;
}
