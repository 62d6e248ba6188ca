import { Component, type ReactNode } from 'react';
import { asError } from '../state/errors';
import { currentText } from '../state/text';
import { Banner } from './Banner';
import { Button } from './Button';

interface ErrorBoundaryProps {
  /** Removes what would only fail again. */
  onRetry?: () => void;
  children: ReactNode;
}

/** Keeps a fault in drawing one part from taking the page, and with it the scenario. */
export class ErrorBoundary extends Component<ErrorBoundaryProps, { error: Error | null }> {
  override state: { error: Error | null } = { error: null };

  static getDerivedStateFromError(error: unknown): { error: Error } {
    return { error: asError(error) };
  }

  private readonly retry = (): void => {
    this.props.onRetry?.();
    this.setState({ error: null });
  };

  override render(): ReactNode {
    const { failure } = currentText().shell;
    if (this.state.error === null) return this.props.children;
    return (
      <Banner message={failure.drawing} detail={this.state.error.message} error={this.state.error}>
        <Button variant="primary" onClick={this.retry}>
          {failure.resume}
        </Button>
      </Banner>
    );
  }
}
