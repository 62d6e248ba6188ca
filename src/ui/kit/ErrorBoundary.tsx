import type { ReactNode } from 'react';
import { ErrorBoundary as Boundary, type FallbackProps } from 'react-error-boundary';
import { asError } from '../state/errors';
import { currentText } from '../state/text';
import { Banner } from './Banner';
import { Button } from './Button';

function Fallback({ error: thrown, resetErrorBoundary }: FallbackProps): ReactNode {
  const { failure } = currentText().shell;
  const error = asError(thrown);
  return (
    <Banner message={failure.drawing} detail={error.message} error={error}>
      <Button variant="primary" onClick={resetErrorBoundary}>
        {failure.resume}
      </Button>
    </Banner>
  );
}

/** Contains a rendering error, so that the scenario is not lost. `onReset` removes what would fail again. */
export const ErrorBoundary = (props: { onReset?: () => void; children: ReactNode }): ReactNode => (
  <Boundary {...props} FallbackComponent={Fallback} />
);
