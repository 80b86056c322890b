import { createTexture, Sprite } from 'multiplane';
import { useMemo } from 'react';

export function Label({ children, ...place }: { children: string; x?: number; y?: number }) {
  const texture = useMemo(() => {
    const context = new OffscreenCanvas(560, 48).getContext('2d')!;
    Object.assign(context, { font: '600 28px system-ui', textAlign: 'center', fillStyle: 'white', lineWidth: 6 });
    context.strokeText(children, 280, 34);
    context.fillText(children, 280, 34);
    return createTexture(context.canvas, { resolution: 2 });
  }, [children]);
  return <Sprite src={texture} {...place} />;
}
