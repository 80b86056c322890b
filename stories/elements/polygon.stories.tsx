import type { Meta, StoryObj } from '@storybook/react-vite';
import { Canvas, Polygon, type PolygonProps } from 'multiplane';
import { slider } from '../parts/controls';
import { propsOf } from '../parts/props';

export default { title: 'Elements/Polygon', tags: ['autodocs'], argTypes: propsOf('Polygon') } satisfies Meta;

/** A polygon may be concave, or cross itself. */
export const Basic: StoryObj<Omit<PolygonProps, 'points'> & { tips: number }> = {
  args: { stroke: '#ffffff', strokeWidth: 6, tips: 7, fill: '#ffb02e' },
  argTypes: { tips: slider(3, 24, 1) },
  render: ({ tips, ...props }) => (
    <Canvas width={420} height={260} background="#141a33">
      <Polygon
        x={210}
        y={135}
        points={Array.from({ length: tips * 2 }, (_, i) => {
          const [angle, radius] = [(i * Math.PI) / tips, i % 2 ? 50 : 110];
          return [Math.sin(angle) * radius, -Math.cos(angle) * radius];
        })}
        {...props}
      />
    </Canvas>
  ),
};
