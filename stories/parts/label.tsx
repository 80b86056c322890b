import { Text, type TextProps } from 'multiplane';

export const Label = (props: TextProps) => (
  <Text fontSize={14} fontWeight={600} stroke="black" strokeWidth={3} {...props} />
);
