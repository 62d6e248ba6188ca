import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { Chips } from '../../gestures/Chips';
import { Gestures } from '../../gestures/Gestures';
import { GraphPanel } from '../../graph/GraphPanel';
import { ErrorBoundary } from '../../kit/ErrorBoundary';
import { Toasts } from '../../kit/overlays/Overlays';
import type { FoldingPanel } from '../../state/panels';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';

interface RegionProps {
  id: FoldingPanel | 'graph';
  className?: string;
  children: ReactNode;
}

/** A landmark that fails on its own, and starts afresh with each scenario. A change in it lays out and paints nothing else. */
export function Region({ id, className, children }: RegionProps): ReactNode {
  const { panels } = useText().shell.layout;
  const opened = usePlayground((state) => state.opened);
  return (
    <section
      aria-label={panels[id]}
      data-panel={id}
      className={clsx(
        'relative h-full min-h-0 min-w-0 contain-strict will-change-[opacity]',
        id !== 'graph' && 'bg-surface',
        className,
      )}
    >
      <ErrorBoundary key={opened}>{children}</ErrorBoundary>
    </section>
  );
}

export function GraphRegion(): ReactNode {
  return (
    <div className="relative h-full bg-canvas">
      <Region id="graph">
        <Gestures>
          <GraphPanel tools={<Chips />} />
        </Gestures>
      </Region>
      <Toasts />
    </div>
  );
}
