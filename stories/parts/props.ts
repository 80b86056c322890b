import type { ArgTypes } from '@storybook/react-vite';
import elements, { type Member } from 'virtual:elements';

const SHARED: Record<string, string> = {
  PaintProps: 'Blending and depth',
  CommonProps: 'Every element',
  TreeProps: 'Every element',
  InputProps: 'Input',
};

function argTypeOf({
  type,
  choices,
  required,
  doc,
  default: initial = 'none',
  control,
  from = '',
}: Member): ArgTypes[string] {
  return {
    description: doc,
    type: { name: 'other', value: type, required },
    table: {
      type: { summary: type },
      defaultValue: { summary: required ? 'required' : initial },
      ...(from in SHARED && { category: SHARED[from]! }),
    },
    control: choices ? (choices.length > 6 ? 'select' : 'inline-radio') : (control ?? false),
    ...(choices && { options: choices }),
  };
}

/** An element's props table, from its types, with a control for each prop that is a simple value. */
export const propsOf = (element: string): ArgTypes =>
  Object.fromEntries(elements[element]!.map((member) => [member.name, argTypeOf(member)]));
