declare module 'virtual:elements' {
  export interface Member {
    name: string;
    type: string;
    choices?: string[];
    required: boolean;
    doc: string;
    default?: string;
    control?: 'number' | 'boolean' | 'color' | 'text';
    /** The interface that declares it. */
    from?: string;
  }
  const elements: Record<string, Member[]>;
  export default elements;
}
