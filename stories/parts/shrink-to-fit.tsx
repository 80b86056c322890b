import { useLayoutEffect, useRef, useState, type ReactNode } from 'react';

/** Centres a scene of a fixed size, and zooms it out where its parent is narrower. */
export function ShrinkToFit({ children }: { children: ReactNode }) {
  const room = useRef<HTMLDivElement>(null);
  const scene = useRef<HTMLDivElement>(null);
  const [zoom, setZoom] = useState(1);
  useLayoutEffect(() => {
    const fit = () =>
      setZoom(Math.min(Math.floor((room.current!.clientWidth / scene.current!.offsetWidth) * 100) / 100 || 1, 1));
    const observer = new ResizeObserver(() => room.current && fit());
    observer.observe(room.current!);
    observer.observe(scene.current!);
    fit();
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={room} style={{ contain: 'inline-size' }}>
      <div ref={scene} style={{ width: 'max-content', margin: 'auto', zoom }}>
        {children}
      </div>
    </div>
  );
}
