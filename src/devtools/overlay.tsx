import type { MouseEvent, ReactNode } from 'react';
import { nodesAt } from '../picking/hits.js';
import type { Stage } from '../runtime/stage.js';
import type { SceneNode } from '../scene/node.js';

interface OverlayProps {
  stage: Stage;
  canvas: HTMLCanvasElement;
  outlined: SceneNode | null;
  picking: boolean;
  onHover(this: void, node: SceneNode | null): void;
  onPick(this: void, node: SceneNode | null): void;
}

/** Lies over the canvas. It outlines a node, and while picking it takes the pointer from the scene. */
export function Overlay({ stage, canvas, outlined, picking, onHover, onPick }: OverlayProps): ReactNode {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const { scene, picker } = stage;
  const scaleX = width / scene.viewport.width || 1;
  const scaleY = height / scene.viewport.height || 1;
  const box = outlined?.mounted ? outlined.getBounds() : null;

  function nodeAt({ clientX, clientY }: MouseEvent): SceneNode | null {
    return nodesAt(picker, (clientX - left) / scaleX, (clientY - top) / scaleY, 'all')[0] ?? null;
  }

  return (
    <div
      data-inspector="overlay"
      style={{
        position: 'fixed',
        left,
        top,
        width,
        height,
        overflow: 'hidden',
        cursor: 'crosshair',
        pointerEvents: picking ? 'auto' : 'none',
      }}
      onPointerMove={(event) => onHover(nodeAt(event))}
      onPointerLeave={() => onHover(null)}
      onClick={(event) => onPick(nodeAt(event))}
    >
      {box && (
        <div
          data-inspector="outline"
          style={{
            position: 'absolute',
            left: box.x * scaleX,
            top: box.y * scaleY,
            width: box.width * scaleX,
            height: box.height * scaleY,
            outline: '2px solid #38e0ff',
            background: '#38e0ff22',
          }}
        />
      )}
    </div>
  );
}
