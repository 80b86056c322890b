import { LOOK, SceneNode } from './node.js';
import type { Scene } from './scene.js';

/** A string among the children of a `<Text>`. */
export class Words extends SceneNode {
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
    this.up?.touch(LOOK);
  }
}

export function wordsIn(node: SceneNode): string {
  let text = '';
  for (let child = node.first; child; child = child.next) {
    if (child instanceof Words && !child.suspended) text += child.text;
  }
  return text;
}
