import { DEPTH_STEPS } from '../../frame/tables.js';
import { Box } from '../../math/box.js';
import { Pool, withRoom } from '../../math/pool.js';
import type { MeshPrimitive } from './mesh-primitive.js';

/** One mesh, in one plane that it has faces in. */
class Face {
  /** The mesh's index in draw order. */
  mesh = 0;
  level = 0;
  readonly box = new Box();
}

const byLevelThenLeft = (a: Face, b: Face) => a.level - b.level || a.box.left - b.box.left;

/**
 * Where faces of two solid models lie at the very same depth, the later model must win, though models are drawn in
 * groups and not in order. This sets each model back just far enough to lose those ties. Only faces that look
 * straight at the screen can tie: the depths of any others differ by rounding.
 */
export class DepthTies {
  /** For each mesh of the last `settle`, in steps of 1 / `DEPTH_STEPS` pixel. */
  setbacks = new Int32Array(0);
  private readonly faces = new Pool(() => new Face());
  /** For each mesh, the later ones that it ties with. */
  private readonly rivals: number[][] = [];
  private readonly levels: number[] = [];

  /** `groups` has the place of each mesh's group of copies among the draws. */
  settle(meshes: readonly MeshPrimitive[], groups: Int32Array): void {
    const { rivals } = this;
    const setbacks = (this.setbacks = withRoom(this.setbacks, meshes.length));
    this.findRivals(meshes);
    for (let i = meshes.length - 1; i >= 0; i--) {
      setbacks[i] = 0;
      for (const later of rivals[i]!) {
        // Within a group of several materials, each material of every copy is drawn before the next.
        const inOrder = groups[i]! < groups[later]! || (groups[i] === groups[later] && meshes[i]!.calls.length === 1);
        setbacks[i] = Math.max(setbacks[i]!, setbacks[later]! + Number(!inOrder));
      }
    }
  }

  /** Sweeps the faces of each plane from left to right. */
  private findRivals(meshes: readonly MeshPrimitive[]): void {
    const { faces, rivals, levels } = this;
    faces.length = 0;
    for (let i = 0; i < meshes.length; i++) {
      const mesh = meshes[i]!;
      (rivals[i] ??= []).length = levels.length = 0;
      mesh.drawer.addFacingLevels?.(mesh, levels);
      for (const level of levels) {
        const face = faces.take();
        face.mesh = i;
        face.level = Math.round(level * DEPTH_STEPS);
        mesh.addBoundsTo(face.box.clear());
      }
    }
    const sorted = faces.trim().sort(byLevelThenLeft);
    for (let i = 0; i < sorted.length; i++) {
      const { mesh, level, box } = sorted[i]!;
      for (let j = i + 1; sorted[j]?.level === level && sorted[j]!.box.left < box.right; j++) {
        const other = sorted[j]!;
        if (other.mesh !== mesh && box.overlaps(other.box))
          rivals[Math.min(mesh, other.mesh)]!.push(Math.max(mesh, other.mesh));
      }
    }
  }
}
