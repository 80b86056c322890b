import { Box } from '../../src/math/box.js';
import { stages } from '../../src/react/roots.js';
import { SlotBounds } from '../../src/render/slot-bounds.js';

/** No scene should take more. */
export const DRAW_BUDGET = 50;

/**
 * Draws all of a frame. Gives its draws of quads, and how many pixels each class of shader was given: `plain` for a
 * sprite's, `light` for up to two and a half times that, and `dear` for the rest. `averaged` counts those that may be.
 */
export function shadingOf(root) {
  const stage = stages.get(root);
  const { builder, scene } = stage;
  const { materials } = builder.quads;
  const canvas = new Box().set(0, 0, scene.viewport.deviceWidth, scene.viewport.deviceHeight);
  const bounds = new SlotBounds(builder.canvas.context);
  const total = { draws: 0, plain: 0, light: 0, dear: 0, averaged: 0 };
  function count({ first, count: quads, materials: id, averages }) {
    const codes = builder.resources.get(id);
    const cost = materials.classes.reduce((sum, each) => sum + (codes.includes(each.code) ? each.cost : 0), 1);
    total.draws++;
    for (let i = first; i < first + quads; i++) {
      const box = new Box();
      bounds.addSlot(builder.canvas.context.indices.slotAt(i), box, canvas);
      const { width, height } = box.toBounds();
      total[codes.length === 0 ? 'plain' : cost <= 2.5 ? 'light' : 'dear'] += width * height;
      if (averages) total.averaged += width * height;
    }
  }
  const built = ({ passes }) =>
    passes.forEach(({ commands }) => commands.filter(({ kind }) => kind === 'quads').forEach(count));
  const observer = { built };
  stage.observers.add(observer);
  scene.invalidate();
  root.advance(0);
  stage.observers.delete(observer);
  return total;
}

/** Resolves when a root has linked all that it foresees. */
export async function linked(root) {
  const { linker } = stages.get(root).platform.renderer.context.device;
  while (linker.timer) await new Promise((resolve) => setTimeout(resolve, 50));
}
