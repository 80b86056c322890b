import { useEffect, useRef, useState, type ReactNode } from 'react';

/** A page gets about 16 WebGL contexts, so one with more canvases mounts only those near the screen. */
export function WhileInView({ children }: { children: ReactNode }) {
  const frame = useRef<HTMLDivElement>(null);
  /** The height to hold open, while it is out of view. */
  const [away, setAway] = useState<number | null>(360);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => {
        const { isIntersecting, boundingClientRect } = entries.at(-1)!;
        setAway(isIntersecting ? null : boundingClientRect.height);
      },
      { rootMargin: '200px' },
    );
    observer.observe(frame.current!);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={frame} style={{ minWidth: 1, height: away ?? undefined }}>
      {away === null && children}
    </div>
  );
}
