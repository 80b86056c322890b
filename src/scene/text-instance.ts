import * as Dirty from './dirty.js';
import { SceneNode } from './node.js';
import type { Scene } from './scene.js';

/** A string among the children of a `<Text>`. */
export class TextInstance extends SceneNode {
  constructor(
    scene: Scene,
    public text: string,
  ) {
    super(scene, scene.root.values);
  }

  override get shapesParent(): boolean {
    return true;
  }

  update(text: string, suspended: boolean): void {
    this.text = text;
    this.suspended = suspended;
    this.parentNode?.markDirty(Dirty.Description);
  }
}
