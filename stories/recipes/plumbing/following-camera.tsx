import { Camera, useFrame, useSize, type Bounds, type CameraNode, type Point } from 'multiplane';
import { useRef, type ReactNode, type RefObject } from 'react';

/** The centre nearest to `at` that shows nothing past the ends. A world that is smaller than the view is centred. */
function keepWithin(at: number, start: number, length: number, view: number): number {
  const spare = Math.max(length - view, 0) / 2;
  const middle = start + length / 2;
  return Math.min(Math.max(at, middle - spare), middle + spare);
}

/** Keeps a node in the middle of the canvas, as far as the bounds of the world allow. */
export function FollowingCamera({
  target,
  bounds,
  children,
}: {
  target: RefObject<Point | null>;
  bounds: Bounds;
  children: ReactNode;
}) {
  const camera = useRef<CameraNode>(null);
  const { width, height } = useSize();
  // It runs after the callbacks that move the target, or it would be a frame behind.
  useFrame(
    () => {
      camera.current!.x = keepWithin(target.current!.x, bounds.x, bounds.width, width);
      camera.current!.y = keepWithin(target.current!.y, bounds.y, bounds.height, height);
    },
    { order: 1 },
  );
  return <Camera ref={camera}>{children}</Camera>;
}
