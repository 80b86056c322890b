import { Component, type ReactNode } from 'react';

const MESSAGE = {
  boxSizing: 'border-box',
  maxWidth: 'min(640px, 90vw)',
  margin: '16px auto',
  padding: '10px 14px',
  borderLeft: '4px solid #e2572f',
  borderRadius: 4,
  background: '#fff3ee',
  color: '#5a1c0a',
  font: '13px/1.5 sans-serif',
} as const;

interface RecoverProps {
  args: object;
  children: ReactNode;
}

/** Shows what is wrong with a story's args, such as a colour that is half typed, and tries again with the next. */
export class Recover extends Component<RecoverProps, { args: string; error: Error | null }> {
  override state = { args: '', error: null as Error | null };

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  static getDerivedStateFromProps(props: RecoverProps, state: { args: string }) {
    const args = JSON.stringify(props.args);
    return args === state.args ? null : { args, error: null };
  }

  override render(): ReactNode {
    const { error } = this.state;
    return error ? (
      <p role="alert" style={MESSAGE}>
        {error.message}
      </p>
    ) : (
      this.props.children
    );
  }
}
