import type { Meta, StoryObj } from '@storybook/react-vite';
import {
  Canvas,
  Circle,
  Line,
  Polygon,
  Rect,
  type CircleProps,
  type LineProps,
  type PolygonProps,
  type RectProps,
} from 'multiplane';
import { slider } from './parts/controls';

export default {
  title: 'Elements/Shapes',
  args: { stroke: '#ffffff', strokeWidth: 6, opacity: 1, rotation: 0 },
  argTypes: {
    fill: { control: 'color' },
    stroke: { control: 'color' },
    strokeWidth: slider(0, 40),
    opacity: slider(0, 1),
    rotation: slider(-3.14, 3.14),
  },
} satisfies Meta;

export const Rectangle: StoryObj<RectProps> = {
  args: { width: 260, height: 140, cornerRadius: 28, fill: '#1f7bff' },
  argTypes: { width: slider(0, 400, 1), height: slider(0, 240, 1), cornerRadius: slider(0, 120, 1) },
  render: (props) => (
    <Canvas width={420} height={260} background="#141a33">
      <Rect x={210} y={130} {...props} />
    </Canvas>
  ),
};

export const Disc: StoryObj<CircleProps> = {
  args: { radius: 90, fill: '#f0607a' },
  argTypes: { radius: slider(0, 125) },
  render: (props) => (
    <Canvas width={420} height={260} background="#141a33">
      <Circle x={210} y={130} {...props} />
    </Canvas>
  ),
};

/** A polygon may be concave, or cross itself. */
export const Star: StoryObj<Omit<PolygonProps, 'points'> & { tips: number }> = {
  args: { tips: 7, fill: '#ffb02e' },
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

/** A line covers no pixel twice, so it fades evenly, at its joins and where it crosses itself. */
export const Stroke: StoryObj<Omit<LineProps, 'points'>> = {
  args: { stroke: '#38e0ff', strokeWidth: 22, opacity: 0.6 },
  render: (props) => (
    <Canvas width={420} height={260} background="#141a33">
      <Circle x={210} y={130} radius={70} fill="#8c1d46" />
      <Line x={210} y={130} points={[-170, 70, -90, -80, 40, 80, 90, -70, -110, 20, 170, 40]} {...props} />
    </Canvas>
  ),
};
